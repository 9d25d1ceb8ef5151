package main

import (
	"slices"
	"time"
)

// variant does the measured work once, and checks its result.
type variant func()

// race is an experiment with one row: our time for some work against another's.
func race(name string, g goal, rounds int, prepare func(*lab) (ours, theirs variant)) experiment {
	return experiment{name, func(l *lab) []row {
		ours, theirs := prepare(l)
		times := l.medians(rounds, timed(ours), timed(theirs))
		return []row{g.row(name, "ms", times[0], times[1])}
	}}
}

// raceOverFloor is race with a second row, for the least that the work can take.
func raceOverFloor(name string, g goal, rounds int, floorIs string, prepare func(*lab) (ours, theirs, floor variant)) experiment {
	return experiment{name, func(l *lab) []row {
		ours, theirs, floor := prepare(l)
		times := l.medians(rounds, timed(ours), timed(theirs), timed(floor))
		return []row{g.row(name, "ms", times[0], times[1]), g.floor(name, floorIs, times[2], times[1])}
	}}
}

// sampler gives one measurement, in milliseconds.
type sampler func() float64

func timed(work variant) sampler {
	return func() float64 {
		start := time.Now()
		work()
		return float64(time.Since(start)) / float64(time.Millisecond)
	}
}

// turnsPerExperiment is how often the variants change places. Within a turn one variant runs several
// times, or else a quick call would always be timed while the kernel tidies up after a slow one.
const turnsPerExperiment = 20

// medians takes samples in turns, so that a noisy moment hits all variants alike. It warms each up first.
func (l *lab) medians(rounds int, samplers ...sampler) []float64 {
	rounds = max(1, int(float64(rounds)*l.scale))
	perTurn := max(1, rounds/turnsPerExperiment)
	samples := make([][]float64, len(samplers))
	for _, sample := range samplers {
		for range perTurn {
			sample()
		}
	}
	for turn := range rounds / perTurn {
		for place := range samplers {
			i := (place + turn) % len(samplers)
			for range perTurn {
				l.must(l.ctx.Err())
				samples[i] = append(samples[i], samplers[i]())
			}
		}
	}
	medians := make([]float64, len(samplers))
	for i := range samples {
		medians[i] = median(samples[i])
	}
	return medians
}

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
