package keeper

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/fxamacker/cbor/v2"
	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/agent/parcel"
	"github.com/gangway-wsl/gangway/agent/wire"
)

// Task is something that a keeper does for the agent, with request Q and reply R.
type Task[Q, R any] struct{ name string }

var tasks = map[string]func(body []byte, files []*os.File) (any, []*os.File, error){}

// Define makes a task. It must be called while packages are initialised, so that the agent and the
// keeper, which are one program, both know it. The files that do is given, and those that it gives,
// are closed in the keeper when it has returned.
func Define[Q, R any](name string, do func(request Q, files []*os.File) (R, []*os.File, error)) Task[Q, R] {
	tasks[name] = func(body []byte, files []*os.File) (any, []*os.File, error) {
		var request Q
		if err := wire.Decode(body, &request); err != nil {
			return nil, nil, err
		}
		return do(request, files)
	}
	return Task[Q, R]{name}
}

// Do has a keeper perform the task. The caller owns the files that come back.
func (t Task[Q, R]) Do(k *Keeper, request Q, files ...*os.File) (reply R, given []*os.File, err error) {
	body, err := cbor.Marshal(request)
	if err != nil {
		return reply, nil, err
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	var answer packet
	if err = send(k.link, packet{Task: t.name, Body: body}, files); err == nil {
		given, err = receive(k.link, &answer)
	}
	switch {
	case err != nil:
		return reply, nil, fmt.Errorf("the keeper did not answer: %w", err)
	case answer.Failure != "":
		closeAll(given)
		return reply, nil, failure{answer.Failure, unix.Errno(answer.Errno)}
	}
	return reply, given, wire.Decode(answer.Body, &reply)
}

// packet is a request or its answer.
type packet struct {
	Task    string
	Body    []byte
	Files   int // how many were sent; a process at its limit gets fewer
	Failure string
	Errno   int
}

// failure is a task's error as the agent gets it.
type failure struct {
	text  string
	errno unix.Errno
}

func (f failure) Error() string { return f.text }
func (f failure) Unwrap() error { return f.errno }

func perform(request packet, files []*os.File) (answer packet, given []*os.File) {
	reply, given, err := tasks[request.Task](request.Body, files)
	if err == nil {
		answer.Body, err = cbor.Marshal(reply)
	}
	if err != nil {
		errno, _ := errors.AsType[unix.Errno](err)
		answer.Failure, answer.Errno = err.Error(), int(errno)
	}
	return answer, given
}

func send(link *os.File, message packet, files []*os.File) error {
	defer runtime.KeepAlive(files)
	fds := make([]int, len(files))
	for i, file := range files {
		// Fd would make a pollable file blocking.
		if raw, err := file.SyscallConn(); err != nil || raw.Control(func(fd uintptr) { fds[i] = int(fd) }) != nil {
			return os.ErrClosed
		}
	}
	message.Files = len(files)
	return parcel.Send(link, message, fds...)
}

func receive(link *os.File, message *packet) (files []*os.File, err error) {
	fds, err := parcel.Receive(link, message)
	for _, fd := range fds {
		files = append(files, os.NewFile(uintptr(fd), "passed"))
	}
	if err == nil && len(files) != message.Files {
		closeAll(files)
		return nil, unix.EMFILE
	}
	return files, err
}
