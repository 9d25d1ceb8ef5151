package guest

import (
	"errors"
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/fakes/wsl/link"
)

// streams are a command's pipes and pty.
type streams struct {
	// inner are the command's ends of its three pipes.
	inner []int
	// outer are the launcher's ends, and then the pty's master if there is one.
	outer []int
	// tty is the pty's slave, or -1. The relay keeps it open, so that the master does not read as closed.
	tty int
}

func openStreams(terminal bool) (streams, error) {
	s := streams{tty: -1}
	var masters []int
	if terminal {
		// First, so that its number is below those that ForkExec shuffles.
		master, slave, err := openPty()
		if err != nil {
			return s, err
		}
		masters, s.tty = []int{master}, slave
	}
	for stream := range 3 {
		var ends [2]int
		if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
			return s, err
		}
		inner := min(stream, 1)
		s.inner, s.outer = append(s.inner, ends[inner]), append(s.outer, ends[1-inner])
	}
	s.outer = append(s.outer, masters...)
	return s, nil
}

func openPty() (master, slave int, err error) {
	const flags = unix.O_RDWR | unix.O_NOCTTY | unix.O_CLOEXEC
	if master, err = unix.Open("/dev/ptmx", flags, 0); err != nil {
		return 0, 0, err
	}
	number, err := unix.IoctlGetUint32(master, unix.TIOCGPTN)
	err = errors.Join(err,
		unix.IoctlSetPointerInt(master, unix.TIOCSPTLCK, 0),
		unix.IoctlSetWinsize(master, unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80}))
	if err != nil {
		return 0, 0, err
	}
	slave, err = unix.Open("/dev/pts/"+strconv.Itoa(int(number)), flags, 0)
	return master, slave, err
}

// stdio chooses, stream by stream, the pty for a console and a pipe for anything else.
func (s streams) stdio(consoles [3]bool) []uintptr {
	files := make([]uintptr, len(consoles))
	for stream, isConsole := range consoles {
		if files[stream] = uintptr(s.inner[stream]); isConsole {
			files[stream] = uintptr(s.tty)
		}
	}
	return files
}

// giveTo lets the user open /dev/stdout and /dev/tty.
func (s streams) giveTo(user account) {
	for _, fd := range append([]int{s.tty}, s.inner...) {
		_ = unix.Fchown(fd, user.uid, -1)
	}
}

func (s streams) log(place, format string, args ...any) {
	_, _ = link.Stream(s.inner[2]).Write([]byte(logLine("Relay", place, format, args...)))
}
