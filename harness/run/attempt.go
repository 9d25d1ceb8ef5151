package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gangway-wsl/gangway/harness/catalog"
	"github.com/gangway-wsl/gangway/harness/client"
	"github.com/gangway-wsl/gangway/harness/rig"
	"github.com/gangway-wsl/gangway/harness/steps"
	"github.com/gangway-wsl/gangway/reports"
)

const (
	// stuckGrace is how long a step may take to notice that its context has ended.
	stuckGrace        = 10 * time.Second
	slowFactor        = 5
	maxTracedLaunches = 50
	maxLaunchBytes    = 300
	maxMessageBytes   = 8000
)

// attempt is one run of one scenario, on a machine of its own.
type attempt struct {
	*Options
	job     *job
	machine rig.Machine
	trace   *client.Trace
	// stepAside lets another scenario start, once this one only waits.
	stepAside func()

	mu      sync.Mutex
	clients []*client.Client
}

// result is how an attempt ended. Failure is nil for a pass.
type result struct {
	outcome reports.Outcome
	failure *reports.Failure
	// formerly has the failing step and the message in the words of the first release.
	formerly []string
}

func (a *attempt) run(ctx context.Context, worker rig.Worker) result {
	var err error
	if a.machine, err = worker.NewMachine(ctx); err != nil {
		return result{outcome: outcomeOf(&steps.RigError{Cause: err}), failure: a.describe(fmt.Errorf("making its machine: %w", err), noStep)}
	}
	a.trace = client.NewTrace()
	attended, leave := a.Implementation.attend(ctx, a.machine, a.stepAside)
	failedAt, err := a.perform(attended)
	// A breach of the protocol fails the scenario even if no step noticed it.
	if violation := a.closeClients(); violation != nil && !errors.Is(err, violation) {
		err = errors.Join(violation, err)
	}
	if err == nil && len(a.clients) == 0 && !a.job.scenario.Has(catalog.Launcher) {
		err = harnessErrorf("the scenario never started the implementation, so it judges nothing")
	}
	if lack := leave(err != nil); lack != nil {
		err = lack
	}
	launches := a.launches()
	if closing := a.machine.Close(); closing != nil {
		err = errors.Join(err, harnessErrorf("removing its machine: %w", closing))
	}
	if err == nil {
		return result{outcome: reports.Passed}
	}
	failure := a.describe(err, failedAt)
	failure.Protocol, failure.Launches = a.trace.Lines(), launches
	return result{outcomeOf(err), failure, slices.Concat(a.job.scenario.FormerSteps(failedAt), steps.FormerMessages(err))}
}

// perform runs the steps under the deadline, and gives the number of the one that failed.
// That is past the last if they all passed.
func (a *attempt) perform(ctx context.Context) (int, error) {
	timeout := a.Timeout
	if a.job.scenario.Has(catalog.Slow) {
		timeout *= slowFactor
	}
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("the scenario reached its deadline of %s", timeout))
	defer cancel()
	env := steps.Env{Machine: a.machine, Start: a.start, Patience: a.Timeout / 3}
	if driver := a.Implementation.Driver; driver != nil {
		driver.Tune(&env)
	}
	p := &performance{job: a.job, world: a.NewWorld(ctx, env)}
	ended := make(chan error, 1)
	go func() {
		err := p.perform(ctx)
		if err != nil && ctx.Err() != nil {
			err = fmt.Errorf("%w\n(%s; --timeout sets it)", err, context.Cause(ctx).Error())
		}
		// After a failure, what goes wrong in closing is mostly its echo.
		ended <- cmp.Or(err, p.world.Close())
	}()
	var err error
	select {
	case err = <-ended:
	case <-ctx.Done():
		select {
		case err = <-ended:
		case <-time.After(min(stuckGrace, max(a.Timeout, time.Second))):
			err = harnessErrorf("the step ignored the scenario's deadline of %s, and was abandoned", timeout)
		}
	}
	return int(p.passed.Load()), err
}

func (a *attempt) start(ctx context.Context, extraEnv []string) (*client.Client, error) {
	if a.job.scenario.Has(catalog.Launcher) {
		return nil, harnessErrorf("a @launcher scenario may not start the implementation")
	}
	caller, err := a.Implementation.start(ctx, a.machine, extraEnv, a.trace)
	if err == nil {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.clients = append(a.clients, caller)
	}
	return caller, err
}

// closeClients ends what an abandoned step may have left, and gives the first breach of the protocol.
func (a *attempt) closeClients() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	var first error
	for _, caller := range a.clients {
		if err := caller.Close(); err != nil {
			first = cmp.Or(first, harnessErrorf("ending the implementation: %w", err))
		}
		first = cmp.Or(first, caller.Violation())
	}
	return first
}

func (a *attempt) launches() []string {
	launches := a.machine.Launches()
	var lines []string
	if dropped := len(launches) - maxTracedLaunches; dropped > 0 {
		lines, launches = []string{fmt.Sprintf("(%d earlier launches)", dropped)}, launches[dropped:]
	}
	for _, launch := range launches {
		launch.Line = reports.Shorten(strings.ReplaceAll(launch.Line, "\n", `\n`), maxLaunchBytes)
		lines = append(lines, launch.String())
	}
	return lines
}

// noStep is the step that failed when none was reached.
const noStep = -1

func (a *attempt) describe(err error, failedAt int) *reports.Failure {
	failure := &reports.Failure{Message: reports.Shorten(err.Error(), maxMessageBytes)}
	for i, step := range a.job.scenario.Steps {
		status := reports.StepNotRun
		if i < failedAt {
			status = reports.StepPassed
		} else if i == failedAt {
			status = reports.StepFailed
		}
		failure.Steps = append(failure.Steps, reports.Step{Text: step.String(), Status: status})
	}
	return failure
}

// outcomeOf says who is to blame. Of several errors, the first decides.
func outcomeOf(err error) reports.Outcome {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		return outcomeOf(joined.Unwrap()[0])
	}
	if _, lacking := errors.AsType[*rig.LackError](err); lacking {
		return reports.CouldNotRun
	}
	_, ofRig := errors.AsType[*steps.RigError](err)
	_, ofHarness := errors.AsType[harnessError](err)
	if ofRig || ofHarness {
		return reports.HarnessError
	}
	return reports.Failed
}
