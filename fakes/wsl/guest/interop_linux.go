package guest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/fakes/wsl/link"
)

const (
	interopFolder   = "/run/WSL"
	interopVariable = "WSL_INTEROP"
)

func interopSocket(pid int) string {
	return interopFolder + "/" + strconv.Itoa(pid) + "_interop"
}

// runInteropClient takes what binfmt passes: the program's path, its argv[0], and its arguments.
// It fails where WSL's own client does, in the same order and words; with no socket that is silently.
func runInteropClient(args []string) int {
	if len(args) == 0 {
		return 1
	}
	content, err := os.ReadFile(args[0])
	description, isProgram := bytes.CutPrefix(content, []byte(link.MockMagic))
	if err == nil && !isProgram {
		err = unix.EINVAL
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %s\n", args[0], strerror(err))
		return 1
	}
	request := link.InteropRequest{Path: args[0], Args: args[min(2, len(args)):]}
	_ = json.Unmarshal(description, &request.Program) // Any other MZ file is a program that does nothing.
	if errno := vsockRefusal(); errno != 0 {
		return failInterop("UtilBindVsockAnyPort:317", "socket", errno)
	}
	socket := findInteropSocket()
	if socket == "" {
		return 1
	}
	windows, err := link.Dial(socket)
	if err != nil {
		return failInterop("UtilConnectUnix:543", "connect", errnoOf(err))
	}
	return runOnWindows(windows, request)
}

func runOnWindows(windows *link.Conn, request link.InteropRequest) int {
	err := windows.Send(request)
	if err == nil {
		_, err = windows.Await(nil)
	}
	if err != nil {
		return failInterop("UtilAcceptVsock:281", "accept4", unix.ETIMEDOUT)
	}
	_, _ = os.Stdout.WriteString(request.Program.Output)
	status := 1
	_, _ = windows.Await(&status)
	return status
}

func failInterop(place, call string, errno unix.Errno) int {
	_, _ = os.Stderr.WriteString(logLine("", place, "%s failed %d", call, errno))
	return 1
}

// vsockRefusal finds out whether a filter denies vsock, without ever making such a socket:
// a filter answers before the kernel can reject the impossible type.
func vsockRefusal() unix.Errno {
	const impossibleType = 15
	if _, err := unix.Socket(unix.AF_VSOCK, impossibleType, 0); !errors.Is(err, unix.EINVAL) {
		return errnoOf(err)
	}
	return 0
}

func findInteropSocket() string {
	named := os.Getenv(interopVariable)
	if exists(named) {
		return named
	}
	for pid := os.Getppid(); pid > 0; pid = readStatus(pid).number("PPid") {
		if exists(interopSocket(pid)) {
			return interopSocket(pid)
		}
	}
	return named
}
