package run

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/gangway-wsl/gangway/harness/catalog"
	"github.com/gangway-wsl/gangway/harness/rig"
	"github.com/gangway-wsl/gangway/reports"
)

// judge runs a scenario as often as asked, and records what happened.
// An attempt that an interrupt cut short shows nothing, and is not recorded.
func (r *runner) judge(ctx context.Context, worker rig.Worker, j *job, stepAside func()) {
	began, repeat := time.Now(), max(r.Repeat, 1)
	tally := reports.Tally{}
	shown := result{outcome: reports.Passed}
	for range repeat {
		a := attempt{Options: &r.Options, job: j, stepAside: stepAside}
		ended := a.run(ctx, worker)
		if ctx.Err() != nil {
			return
		}
		tally[ended.outcome]++
		if shown.outcome != reports.Failed && ended.outcome != reports.Passed {
			shown = ended
		}
	}
	record := j.record
	record.Outcome, record.Failure, record.Reason, record.Seconds = shown.outcome, shown.failure, "", secondsSince(began)
	if len(tally) > 1 {
		record.Reason = fmt.Sprintf("flaky: of %d runs, %d passed, %s", repeat, tally[reports.Passed], tally.Exceptions())
	} else {
		r.interpret(j, shown.formerly)
	}
	if record.Outcome != reports.Passed {
		record.Rerun = r.Rerun(record.Key, r.report.Target)
	}
}

// interpret sets a steady result against what was expected of the scenario.
func (r *runner) interpret(j *job, formerly []string) {
	record := j.record
	switch {
	case record.Outcome == reports.CouldNotRun:
		if excuse := r.excuses.excuseFor(j.scenario, record.Failure); excuse != nil {
			record.Excused, record.Reason = true, "excused on this target: "+excuse.reason
		} else if entry := r.KnownFailing.entryFor(j.scenario); entry != nil && entry.pin != "" && entry.quotes(record.Failure.Message) {
			record.Excused, record.Reason = true, fmt.Sprintf("excused by %s: %s", entry.place, entry.reason)
		}
	case record.Outcome == reports.HarnessError:
	case r.Crosswise:
		expectFailure(record, "run crosswise, so it must fail")
	default:
		if record.Outcome == reports.Failed {
			record.Reason = limitationReason(j.scenario)
		}
		r.applyKnownFailing(j, formerly)
	}
}

func (r *runner) applyKnownFailing(j *job, formerly []string) {
	entry := r.KnownFailing.entryFor(j.scenario)
	switch {
	case entry == nil:
	case j.record.Outcome == reports.Passed:
		expectFailure(j.record, fmt.Sprintf("stale entry: it passes, so take it out of %s (%s)", entry.place, entry.reason))
	case entry.fits(j.record.Failure):
		expectFailure(j.record, "known to fail: "+entry.reason)
	case slices.ContainsFunc(formerly, entry.quotes):
		expectFailure(j.record, fmt.Sprintf("known to fail: %s (%s quotes an earlier wording, which --write-known-failing updates)", entry.reason, entry.place))
	default:
		j.record.Reason = fmt.Sprintf("%s expects it to fail with %q, and this is another failure", entry.place, entry.pin)
	}
}

func expectFailure(record *reports.Scenario, reason string) {
	record.Reason = reason
	if record.Outcome == reports.Passed {
		record.Outcome = reports.UnexpectedPass
	} else {
		record.Outcome = reports.ExpectedFailure
	}
}

// limitationReason says what the failure of one side of a limitation means.
func limitationReason(s *catalog.Scenario) string {
	switch {
	case s.Has(catalog.Limited):
		return fmt.Sprintf("stale declaration: it declares %s, but does not behave as documented. "+
			"If the limitation is lifted, stop declaring it", s.Limitation())
	case s.Has(catalog.Lifted):
		return fmt.Sprintf("hidden limitation: it does not declare %s, but has not lifted it. "+
			"Lift it, or add it to `limitations`", s.Limitation())
	default:
		return ""
	}
}
