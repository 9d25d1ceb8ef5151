package run_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"sync"
	"sync/atomic"
	"testing/fstest"
	"time"

	"github.com/cucumber/godog"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/harness/catalog"
	"github.com/gangway-wsl/gangway/harness/client"
	"github.com/gangway-wsl/gangway/harness/rig"
	"github.com/gangway-wsl/gangway/harness/run"
	"github.com/gangway-wsl/gangway/harness/steps"
	"github.com/gangway-wsl/gangway/reports"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

const (
	passed          = reports.Passed
	failed          = reports.Failed
	expectedFailure = reports.ExpectedFailure
	unexpectedPass  = reports.UnexpectedPass
	notClaimed      = reports.NotClaimed
	couldNotRun     = reports.CouldNotRun
	harnessError    = reports.HarnessError
)

const page = "### FS-01 Reading\nIt reads.\n### FS-02 Writing\n### WSL-01 Grammar\n### LIM-01 private\n### LIM-02 other\n"

// bridge claims files and fs.stat, declares LIM-01, and then does what a test adds.
const bridge = `read l || exit; echo '{"jsonrpc":"2.0","id":1,"result":{"protocolVersion":1,"name":"tiny","version":"1",` +
	`"methods":["fs.stat"],"profiles":["files"],"limitations":["LIM-01"]}}'; `

// trial is a run with a rig that does nothing, a scripted implementation and a small language.
type trial struct {
	run.Options

	excuses    string
	machineErr error
	closeErr   error
	interrupt  func()
	machines   atomic.Int64
	closed     atomic.Bool
	calls      atomic.Int64
	meeting    sync.WaitGroup
	scenes     sync.Map
}

// scene is what the runner gave one scenario.
type scene struct {
	ctx context.Context
	env steps.Env
}

func newTrial() *trial {
	r := &trial{}
	r.Options = run.Options{
		Steps:    r.language(),
		Open:     func(context.Context, rig.Options) (rig.Target, error) { return r, nil },
		Excuses:  func(string) (*run.List, error) { return run.ParseList("excuses", r.excuses) },
		Jobs:     2,
		Timeout:  20 * time.Second,
		Progress: silence{},
		Rerun:    func(key, target string) string { return "again " + key + " on " + target },
		NewWorld: func(ctx context.Context, env steps.Env) *steps.World {
			world := steps.New(ctx, env)
			r.scenes.Store(world, scene{ctx, env})
			return world
		},
	}
	r.script(bridge + "read l")
	return r
}

func (r *trial) script(text string) {
	r.Implementation = run.Implementation{Line: "tiny", Words: []string{"sh", "-c", text}}
}

func (r *trial) know(list string) {
	var err error
	r.KnownFailing, err = run.ParseList("known.txt", list)
	Expect(err).NotTo(HaveOccurred())
}

func (r *trial) run(ctx context.Context, scenarios ...string) *reports.Report {
	text := "Feature: F\n"
	for i, scenario := range scenarios {
		text += fmt.Sprintf(scenario, i)
	}
	var err error
	r.Suite, err = catalog.Load(catalog.Source{Files: fstest.MapFS{"ids.md": {Data: []byte(page)}, "a.feature": {Data: []byte(text)}}})
	Expect(err).NotTo(HaveOccurred())
	ctx, r.interrupt = context.WithCancel(ctx)
	defer r.interrupt()
	report := run.Run(ctx, r.Options)
	Expect(r.machines.Load()).To(BeZero(), "machines left open")
	return report
}

// tagged is a scenario that starts the implementation and then takes these steps.
func tagged(tags, steps string) string {
	return tags + " @hardened\nScenario: S%d\nGiven a bridge\n" + steps + "\n"
}

func scenario(steps string) string { return tagged("@FS-01 @files", steps) }

func outcomes(report *reports.Report) []reports.Outcome {
	var all []reports.Outcome
	for _, scenario := range report.Scenarios {
		all = append(all, scenario.Outcome)
	}
	return all
}

func (r *trial) language() []steps.Definition {
	step := func(phrase string, action func(scene) error, methods ...string) steps.Definition {
		return steps.Definition{
			Phrase: phrase, Pattern: regexp.MustCompile("^" + phrase + "$"), Methods: methods,
			Bind: func(world *steps.World) any {
				return func() error {
					s, _ := r.scenes.Load(world)
					return action(s.(scene))
				}
			},
		}
	}
	gives := func(err error) func(scene) error { return func(scene) error { return err } }
	return []steps.Definition{
		step("a bridge", func(s scene) error {
			caller, err := s.env.Start(s.ctx, nil)
			if err == nil {
				_, err = client.Call(s.ctx, caller, protocol.Initialize, protocol.InitializeParams{ProtocolVersion: 1})
			}
			return err
		}),
		step("it passes", gives(nil), "fs.stat"),
		step("it writes", gives(nil), "fs.write"),
		step("it fails", gives(errors.New("expected 1, got 2"))),
		step("it skips", gives(godog.ErrSkip)),
		step("it is pending", gives(godog.ErrPending)),
		step("it lacks", gives(&rig.LackError{What: "strace"})),
		step("the rig breaks", gives(&steps.RigError{Cause: errors.New("no disk")})),
		step("it panics", func(scene) error { panic("oops") }),
		step("it waits", func(s scene) error { <-s.ctx.Done(); return s.ctx.Err() }),
		step("it is stuck", func(scene) error { select {} }),
		step("it is interrupted", func(s scene) error { r.interrupt(); return s.ctx.Err() }),
		step("it meets another", func(scene) error { r.meeting.Done(); r.meeting.Wait(); return nil }),
		step("it is alone and last", func(scene) error { return check(r.machines.Load() == 1 && r.calls.Load() == 2) }),
		step("it is counted", func(scene) error { r.calls.Add(1); return nil }),
		step("it fails the second time", func(scene) error { return check(r.calls.Add(1) != 2) }),
		step("it is twofold", gives(nil)),
		step("it is two(?:fold)", gives(nil)),
		step("it drops (a value)", gives(nil)),
		{Phrase: "loose", Pattern: regexp.MustCompile("loose"), Bind: func(*steps.World) any { return func() error { return nil } }},
		{Phrase: "count", Pattern: regexp.MustCompile(`^it counts (\d+)$`), Bind: func(*steps.World) any { return func(int) error { return nil } }},
	}
}

func check(holds bool) error {
	if holds {
		return nil
	}
	return errors.New("it does not hold")
}

func (*trial) Name() string   { return "stub" }
func (*trial) Reason() string { return "" }
func (r *trial) Close() error { r.closed.Store(true); return nil }

func (r *trial) NewWorker(context.Context) (rig.Worker, error) { return worker{r}, nil }

type worker struct{ trial *trial }

func (worker) Close() error { return nil }

func (w worker) NewMachine(context.Context) (rig.Machine, error) {
	if w.trial.machineErr != nil {
		return nil, w.trial.machineErr
	}
	w.trial.machines.Add(1)
	return machine{trial: w.trial}, nil
}

type machine struct {
	rig.Machine
	trial *trial
}

func (machine) Env() []string                   { return nil }
func (machine) Command(words []string) []string { return words }
func (machine) Dir() string                     { return "/" }
func (machine) Launches() []rig.Launch          { return []rig.Launch{{Line: "-l -v"}} }
func (m machine) Close() error                  { m.trial.machines.Add(-1); return m.trial.closeErr }

// pausing is a driver whose scenarios each work for a moment, and then only wait.
type pausing struct{ working, crowded atomic.Bool }

func (*pausing) Examine(context.Context, rig.Worker) error      { return nil }
func (*pausing) Unreachable(*catalog.Scenario, []string) string { return "" }
func (*pausing) Tune(*steps.Env)                                {}

func (p *pausing) Attend(ctx context.Context, _ rig.Machine, onlyWaits func()) (context.Context, func(bool) error) {
	if p.working.Swap(true) {
		p.crowded.Store(true)
	}
	time.Sleep(20 * time.Millisecond)
	p.working.Store(false)
	onlyWaits()
	return ctx, func(bool) error { return nil }
}

type silence struct{}

func (silence) Planned(*reports.Report, int) {}
func (silence) Started(reports.Listing)      {}
func (silence) Finished(reports.Scenario)    {}
