package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// launcherProfile marks the scenarios that judge the rig's wsl.exe.
const launcherProfile = "launcher"

// Verdict is what a run shows.
type Verdict string

// The verdicts.
const (
	Conforms       Verdict = "conforms"
	DoesNotConform Verdict = "does-not-conform"
	NoVerdict      Verdict = "no-verdict"
	// LauncherMatches is a clean run of launcher scenarios alone, which says nothing of an implementation.
	LauncherMatches Verdict = "launcher-matches"
)

// Verdicts lists the verdicts.
var Verdicts = []Verdict{Conforms, DoesNotConform, NoVerdict, LauncherMatches}

// ExitStatus is the status that a command with this verdict exits with.
func (v Verdict) ExitStatus() int {
	switch v {
	case Conforms, LauncherMatches:
		return 0
	case DoesNotConform:
		return 1
	default:
		return 2
	}
}

// Unfinished gives the report of a run that judged nothing.
func Unfinished(cause string) *Report {
	r := &Report{Started: time.Now(), Errors: []string{cause}}
	r.Conclude()
	return r
}

// Conclude puts the scenarios in order, and sets Verdict and Complete from the rest of the report.
func (r *Report) Conclude() {
	slices.SortStableFunc(r.Scenarios, func(a, b Scenario) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	slices.SortFunc(r.Requirements, func(a, b Requirement) int { return cmp.Compare(a.ID, b.ID) })
	r.Requirements = slices.Compact(r.Requirements)
	r.Format = Format
	r.Verdict, _ = r.judge()
	r.Complete = len(r.Gaps()) == 0
}

// judge gives the verdict and its grounds.
func (r *Report) judge() (Verdict, string) {
	failures := r.count(func(s *Scenario) bool { return s.Outcome.Fails() })
	ofLauncher := r.count(func(s *Scenario) bool { return s.Profile == launcherProfile })
	judged := r.count(func(s *Scenario) bool { return s.Outcome.Judged() })
	evidence := r.count(func(s *Scenario) bool { return s.Outcome.Judged() && s.Profile != launcherProfile })
	switch blocked := r.count((*Scenario).NeedsAttention); {
	case failures > 0 && failures == r.count(func(s *Scenario) bool { return s.Outcome.Fails() && s.Profile == launcherProfile }):
		return DoesNotConform, "the rig's wsl.exe failed " + scenarios(failures)
	case failures > 0 && blocked > failures:
		return DoesNotConform, fmt.Sprintf("%s failed, and %d could not be judged", scenarios(failures), blocked-failures)
	case failures > 0:
		return DoesNotConform, scenarios(failures) + " failed"
	case len(r.Stale) > 0:
		return DoesNotConform, "the known-failing list is stale"
	case len(r.Errors) > 0:
		return NoVerdict, "the run met an error"
	case blocked > 0:
		return NoVerdict, scenarios(blocked) + " could not be judged"
	case judged > 0 && ofLauncher == len(r.Scenarios):
		return LauncherMatches, "no implementation was judged"
	case evidence == 0:
		return NoVerdict, "the implementation claims none of the selected scenarios, or none could run"
	case r.Tally()[ExpectedFailure] > 0:
		return Conforms, "with expected failures in " + scenarios(r.Tally()[ExpectedFailure])
	default:
		return Conforms, ""
	}
}

// Headline gives the verdict in words.
func (r *Report) Headline() string {
	if _, grounds := r.judge(); grounds != "" {
		return r.verdictInWords() + ": " + grounds
	}
	return r.verdictInWords()
}

func (r *Report) verdictInWords() string {
	verdict, _ := r.judge()
	if verdict == Conforms && !r.Complete {
		return "Conforms in the part that was run"
	}
	return map[Verdict]string{
		Conforms: "Conforms", DoesNotConform: "Does not conform", NoVerdict: "No verdict", LauncherMatches: "The launcher matches",
	}[verdict]
}

// maxNamedIDs keeps a long selection, such as the last run's failures, from filling the screen.
const maxNamedIDs = 8

// Gaps lists the ways in which the run is less than the whole suite.
func (r *Report) Gaps() []string {
	var gaps []string
	add := func(applies bool, gap string) {
		if applies {
			gaps = append(gaps, gap)
		}
	}
	excused := r.count(func(s *Scenario) bool { return s.Excused })
	unjudged := r.Tally()[CouldNotRun] + r.Tally()[HarnessError] - excused
	ids := r.Selection.IDs
	add(len(ids) > 0 && len(ids) <= maxNamedIDs, "only the IDs "+strings.Join(ids, ", "))
	add(len(ids) > maxNamedIDs, fmt.Sprintf("only %d IDs and keys", len(ids)))
	add(r.Selection.Tags != "", fmt.Sprintf("only the tags %q", r.Selection.Tags))
	add(r.Selection.Shard != "", "only shard "+r.Selection.Shard)
	add(r.Selection.Crosswise, "only the limitations, crosswise")
	add(r.Selection.OnDrive, "the workspace on a drive")
	add(excused > 0, scenarios(excused)+" excused")
	add(unjudged > 0, scenarios(unjudged)+" not judged")
	add(len(r.Scenarios) == 0, "no scenarios")
	return gaps
}

// Subject names the implementation.
func (r *Report) Subject() string {
	i := r.Implementation
	if i.Command == "" && len(r.Scenarios) > 0 {
		return "the rig's wsl.exe"
	}
	return cmp.Or(strings.TrimSpace(i.Name+" "+i.Version), i.Command, "nothing")
}

func (r *Report) count(holds func(*Scenario) bool) int {
	n := 0
	for i := range r.Scenarios {
		if holds(&r.Scenarios[i]) {
			n++
		}
	}
	return n
}

func scenarios(n int) string {
	if n == 1 {
		return "1 scenario"
	}
	return fmt.Sprintf("%d scenarios", n)
}
