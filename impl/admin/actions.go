package admin

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gangway-wsl/gangway/impl/config"
	"github.com/gangway-wsl/gangway/impl/failure"
	"github.com/gangway-wsl/gangway/impl/launcher"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

const (
	progressInterval = 250 * time.Millisecond
	// longWorkTimeout allows for a disk of a terabyte.
	longWorkTimeout = 24 * time.Hour
)

// stops reports whether an action ends the processes of a distro.
func stops(action protocol.Action) bool {
	return action != protocol.ActStart && action != protocol.ActSetDefault
}

func isLong(action protocol.Action) bool {
	return action == protocol.ActExport || action == protocol.ActSetVersion
}

// Acknowledgement is what a caller sends to show that an action, on that very distro, is meant.
func Acknowledgement(params protocol.ActParams) string {
	if params.Action == protocol.ActShutdown {
		return string(params.Action)
	}
	return string(params.Action) + ":" + params.Distro
}

// Act performs an action. While an export or a conversion runs, it calls progress now and then.
func (a *Admin) Act(ctx context.Context, params protocol.ActParams, progress func(protocol.Work)) (protocol.ActResult, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	running := &job{action: params.Action, began: time.Now(), cancel: cancel}
	distro, err := a.prepare(ctx, params, running)
	if err != nil {
		return protocol.ActResult{}, explain(params, err)
	}
	done, err := a.begin(running)
	if err != nil {
		return protocol.ActResult{}, err
	}
	defer done()
	if isLong(params.Action) {
		defer report(running, progress)()
	}
	result := protocol.ActResult{Distro: distro.Name}
	if params.Action == protocol.ActExport {
		result.Bytes, err = a.export(ctx, distro.Name, running.archive)
		result.File = a.windowsPath(running.archive.target)
	} else {
		err = a.perform(ctx, params, distro)
	}
	if err = explain(params, err); isLong(params.Action) {
		a.noteOutcome(params.Action, result, err)
	}
	return result, err
}

// prepare refuses what is wrong before it asks for an acknowledge, so that none is given in vain.
func (a *Admin) prepare(ctx context.Context, params protocol.ActParams, running *job) (distro protocol.Distro, err error) {
	err = checkAct(params)
	if err == nil && params.Action != protocol.ActShutdown {
		a.parts.Catalog.Forget()
		distro, err = a.parts.Catalog.Find(ctx, params.Distro)
		running.distro = distro.Name
	}
	if err == nil && params.Action == protocol.ActExport {
		running.archive, err = a.planArchive(params.File)
	}
	if want := Acknowledgement(params); err == nil && stops(params.Action) && a.settings.Mode != protocol.FullAccess && !strings.EqualFold(params.Acknowledge, want) {
		err = protocol.Errorf(protocol.AcknowledgeRequired, "%s. Nothing was done; to go ahead, acknowledge %q", Consequence(params), want)
	}
	return distro, err
}

// Consequence says what an action that needs an acknowledge would end.
func Consequence(params protocol.ActParams) string {
	if params.Action == protocol.ActShutdown {
		return "a shutdown ends every program in every distro"
	}
	return string(params.Action) + " ends every program in " + params.Distro
}

func checkAct(params protocol.ActParams) error {
	switch action := params.Action; {
	case !slices.Contains(protocol.Actions, action):
		return protocol.Errorf(protocol.InvalidParams, "the action %q is not one of %v", action, protocol.Actions)
	case (action == protocol.ActShutdown) != (params.Distro == ""):
		return protocol.Errorf(protocol.InvalidParams, "shutdown concerns all of WSL and takes no distro; every other action needs one")
	case action == protocol.ActSetVersion && params.Version != 1 && params.Version != 2:
		return protocol.Errorf(protocol.InvalidParams, "the version must be 1 or 2")
	}
	return nil
}

func (a *Admin) perform(ctx context.Context, params protocol.ActParams, distro protocol.Distro) error {
	switch params.Action {
	case protocol.ActStart:
		return a.start(ctx, distro)
	case protocol.ActStop:
		return a.halt(ctx, distro.Name, "--terminate", distro.Name)
	case protocol.ActSetDefault:
		return a.manage(ctx, "--set-default", distro.Name)
	case protocol.ActSetVersion:
		if distro.Version == params.Version {
			return nil
		}
		ctx, cancel := context.WithTimeout(ctx, longWorkTimeout)
		defer cancel()
		return a.halt(ctx, distro.Name, "--set-version", distro.Name, strconv.Itoa(params.Version))
	default:
		return a.shutDown(ctx)
	}
}

// start makes a launch that does nothing, whose failure is WSL's own. Where it can, it then leaves an
// agent running, since WSL stops a distro that has no client.
func (a *Admin) start(ctx context.Context, distro protocol.Distro) error {
	limited, cancel := context.WithTimeout(ctx, config.Duration(a.settings.StartTimeoutMs))
	defer cancel()
	err := a.manage(limited, launcher.Shell(distro.Name, "", ":")...)
	if err == nil && distro.Version == 2 && !distro.Utility {
		_, err = a.parts.Sites.Enter(ctx, protocol.Scope{Distro: distro.Name}, "")
		failure.OfOtherCalls.Rename(&err)
	}
	return err
}

// manage has wsl.exe change something about the distros, after which no earlier listing counts.
func (a *Admin) manage(ctx context.Context, args ...string) error {
	defer a.parts.Catalog.Forget()
	_, err := a.parts.Launcher.Run(ctx, args...)
	return err
}

// halt makes a launch that stops a distro.
func (a *Admin) halt(ctx context.Context, distro string, args ...string) error {
	err := a.manage(ctx, args...)
	if err == nil {
		a.parts.Agents.Of(distro, "").AwaitGone()
	}
	return err
}

// shutDown lists nothing first: it is the remedy for a WSL so hung that it cannot list.
func (a *Admin) shutDown(ctx context.Context) error {
	if err := a.manage(ctx, "--shutdown"); err != nil {
		return err
	}
	listed, _ := a.parts.Catalog.List(ctx) // the shutdown has succeeded either way
	for _, distro := range listed {
		a.parts.Agents.Of(distro.Name, "").AwaitGone()
	}
	return nil
}

// report calls progress at once, and then steadily until stop is called.
func report(running *job, progress func(protocol.Work)) (stop func()) {
	stopped, gone := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(gone)
		for tick := time.Tick(progressInterval); ; {
			progress(running.work())
			select {
			case <-tick:
			case <-stopped:
				return
			}
		}
	}()
	return func() {
		close(stopped)
		<-gone
	}
}

func explain(params protocol.ActParams, err error) error {
	if exit, failed := errors.AsType[*launcher.ExitError](err); failed {
		return protocol.Errorf(protocol.ActionFailed, "%s failed: %v", params.Action, exit)
	}
	switch {
	case !errors.Is(err, context.Canceled):
		return err
	case params.Action == protocol.ActExport:
		return protocol.Errorf(protocol.Aborted, "the export was cancelled, and its unfinished file removed")
	}
	return protocol.Errorf(protocol.OutcomeUnknown, "%s was cancelled, but WSL may still carry it out; list the distros to see", params.Action)
}
