package procs

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/agent/charset"
	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Runner runs commands. A process has at most one, because it reaps every child.
type Runner struct {
	settings  ops.Settings
	shims     shimPool
	reaper    *reaper
	login     loginCache
	lingering atomic.Int32
	lostTrack atomic.Bool // a shim has gone before its tree
	terminals sync.Map    // the named ones
}

// NewRunner makes the process's Runner.
func NewRunner(settings ops.Settings) *Runner {
	return &Runner{settings: settings, reaper: startReaper()}
}

// Warm starts a shim, so that the first command need not wait for one.
func (r *Runner) Warm() {
	if shim, err := r.shims.start(); err == nil { // else the command meets the failure
		r.shims.put(shim)
	}
}

// Busy reports whether something that a finished command started still runs.
func (r *Runner) Busy() bool { return r.lingering.Load() > 0 }

// MayLinger is Busy, but also true once some process may have got away from its shim.
func (r *Runner) MayLinger() bool { return r.Busy() || r.lostTrack.Load() }

// Retire lets go of the shims that are idle, and of the others as their trees empty. A shim outlives SIGTERM,
// so without this EndDescendants would wait out its whole grace.
func (r *Runner) Retire() { r.shims.retire() }

// Run runs a command in a fresh shell, with the login environment under request.Env.
func (r *Runner) Run(ctx context.Context, request ops.RunRequest, streams wire.Streams) (ops.RunReply, error) {
	if request.Plain {
		return r.RunPlain(ctx, request, streams)
	}
	request.Dir = charset.Restore(request.Dir)
	if err := checkWorkdir(request.Dir); err != nil {
		return ops.RunReply{}, err
	}
	if request.Terminal != nil && request.Terminal.Shell { // it reads the rc files itself
		variables, _ := sift(os.Environ(), request.Sifting)
		if request.Sifting != nil {
			variables = variables.with([]string{sshAgentVariable + "=" + request.Sifting.SSHAgent})
		}
		return r.runIn(ctx, plainSession(variables), request, streams)
	}
	login, err := r.currentLogin(ctx)
	if err != nil {
		return ops.RunReply{}, err
	}
	terminal := login.session
	var notes []protocol.Note
	variables, withheld := login.sifted(request.Sifting)
	terminal.variables, notes = r.withDirenv(ctx, login, variables, request)
	reply, err := r.runIn(ctx, terminal, request, streams)
	reply.Notes, reply.Withheld = slices.Concat(reply.Notes, notes, login.notes()), withheld
	return reply, err
}

// RunPlain is Run with the environment of a bare launch, so that no rc file is involved.
func (r *Runner) RunPlain(ctx context.Context, request ops.RunRequest, streams wire.Streams) (ops.RunReply, error) {
	request.Dir = charset.Restore(request.Dir)
	if err := checkWorkdir(request.Dir); err != nil {
		return ops.RunReply{}, err
	}
	variables, _ := sift(r.tidy(os.Environ()), request.Sifting)
	return r.runIn(ctx, plainSession(variables), request, streams)
}

func (r *Runner) runIn(ctx context.Context, base session, request ops.RunRequest, streams wire.Streams) (ops.RunReply, error) {
	if err := ctx.Err(); err != nil {
		return ops.RunReply{}, err
	}
	if request.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, request.Timeout)
		defer cancel()
	}
	variables := overlay(base.variables, request)
	argv, carriers := shellLine(base.limits+base.preambleFor(request.Command), request.Command, request.Args)
	work := job{
		order: order{
			Path: argv[0], Argv: argv, Env: append(variables, carriers...), Dir: request.Dir,
			Umask: base.umask, OpenFiles: base.openFiles, KillGrace: r.settings.KillGrace,
		},
		Streams: streams, outSlot: 1, errSlot: 2, typed: request.Typed, joined: request.Joined,
	}
	var ended outcome
	var err error
	if request.Terminal == nil {
		ended, err = r.execute(ctx, work)
	} else {
		if request.Terminal.Shell {
			work.Path = loginShell()
			work.Argv = []string{"-" + filepath.Base(work.Path)}
		}
		ended, err = r.runOnTerminal(ctx, work, *request.Terminal)
	}
	if err != nil {
		return ops.RunReply{}, explainStart(err, work.order)
	}
	reply := replyOf(ended, ctx.Err())
	if reply.ExitCode != 0 && !ended.interrupted {
		reply.Notes = append(reply.Notes, r.windowsPrograms(request.Command, variables.get("PATH"))...)
		linux, _ := SplitPath(variables.get("PATH"), r.settings.MountRoot)
		reply.Notes = append(reply.Notes, base.missedBy(request.Command, linux)...)
	}
	return reply, nil
}

// noEditor is for a command with no terminal, where an editor would wait for ever. Git goes on with
// the message that it has, and other programs fail at once.
var noEditor = []string{"GIT_EDITOR=true", "EDITOR=false", "VISUAL=false"}

// overlay gives the variables of a request's command.
func overlay(base environment, request ops.RunRequest) environment {
	if request.Terminal == nil {
		base = append(slices.DeleteFunc(slices.Clone(base), func(entry string) bool {
			name, _, _ := strings.Cut(entry, "=")
			return name == "VISUAL" || strings.HasSuffix(name, "EDITOR")
		}), noEditor...)
	}
	return base.with(append(slices.Clip(request.Env), "PWD="+request.Dir))
}

// loginShell is the user's shell, or sh if that is missing.
func loginShell() string {
	if shell := os.Getenv("SHELL"); unix.Access(shell, unix.X_OK) == nil {
		return shell
	}
	return "/bin/sh"
}

func checkWorkdir(dir string) error {
	info, err := os.Stat(dir)
	switch {
	case errors.Is(err, os.ErrPermission) || err == nil && info.IsDir() && unix.Access(dir, unix.X_OK) != nil:
		return protocol.Errorf(protocol.FSPermissionDenied, "the command was not run: the distro's user may not enter %s", dir)
	case err != nil || !info.IsDir():
		return protocol.Errorf(protocol.WorkdirMissing,
			"the command was not run: there is no folder %s; create it, or give another working directory", dir)
	}
	return nil
}

func explainStart(err error, failed order) error {
	errno, fromKernel := errors.AsType[unix.Errno](err)
	switch {
	case !fromKernel:
		return err
	case errno == unix.E2BIG:
		return protocol.Errorf(protocol.TooLarge,
			"the command was not run: it is too long for Linux, or a variable is over 128 KiB; pass long text on stdin")
	case errno == unix.EAGAIN || errno == unix.ENOMEM || errno == unix.EMFILE || errno == unix.ENFILE:
		return protocol.Errorf(protocol.AgentUnavailable,
			"the command was not run: the distro is out of processes, memory or open files (%v); end something there, and try again", errno)
	}
	if err := checkWorkdir(failed.Dir); err != nil { // it has changed since it was checked
		return err
	}
	return protocol.Errorf(protocol.AgentUnavailable, "the command was not run: %s could not be started: %v", failed.Path, errno)
}

func replyOf(ended outcome, why error) ops.RunReply {
	reply := ops.RunReply{ExitCode: ended.Status.ExitStatus()}
	if ended.Status.Signaled() {
		number := int(ended.Status.Signal())
		reply.ExitCode = 128 + number
		if reply.Signal = unix.SignalName(ended.Status.Signal()); reply.Signal == "" {
			reply.Signal = "SIG" + strconv.Itoa(number)
		}
	}
	if ended.interrupted {
		reply.TimedOut = errors.Is(why, context.DeadlineExceeded)
		reply.Aborted = !reply.TimedOut
	}
	if ended.HadInterop {
		reply.Notes = []protocol.Note{{
			Kind:    protocol.NoteWindowsProgramRemain,
			Message: "The command was running a Windows program, which may not have ended with it. Check in Task Manager.",
		}}
	}
	return reply
}
