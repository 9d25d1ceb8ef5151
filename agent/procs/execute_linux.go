package procs

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// job is one program to run.
type job struct {
	order
	wire.Streams
	outSlot, errSlot int
	typed, joined    bool
	// quiet says that what the job leaves running is no reason for the agent to stay up.
	quiet bool
	// sweep says that what the job leaves running ends with it.
	sweep   bool
	started func(family)
}

// family is the process that a job started, and the shim above all that come of it.
type family struct{ first, shim int }

// outcome is how a job ended.
type outcome struct {
	report
	interrupted bool // it was ended because its context was
}

// execute runs a job until its first process exits. If ctx ends first, it ends the whole tree.
func (r *Runner) execute(ctx context.Context, work job) (outcome, error) {
	var plumbing pipes
	defer plumbing.finish()
	err := errors.Join(plumbing.feed(work.In, work.typed), plumbing.collect(work.outSlot, work.Out))
	if work.joined {
		err = errors.Join(err, plumbing.share(work.errSlot, work.outSlot))
	} else {
		err = errors.Join(err, plumbing.collect(work.errSlot, work.Err))
	}
	if err != nil {
		return outcome{}, exhausted(err)
	}
	return r.supervise(ctx, work, &plumbing)
}

// supervise has a shim start a job whose streams are ready, and follows it.
func (r *Runner) supervise(ctx context.Context, work job, plumbing *pipes) (outcome, error) {
	work.Slots = plumbing.slots
	shim, err := r.shims.dispatch(work.order, plumbing.theirs)
	if err != nil {
		return outcome{}, exhausted(err)
	}
	plumbing.handOver()

	spare := context.AfterFunc(ctx, shim.hangUp)
	var news report
	for err == nil && !news.Exited && !news.Empty {
		if _, err = shim.receive(&news); err == nil && news.Shim != 0 && work.started != nil {
			work.started(family{news.Pid, news.Shim})
			work.started = nil
		}
	}
	interrupted := !spare()
	switch {
	case err != nil:
		r.lostTrack.Store(true)
		_ = shim.socket.Close()
		r.shims.flush()
		return r.awaitOrphan(ctx, news.Pid)
	case interrupted || work.sweep && !news.Empty:
		shim.hangUp()
		// The caller is told only once nothing is left, or the shim has given up.
		_ = shim.socket.SetReadDeadline(time.Now().Add(work.KillGrace + 3*time.Second))
		for err == nil && !news.Empty {
			_, err = shim.receive(&news)
		}
		r.lostTrack.CompareAndSwap(false, err != nil)
		_ = shim.socket.Close()
	case news.Empty:
		r.shims.put(shim)
	default:
		if !work.quiet {
			plumbing.awaitFilters(ctx, news.Shim, filepath.Base(work.Path))
		}
		r.linger(shim, work.quiet)
	}
	if news.Errno != 0 {
		return outcome{}, unix.Errno(news.Errno)
	}
	return outcome{news, interrupted}, nil
}

// exhausted is the failure to get a pipe or a process at all.
func exhausted(err error) error {
	return protocol.Errorf(protocol.AgentUnavailable, "the command was not run: %v", err)
}

// linger keeps a shim aside for as long as a daemon lives below it.
func (r *Runner) linger(shim channel, quiet bool) {
	if !quiet {
		r.lingering.Add(1)
	}
	go func() {
		if _, err := shim.receive(&report{}); err != nil {
			r.lostTrack.Store(true)
			_ = shim.socket.Close()
		} else {
			r.shims.put(shim)
		}
		if !quiet {
			r.lingering.Add(-1)
		}
	}()
}

// awaitOrphan follows a command whose shim was killed, as `kill -9 -1` does. Only its process
// group can still be ended.
func (r *Runner) awaitOrphan(ctx context.Context, pid int) (outcome, error) {
	for interrupted := false; pid > 0; time.Sleep(2 * time.Millisecond) {
		status, ended, exists := r.reaper.fate(pid)
		if ended {
			return outcome{report{Status: status}, interrupted}, nil
		}
		if !exists {
			break
		}
		if interrupted = ctx.Err() != nil; interrupted {
			_ = unix.Kill(-pid, unix.SIGKILL)
		}
	}
	return outcome{}, protocol.Errorf(protocol.OutcomeUnknown,
		"the process that watched the command was killed, so it is unknown how the command ended; check before running it again")
}
