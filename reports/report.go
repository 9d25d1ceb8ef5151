// Package reports holds the record of a conformance run, draws the verdict from it, and writes it
// for people and for programs.
package reports

import (
	"slices"
	"time"
)

// Format is the version of report.json's layout. It rises when a member goes or changes its meaning.
const Format = 1

// Report is one run, as report.json holds it.
type Report struct {
	Format         int            `json:"format"                jsonschema:"the version of this layout"`
	Version        string         `json:"version"               jsonschema:"the suite's version; it changes with any scenario"`
	Implementation Implementation `json:"implementation"`
	Target         string         `json:"target"                jsonschema:"where the distros lived"`
	TargetReason   string         `json:"targetReason,omitzero"`
	Selection      Selection      `json:"selection"`
	Started        time.Time      `json:"started"`
	Seconds        float64        `json:"seconds"`
	Verdict        Verdict        `json:"verdict"`
	Complete       bool           `json:"complete"              jsonschema:"false for a filtered, sharded, excused or broken run"`
	Errors         []string       `json:"errors,omitempty"      jsonschema:"what kept the run from starting, finishing or tidying up"`
	Stale          []string       `json:"stale,omitempty"       jsonschema:"entries of the known-failing list that match nothing"`
	Rerun          string         `json:"rerun,omitzero"        jsonschema:"the command that runs again what did not pass"`
	Requirements   []Requirement  `json:"requirements"          jsonschema:"the text of each ID that the scenarios name"`
	Scenarios      []Scenario     `json:"scenarios"`
}

// Implementation is what was judged, in its own words.
type Implementation struct {
	Command     string   `json:"command"`
	Name        string   `json:"name"`
	Version     string   `json:"version"`
	Methods     []string `json:"methods"`
	Profiles    []string `json:"profiles"`
	Limitations []string `json:"limitations"`
}

// Selection says which part of the suite was run, and how.
type Selection struct {
	IDs       []string `json:"ids,omitempty"`
	Tags      string   `json:"tags,omitzero"`
	Shard     string   `json:"shard,omitzero"     jsonschema:"I/N"`
	Crosswise bool     `json:"crosswise,omitzero" jsonschema:"each limitation was held to the side that it must fail"`
	OnDrive   bool     `json:"onDrive,omitzero"   jsonschema:"the workspace was on drive C:"`
	Repeat    int      `json:"repeat,omitzero"    jsonschema:"how often each scenario ran, if more than once"`
}

// Requirement is the definition of an ID.
type Requirement struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Text  string `json:"text"`
	Page  string `json:"page"`
}

// Listing describes a scenario, run or not.
type Listing struct {
	Key          string   `json:"key" jsonschema:"stable; --id and the known-failing list take it"`
	Name         string   `json:"name"`
	File         string   `json:"file"`
	Line         int      `json:"line"`
	Profile      string   `json:"profile" jsonschema:"a profile, or launcher for a scenario that judges wsl.exe"`
	Level        string   `json:"level"`
	Tags         []string `json:"tags"`
	Requirements []string `json:"requirements"`
}

// Scenario is a scenario and what became of it.
type Scenario struct {
	Listing
	Outcome Outcome  `json:"outcome"`
	Seconds float64  `json:"seconds"`
	Reason  string   `json:"reason,omitzero"  jsonschema:"why it has this outcome, where a failure does not say it all"`
	Excused bool     `json:"excused,omitzero" jsonschema:"the target's own list, or the known-failing one, allows that it could not run"`
	Failure *Failure `json:"failure,omitzero"`
	Rerun   string   `json:"rerun,omitzero"   jsonschema:"the command that runs it alone"`
}

// Failure explains why a scenario stopped.
type Failure struct {
	Message  string   `json:"message" jsonschema:"what was expected, and what came"`
	Steps    []Step   `json:"steps"`
	Protocol []string `json:"protocol" jsonschema:"the latest messages, and the implementation's stderr"`
	Launches []string `json:"launches" jsonschema:"the latest runs of wsl.exe"`
}

// Step is one step of a scenario that stopped.
type Step struct {
	Text   string     `json:"text"`
	Status StepStatus `json:"status"`
}

// StepStatus is what became of a step.
type StepStatus string

// The statuses of a step.
const (
	StepPassed StepStatus = "passed"
	StepFailed StepStatus = "failed"
	StepNotRun StepStatus = "not-run"
)

// FailedStep is the text of the step that failed, if a step did.
func (f *Failure) FailedStep() string {
	for _, step := range f.Steps {
		if step.Status == StepFailed {
			return step.Text
		}
	}
	return ""
}

// Outcome is what became of a scenario.
type Outcome string

// The outcomes.
const (
	Passed          Outcome = "passed"
	Failed          Outcome = "failed"
	ExpectedFailure Outcome = "expected-failure"
	UnexpectedPass  Outcome = "unexpected-pass"
	NotClaimed      Outcome = "not-claimed"
	CouldNotRun     Outcome = "could-not-run"
	HarnessError    Outcome = "harness-error"
)

// Outcomes lists the outcomes, in the order that tables show them.
var Outcomes = []Outcome{Passed, Failed, ExpectedFailure, UnexpectedPass, NotClaimed, CouldNotRun, HarnessError}

// Judged says whether the scenario ran to a result.
func (o Outcome) Judged() bool { return o == Passed || o == ExpectedFailure || o.Fails() }

// Fails says whether the outcome counts against the implementation.
func (o Outcome) Fails() bool { return o == Failed || o == UnexpectedPass }

// NeedsAttention says whether the scenario stands in the way of a pass.
func (s *Scenario) NeedsAttention() bool {
	return s.Outcome.Fails() || s.Outcome == HarnessError || s.Outcome == CouldNotRun && !s.Excused
}

// reached is false for a scenario that the run ended before. The run's error tells its story.
func (s *Scenario) reached() bool { return s.Outcome != CouldNotRun || s.Failure != nil }

// Problems are the scenarios that need attention, and have something of their own to tell.
func (r *Report) Problems() []Scenario {
	return slices.DeleteFunc(slices.Clone(r.Scenarios), func(s Scenario) bool { return !s.NeedsAttention() || !s.reached() })
}

// FailedKeys names the scenarios that need attention, also those that the run ended before.
func (r *Report) FailedKeys() []string {
	var keys []string
	for _, scenario := range r.Scenarios {
		if scenario.NeedsAttention() {
			keys = append(keys, scenario.Key)
		}
	}
	return keys
}

// RequirementsOf gives the definitions of a scenario's IDs.
func (r *Report) RequirementsOf(scenario Scenario) []Requirement {
	var found []Requirement
	for _, id := range scenario.Requirements {
		for _, requirement := range r.Requirements {
			if requirement.ID == id {
				found = append(found, requirement)
			}
		}
	}
	return found
}
