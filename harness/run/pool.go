package run

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/gangway-wsl/gangway/harness/catalog"
	"github.com/gangway-wsl/gangway/harness/rig"
)

// pool shares jobs among workers. Closing the target closes the first worker.
type pool struct {
	target rig.Target
	first  rig.Worker
	// size jobs work at once. Up to spare more are under way, for those that only wait.
	size, spare int
}

// work does the ordinary jobs side by side, and then the exclusive ones alone. Long jobs start first, so that
// the others fill the time for which they wait. A job that calls stepAside lets another start.
func (p pool) work(ctx context.Context, jobs []*job, do func(_ rig.Worker, _ *job, stepAside func())) error {
	shared, exclusive := make(chan *job, len(jobs)), make(chan *job, len(jobs))
	long := slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool { return !j.long() })
	for _, j := range append(long, slices.DeleteFunc(slices.Clone(jobs), (*job).long)...) {
		if j.scenario.Has(catalog.Exclusive) {
			exclusive <- j
		} else {
			shared <- j
		}
	}
	close(shared)
	close(exclusive)
	working := make(chan struct{}, max(1, p.size))
	drain := func(worker rig.Worker, queue <-chan *job) {
		for j := range queue {
			working <- struct{}{}
			stepAside := sync.OnceFunc(func() { <-working })
			if ctx.Err() == nil {
				do(worker, j, stepAside)
			}
			stepAside()
		}
	}

	failures := make([]error, max(0, min(p.size+p.spare, len(shared))-1))
	var others sync.WaitGroup
	for i := range failures {
		others.Go(func() {
			worker, err := p.target.NewWorker(ctx)
			if err == nil {
				drain(worker, shared)
				err = worker.Close()
			}
			if err != nil {
				failures[i] = fmt.Errorf("worker %d of the rig: %w", i+2, err)
			}
		})
	}
	drain(p.first, shared)
	others.Wait()
	drain(p.first, exclusive)
	return errors.Join(failures...)
}
