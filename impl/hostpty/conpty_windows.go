package hostpty

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"
)

type conPTY struct {
	keys    *os.File
	process *os.Process
	grace   time.Duration
	copied  chan struct{}

	mu      sync.Mutex
	console windows.Handle // 0 once it is closed
}

func start(command *exec.Cmd, spec Spec, output io.Writer) (PTY, error) {
	theirKeys, keys, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirKeys.Close()
	screen, theirScreen, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, keys.Close())
	}
	defer theirScreen.Close()
	p := &conPTY{keys: keys, grace: spec.KillGrace, copied: make(chan struct{})}
	go func() {
		defer close(p.copied)
		defer screen.Close()
		// Closing a console waits until its last output has been read, so this reads to the end.
		if _, err := io.Copy(output, screen); err != nil {
			_, _ = io.Copy(io.Discard, screen)
		}
	}()
	size := windows.Coord{X: int16(spec.Cols), Y: int16(spec.Rows)}
	err = windows.CreatePseudoConsole(size, windows.Handle(theirKeys.Fd()), windows.Handle(theirScreen.Fd()), 0, &p.console)
	if err == nil {
		p.process, err = spawn(command, p.console)
	}
	if err != nil {
		p.closeConsole()
		return nil, errors.Join(err, keys.Close())
	}
	return p, nil
}

var setConsoleCtrlHandler = windows.NewLazySystemDLL("kernel32.dll").NewProc("SetConsoleCtrlHandler")

// spawn starts a program on a pseudoconsole, which os/exec cannot do.
func spawn(command *exec.Cmd, console windows.Handle) (*os.Process, error) {
	// A host that was started in a process group of its own ignores Ctrl-C, and the shell would inherit that.
	_, _, _ = setConsoleCtrlHandler.Call(0, 0)
	attributes, err := windows.NewProcThreadAttributeList(1)
	if err != nil {
		return nil, err
	}
	defer attributes.Delete()
	// This attribute's value is the handle itself, in the place of a pointer.
	value := *(*unsafe.Pointer)(unsafe.Pointer(&console))
	if err := attributes.Update(windows.PROC_THREAD_ATTRIBUTE_PSEUDOCONSOLE, value, unsafe.Sizeof(console)); err != nil {
		return nil, err
	}
	startup := windows.StartupInfoEx{ProcThreadAttributeList: attributes.List()}
	startup.Cb = uint32(unsafe.Sizeof(startup))
	// With this flag and no handles, the program gets the console's streams and not the host's pipes.
	startup.Flags = windows.STARTF_USESTDHANDLES
	program, programErr := windows.UTF16PtrFromString(command.Path)
	line, lineErr := windows.UTF16PtrFromString(windows.ComposeCommandLine(command.Args))
	dir, dirErr := windows.UTF16PtrFromString(command.Dir)
	if err := errors.Join(programErr, lineErr, dirErr); err != nil {
		return nil, err
	}
	environment := utf16.Encode([]rune(strings.Join(command.Environ(), "\x00") + "\x00\x00"))
	var started windows.ProcessInformation
	if err := windows.CreateProcess(program, line, nil, nil, false, windows.EXTENDED_STARTUPINFO_PRESENT|windows.CREATE_UNICODE_ENVIRONMENT,
		&environment[0], dir, &startup.StartupInfo, &started); err != nil {
		return nil, err
	}
	// The open handle keeps the id from being used again until the process has been found.
	process, err := os.FindProcess(int(started.ProcessId))
	return process, errors.Join(err, windows.CloseHandle(started.Thread), windows.CloseHandle(started.Process))
}

func (p *conPTY) Write(keys []byte) (int, error) { return p.keys.Write(keys) }

func (p *conPTY) Resize(rows, cols int) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.console == 0 {
		return os.ErrClosed
	}
	return windows.ResizePseudoConsole(p.console, windows.Coord{X: int16(cols), Y: int16(rows)})
}

// closeConsole ends every program that is attached to it.
func (p *conPTY) closeConsole() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.console != 0 {
		windows.ClosePseudoConsole(p.console)
		p.console = 0
	}
}

func (p *conPTY) End() {
	time.AfterFunc(p.grace, func() { _ = p.process.Kill() })
	go p.closeConsole()
}

func (p *conPTY) Wait() (int, error) {
	defer p.keys.Close()
	state, err := p.process.Wait()
	p.closeConsole()
	<-p.copied
	if err != nil {
		return 0, err
	}
	return state.ExitCode(), nil
}
