// Package hostpty runs a program of the host on a terminal: ConPTY on Windows, and a PTY on Linux.
package hostpty

import (
	"io"
	"os/exec"
	"path/filepath"
	"time"
)

// Spec says what to run.
type Spec struct {
	Program    string // a path, or a name on PATH
	Dir        string
	Env        []string // over the host's own
	Rows, Cols int
	KillGrace  time.Duration // between the hang-up and the kill
}

// PTY is a running program.
type PTY interface {
	// Write types keys.
	io.Writer
	Resize(rows, cols int) error
	// End hangs the terminal up, as closing a window does.
	End()
	// Wait gives the exit status, once the output has been written. It must be called, and only once.
	Wait() (int, error)
}

// Start runs the program, and writes what its terminal shows to output.
func Start(spec Spec, output io.Writer) (PTY, error) {
	program, err := exec.LookPath(spec.Program)
	if err == nil {
		program, err = filepath.Abs(program)
	}
	if err != nil {
		return nil, err
	}
	command := exec.Command(program)
	command.Dir = spec.Dir
	command.Env = append(command.Environ(), spec.Env...)
	return start(command, spec, output)
}
