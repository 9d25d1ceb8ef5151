package procs

import (
	"context"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// filterPatience is the longest that a finished command's call is held up for its filters.
const filterPatience = 3 * time.Second

// awaitFilters waits for the likes of the sort in `exec > >(sort)`, which outlives the shell but
// whose output is the command's. A daemon is not waited for.
func (p *pipes) awaitFilters(ctx context.Context, shim int, shell string) {
	isFilter := func(candidate process) bool {
		// A subshell that has had no turn on the processor does not have its stdin yet.
		starting := candidate.name == shell && (candidate.state == 'R' || candidate.state == 'D')
		return starting || hasEndedPipeAsInput(candidate.pid)
	}
	deadline := time.Now().Add(filterPatience)
	for pause := time.Millisecond; p.held.Load() > 0 && ctx.Err() == nil && time.Now().Before(deadline); pause = min(2*pause, outputGrace) {
		if !slices.ContainsFunc(descendantsOf(shim), isFilter) {
			return
		}
		time.Sleep(pause)
	}
}

// hasEndedPipeAsInput reports whether a process reads a pipe that nobody writes to any more. A shell
// gives its background jobs /dev/null.
func hasEndedPipeAsInput(pid int) bool {
	input := "/proc/" + strconv.Itoa(pid) + "/fd/0"
	var stat unix.Stat_t
	if unix.Stat(input, &stat) != nil || stat.Mode&unix.S_IFMT != unix.S_IFIFO {
		return false
	}
	fd, err := unix.Open(input, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return false
	}
	defer unix.Close(fd)
	state := []unix.PollFd{{Fd: int32(fd)}}
	_, err = unix.Poll(state, 0)
	return err == nil && state[0].Revents&unix.POLLHUP != 0
}
