package run

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gangway-wsl/gangway/harness/catalog"
	"github.com/gangway-wsl/gangway/harness/client"
	"github.com/gangway-wsl/gangway/harness/rig"
	"github.com/gangway-wsl/gangway/harness/steps"
	"github.com/gangway-wsl/gangway/reports"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// introductionTimeout is short, since a command that is no bridge often just waits.
const introductionTimeout = 15 * time.Second

// Implementation is the command under test.
type Implementation struct {
	// Line is the command as the user wrote it, and Words its program and arguments.
	Line  string
	Words []string
	// Default says that the user named none.
	Default bool
	// Driver is set where the command is the harness's own way in to what is judged.
	Driver Driver
}

// Driver knows the limits of such a way in, so that they are never held against the implementation.
type Driver interface {
	// Examine comes first. It fails if nothing can be judged, so that the cause is said once.
	Examine(context.Context, rig.Worker) error
	// Unreachable says why a scenario that calls these methods cannot be put to the implementation, or is empty.
	Unreachable(s *catalog.Scenario, methods []string) string
	// Tune fits the steps to what the way in can show, and to its pace.
	Tune(*steps.Env)
	// Attend is called before the command starts on a machine. Its context ends early if going on would show nothing.
	// Once the command has ended, leave gives the *rig.LackError that spoilt the scenario's outcome, or nil.
	// It may call onlyWaits when the scenario has gone quiet.
	Attend(_ context.Context, _ rig.Machine, onlyWaits func()) (_ context.Context, leave func(failed bool) error)
}

// locate makes the command independent of the current folder, since it starts in the rig's.
func (i *Implementation) locate() error {
	program, err := exec.LookPath(i.Words[0])
	if err == nil {
		program, err = filepath.Abs(program)
	}
	if err != nil {
		if lookup, ok := errors.AsType[*exec.Error](err); ok {
			err = lookup.Err
		}
		return i.unusable(fmt.Errorf("%s cannot be run: %w", i.Words[0], err))
	}
	i.Words = slices.Clone(i.Words)
	i.Words[0] = program
	for n, word := range i.Words {
		// A bare word such as "serve" stays, even beside a file of that name.
		if _, err := os.Stat(word); err == nil && strings.ContainsAny(word, `./\`) {
			if i.Words[n], err = filepath.Abs(word); err != nil {
				return err
			}
		}
	}
	return nil
}

func (i *Implementation) attend(ctx context.Context, machine rig.Machine, onlyWaits func()) (_ context.Context, leave func(failed bool) error) {
	if i.Driver == nil {
		return ctx, func(bool) error { return nil }
	}
	return i.Driver.Attend(ctx, machine, onlyWaits)
}

func (i *Implementation) start(ctx context.Context, machine rig.Machine, env []string, trace *client.Trace) (*client.Client, error) {
	words := i.Words
	if i.Driver == nil { // A driver is the harness's own program, and so none of the machine's.
		words = machine.Command(words)
	}
	return client.Start(ctx, client.Options{
		Command: words, Env: slices.Concat(machine.Env(), env), Dir: machine.Dir(), Trace: trace,
	})
}

// introduce asks once what the implementation claims. So a command that is no bridge gives one
// message, and not one for each scenario.
func (i *Implementation) introduce(ctx context.Context, worker rig.Worker, timeout time.Duration) (reports.Implementation, error) {
	described := reports.Implementation{Command: i.Line}
	if i.Driver != nil {
		if err := i.Driver.Examine(ctx, worker); err != nil {
			return described, i.unusable(err)
		}
	}
	machine, err := worker.NewMachine(ctx)
	if err != nil {
		return described, fmt.Errorf("starting the rig: %w", err)
	}
	if i.Driver == nil {
		timeout = min(timeout, introductionTimeout)
	}
	ctx, leave := i.attend(ctx, machine, func() {})
	hello, err := i.initialize(ctx, machine, timeout)
	if lack := leave(err != nil); err != nil {
		err = errors.Join(lack, err)
		return described, errors.Join(i.unusable(err), machine.Close())
	}
	described.Name, described.Version = hello.Name, hello.Version
	described.Methods, described.Limitations = hello.Methods, hello.Limitations
	for _, profile := range hello.Profiles {
		described.Profiles = append(described.Profiles, string(profile))
	}
	return described, machine.Close()
}

func (i *Implementation) initialize(ctx context.Context, machine rig.Machine, timeout time.Duration) (protocol.InitializeResult, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	caller, err := i.start(ctx, machine, nil, nil)
	if err != nil {
		return protocol.InitializeResult{}, err
	}
	hello, err := client.Call(ctx, caller, protocol.Initialize, protocol.InitializeParams{ProtocolVersion: protocol.Version})
	refusal, refused := errors.AsType[*protocol.Error](err)
	switch {
	case refused && i.Driver == nil:
		err = fmt.Errorf("it refused initialize with %s: %w", refusal.Code, err)
	case errors.Is(err, context.DeadlineExceeded):
		err = fmt.Errorf("%w (%s); an answer must end with LF and be flushed", err, timeout)
	case err == nil && hello.ProtocolVersion != protocol.Version:
		err = fmt.Errorf("it speaks protocol version %d, and this harness speaks %d", hello.ProtocolVersion, protocol.Version)
	}
	if err = errors.Join(err, caller.Close()); err != nil {
		return hello, err
	}
	return hello, caller.Violation()
}

func (i *Implementation) unusable(cause error) error {
	if i.Driver != nil {
		return fmt.Errorf("cannot judge `%s`: %w", i.Line, cause)
	}
	return fmt.Errorf("cannot judge `%s`: %w\n--impl takes a command that speaks spec/protocol.md on its stdin and stdout", i.Line, cause)
}
