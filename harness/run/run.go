// Package run holds an implementation to the suite. It owns the selection and the outcomes:
// Godog runs the steps of one scenario at a time, and its own opinion of a run is never asked.
package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gangway-wsl/gangway/harness/catalog"
	"github.com/gangway-wsl/gangway/harness/rig"
	"github.com/gangway-wsl/gangway/harness/steps"
	"github.com/gangway-wsl/gangway/reports"
)

// Options describe a run.
type Options struct {
	Suite  *catalog.Catalog
	Steps  []steps.Definition
	Filter catalog.Filter
	// NewWorld makes the state that the steps are bound to. Outside tests it is steps.New.
	NewWorld func(context.Context, steps.Env) *steps.World

	Implementation Implementation
	Target         rig.Options
	// Open opens the target. Outside tests it is rig.Open.
	Open func(context.Context, rig.Options) (rig.Target, error)
	// Excuses gives a target's list of the scenarios that it cannot run. Outside tests it is Excuses.
	Excuses func(target string) (*List, error)

	// KnownFailing may be nil.
	KnownFailing *List
	// Crosswise runs only the limitations, each on the side that the implementation must fail.
	Crosswise bool
	// OnDrive says that Steps and NewWorld have the workspace on a drive.
	OnDrive bool
	Jobs    int
	// SpareJobs is how many more scenarios may start while a Driver says that others only wait.
	SpareJobs int
	Repeat    int
	// Timeout is each scenario's deadline.
	Timeout time.Duration
	// TimeLimit is the whole run's, if it is above zero.
	TimeLimit time.Duration

	Progress Progress
	// Rerun gives the command that runs one scenario alone on a target.
	Rerun func(key, target string) string
}

// Progress hears of a run as it goes, from several goroutines.
type Progress interface {
	Planned(report *reports.Report, due int)
	Started(scenario reports.Listing)
	Finished(scenario reports.Scenario)
}

// runner is one run.
type runner struct {
	Options
	report  *reports.Report
	excuses *List
	jobs    []*job
}

// job is a selected scenario and its record, which starts as "not reached".
type job struct {
	scenario *catalog.Scenario
	record   *reports.Scenario
	script   script
}

// long guesses whether the job takes seconds.
func (j *job) long() bool {
	return j.scenario.Has(catalog.Slow) || slices.ContainsFunc(j.script.definitions, func(d *steps.Definition) bool { return d.Waits })
}

// Run always gives a concluded report, with one record for each selected scenario.
// When ctx ends, it tidies up and reports what it has.
func Run(ctx context.Context, options Options) *reports.Report {
	r := &runner{Options: options, report: &reports.Report{
		Started:        time.Now(),
		Target:         cmp.Or(options.Target.Target, rig.Auto),
		Implementation: reports.Implementation{Command: options.Implementation.Line},
		Selection: reports.Selection{
			IDs: options.Filter.IDs, Tags: options.Filter.Tags, Shard: options.Filter.Shard, Crosswise: options.Crosswise,
			OnDrive: options.OnDrive,
		},
	}}
	if options.Repeat > 1 {
		r.report.Selection.Repeat = options.Repeat
	}
	limited, end := context.WithCancel(ctx)
	defer end()
	if options.TimeLimit > 0 {
		defer time.AfterFunc(options.TimeLimit, end).Stop()
	}
	err := r.run(limited)
	if ctx.Err() != nil {
		err = errors.New("the run was interrupted")
	} else if limited.Err() != nil {
		err = fmt.Errorf("the run reached its time limit of %s", options.TimeLimit)
	}
	if err != nil {
		r.report.Errors = append(r.report.Errors, err.Error())
	}
	r.report.Seconds = secondsSince(r.report.Started)
	r.report.Conclude()
	return r.report
}

func (r *runner) run(ctx context.Context) error {
	if err := r.selectJobs(); err != nil {
		return err
	}
	// The launcher's scenarios need no implementation, but one that was asked for is always checked.
	judging := !r.Implementation.Default || slices.ContainsFunc(r.jobs, func(j *job) bool { return !j.scenario.Has(catalog.Launcher) })
	if !judging {
		r.report.Implementation = reports.Implementation{}
	} else if err := r.Implementation.locate(); err != nil {
		return err
	}
	target, err := r.Open(ctx, r.Target)
	if err != nil {
		return fmt.Errorf("opening the rig: %w", err)
	}
	defer func() {
		if err := target.Close(); err != nil {
			r.report.Errors = append(r.report.Errors, "closing the rig: "+err.Error())
		}
	}()
	r.report.Target, r.report.TargetReason = target.Name(), target.Reason()
	return r.runOn(ctx, target, judging)
}

func (r *runner) runOn(ctx context.Context, target rig.Target, judging bool) error {
	var err error
	if r.excuses, err = r.Excuses(target.Name()); err != nil {
		return err
	}
	first, err := target.NewWorker(ctx)
	if err != nil {
		return fmt.Errorf("starting the rig: %w", err)
	}
	if judging {
		if r.report.Implementation, err = r.Implementation.introduce(ctx, first, r.Timeout); err != nil {
			return err
		}
		if err := r.checkDeclarations(); err != nil {
			return err
		}
	}
	due := r.plan(judging)
	r.Progress.Planned(r.report, len(due))
	pool := pool{target: target, first: first, size: r.Jobs, spare: r.SpareJobs}
	return pool.work(ctx, due, func(worker rig.Worker, j *job, stepAside func()) {
		r.Progress.Started(j.record.Listing)
		r.judge(ctx, worker, j, stepAside)
		if ctx.Err() == nil {
			r.Progress.Finished(*j.record)
		}
	})
}

// checkDeclarations refuses a misspelt limitation, which would otherwise be reported as a hidden one.
func (r *runner) checkDeclarations() error {
	for _, id := range r.report.Implementation.Limitations {
		if requirement, _ := r.Suite.Requirement(id); requirement.ID != id || !requirement.IsLimitation() {
			return fmt.Errorf("it declares %q, which is no limitation; spec/limitations.md has their IDs, such as LIM-01", id)
		}
	}
	return nil
}

func (r *runner) selectJobs() error {
	r.report.Version = r.Suite.Version
	selected, err := r.Suite.Select(r.Filter)
	if err != nil {
		return err
	}
	if r.Crosswise {
		selected = slices.DeleteFunc(selected, func(s *catalog.Scenario) bool { return s.Limitation() == "" })
		if len(selected) == 0 {
			return errors.New("no scenario is selected: --crosswise runs only those of limitations")
		}
	}
	r.report.Scenarios = make([]reports.Scenario, len(selected))
	for i, scenario := range selected {
		record := &r.report.Scenarios[i]
		*record = reports.Scenario{Listing: ListingOf(scenario), Outcome: reports.CouldNotRun, Reason: "the run ended before it"}
		r.jobs = append(r.jobs, &job{scenario: scenario, record: record})
		for _, id := range scenario.IDs() {
			if requirement, defined := r.Suite.Requirement(id); defined {
				r.report.Requirements = append(r.report.Requirements, reports.Requirement(requirement))
			}
		}
	}
	return nil
}

// plan settles every scenario that must not run, and gives the others.
func (r *runner) plan(judging bool) []*job {
	claims := claims{Implementation: r.report.Implementation, crosswise: r.Crosswise, driver: r.Implementation.Driver}
	language := newLanguage(r.Steps)
	var due []*job
	for _, j := range r.jobs {
		j.script = language.compile(j.scenario)
		if err := j.script.err(); err != nil {
			j.record.Outcome, j.record.Reason = reports.HarnessError, err.Error()
		} else if reason := claims.exemption(j.scenario, j.script); reason != "" {
			j.record.Outcome, j.record.Reason = reports.NotClaimed, reason
		} else {
			due = append(due, j)
		}
	}
	// The whole catalog is searched, so that an entry is stale or not whatever the selection is.
	r.report.Stale = r.KnownFailing.markStale(r.Suite, func(s *catalog.Scenario) bool {
		return !judging || r.Crosswise || claims.exemption(s, language.compile(s)) == ""
	})
	return due
}

// ListingOf describes a scenario as reports and `list` do.
func ListingOf(s *catalog.Scenario) reports.Listing {
	listing := reports.Listing{
		Key: s.Key, Name: s.Name, File: s.File, Line: s.Line, Profile: s.Profile(), Level: s.Level(), Requirements: s.IDs(),
	}
	for _, tag := range s.Tags {
		listing.Tags = append(listing.Tags, "@"+tag)
	}
	return listing
}

func secondsSince(start time.Time) float64 {
	return float64(time.Since(start).Milliseconds()) / float64(time.Second/time.Millisecond)
}
