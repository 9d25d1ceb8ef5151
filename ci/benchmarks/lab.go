package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gangway-wsl/gangway/harness/client"
	"github.com/gangway-wsl/gangway/harness/rig"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

const (
	kib = 1 << 10
	mib = 1 << 20
	gib = 1 << 30

	project = rig.Home + "/project"
)

// scope is a session in the project, in the default mode, which is confined.
var scope = protocol.Scope{Workspace: `\\wsl.localhost\` + rig.DefaultDistro + strings.ReplaceAll(project, "/", `\`)}

func at(name string) protocol.PathParams { return protocol.PathParams{Scope: scope, Path: name} }

// experiment measures one row, or several that share their work.
type experiment struct {
	name    string
	measure func(*lab) []row
}

// lab is one experiment's machine. Its methods end the experiment on any error, so that
// an experiment reads as its work alone, and a failed call is never timed as a fast one.
type lab struct {
	options
	ctx      context.Context
	machine  rig.Machine
	scratch  string   // a folder of this machine, on the same kind of file system as the project
	slow     []string // the variables that slow the fake down, if any
	cleanups []func() error
}

type abandoned struct{ cause error }

func conduct(ctx context.Context, worker rig.Worker, o options, e experiment) (rows []row, err error) {
	ctx, cancel := context.WithTimeout(ctx, o.timeout)
	defer cancel()
	machine, err := worker.NewMachine(ctx)
	if err != nil {
		return nil, err
	}
	l := &lab{options: o, ctx: ctx, machine: machine, scratch: machine.Dir(), cleanups: []func() error{machine.Close}}
	err = attempt(func() {
		l.script(rig.Script{Text: `mkdir "$1"`, Args: []string{project}})
		rows = e.measure(l)
	})
	for _, cleanup := range slices.Backward(l.cleanups) {
		err = errors.Join(err, cleanup())
	}
	return rows, err
}

// attempt gives the error at which work was abandoned, if it was.
func attempt(work func()) (err error) {
	defer func() {
		ended := recover()
		if failure, ok := ended.(abandoned); ok {
			err = failure.cause
		} else if ended != nil {
			panic(ended)
		}
	}()
	work()
	return nil
}

func (*lab) must(err error) {
	if err != nil {
		panic(abandoned{err})
	}
}

func expect[T comparable](l *lab, what string, got, want T) {
	if got != want {
		l.must(fmt.Errorf("%s is %v, and should be %v", what, got, want))
	}
}

func (l *lab) script(script rig.Script) string {
	result, err := l.machine.Distro("").Run(l.ctx, script)
	l.must(err)
	if result.Status != 0 {
		l.must(fmt.Errorf("`%s` exited %d: %s", script.Text, result.Status, result.Stderr))
	}
	return string(result.Stdout)
}

// arrange runs a script in the project, and lets its writes reach the disk before anything is timed.
func (l *lab) arrange(script string) {
	l.script(rig.Script{Text: "set -e; cd " + project + "; " + script + "; sync -f ."})
}

// line is 64 bytes of the kind of text that is read and written, with a quote and a tab for JSON to escape.
const line = "\tif err := step(\"a line of the usual length\"); err != nil { end\n"

// text is that many bytes of lines.
func text(size int) string { return strings.Repeat(line, size/len(line)) }

// printText is a command that prints text(size).
func printText(size int) string {
	return fmt.Sprintf("yes '%s' | head -c %d", strings.TrimSuffix(line, "\n"), size)
}

// serve starts a bridge and initializes it.
func (l *lab) serve(onNotification func(string, jsontext.Value), program string, args ...string) *client.Client {
	caller, err := client.Start(l.ctx, client.Options{
		Command: append([]string{filepath.Join(l.bin, program)}, args...), Env: l.env(), Dir: l.machine.Dir(),
		Unchecked: true, OnNotification: onNotification,
	})
	l.must(err)
	l.cleanups = append(l.cleanups, caller.Close)
	call(l, caller, protocol.Initialize, protocol.InitializeParams{ProtocolVersion: protocol.Version})
	return caller
}

func (l *lab) gangway() *client.Client { return l.serve(nil, "gangway", "serve") }

func (l *lab) baseline() *client.Client { return l.serve(nil, "baseline", "--sync-folder") }

func call[P, R any](l *lab, caller *client.Client, method protocol.Method[P, R], params P) R {
	began := time.Now()
	result, err := client.Call(l.ctx, caller, method, params)
	if err != nil {
		// The wait tells a hung call from an experiment that merely ran out of time.
		l.must(fmt.Errorf("%w (after %s)", err, time.Since(began).Round(time.Millisecond)))
	}
	return result
}

// cli prepares a gangway command in the project.
func (l *lab) cli(verb string, args ...string) *exec.Cmd {
	args = append([]string{verb, "-d", rig.DefaultDistro, "-w", project}, args...)
	cmd := exec.CommandContext(l.ctx, filepath.Join(l.bin, "gangway"), args...)
	cmd.Env, cmd.Dir = l.env(), l.machine.Dir()
	// One that hangs prints its goroutines, and they go into the error.
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGQUIT) }
	cmd.WaitDelay = 5 * time.Second
	return cmd
}

// env is the environment of the machine's programs.
func (l *lab) env() []string { return slices.Concat(l.machine.Env(), l.slow) }

// launcher prepares `wsl.exe -d Ubuntu -e COMMAND`.
func (l *lab) launcher(command string) *exec.Cmd {
	cmd, err := l.machine.Launcher(l.ctx, "-d "+rig.DefaultDistro+" -e "+command)
	l.must(err)
	cmd.Env = append(cmd.Env, l.slow...)
	return cmd
}

// pipe runs a command with this input, and checks how many bytes it prints unless that is negative.
func (l *lab) pipe(cmd *exec.Cmd, stdin io.Reader, printed int) {
	var stdout byteCounter
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, &stdout, &stderr
	if err := cmd.Run(); err != nil {
		l.must(fmt.Errorf("%s: %w: %s", cmd, err, stderr.Bytes()))
	}
	if printed >= 0 {
		expect(l, "the size of the output", int(stdout), printed)
	}
}

// streams are a running program's stdout and stdin.
type streams struct {
	io.Reader
	io.WriteCloser
}

// stay starts a program in the distro that stays for the whole experiment.
func (l *lab) stay(command string) streams {
	return l.keep(l.launcher(command))
}

// keep starts a program that runs until its stdin is closed, at the experiment's end.
func (l *lab) keep(cmd *exec.Cmd) streams {
	stdin, err := cmd.StdinPipe()
	l.must(err)
	stdout, err := cmd.StdoutPipe()
	l.must(err)
	l.must(cmd.Start())
	l.cleanups = append(l.cleanups, func() error {
		_ = stdin.Close() // Its client may have closed it.
		return cmd.Wait()
	})
	return streams{stdout, stdin}
}

// together has that many goroutines each do their share of the work at once.
func (l *lab) together(callers int, work func(caller int)) {
	failures := make([]error, callers)
	var all sync.WaitGroup
	for caller := range callers {
		all.Go(func() { failures[caller] = attempt(func() { work(caller) }) })
	}
	all.Wait()
	l.must(errors.Join(failures...))
}

type byteCounter int

func (c *byteCounter) Write(data []byte) (int, error) {
	*c += byteCounter(len(data))
	return len(data), nil
}
