package resident

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/impl/config"
	"github.com/gangway-wsl/gangway/impl/launcher"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

const (
	firstBackoff   = 50 * time.Millisecond
	longestBackoff = 2 * time.Second
)

// Resident is one distro's agent, through all its deaths and restarts.
type Resident struct {
	pool       *Pool
	name, user string

	mu        sync.Mutex
	link      *link // the latest, which may have ended
	dialing   *attempt
	backoff   time.Duration
	notBefore time.Time
	unswept   []wire.Target
}

// attempt is one start of the agent, shared by all the calls that wait for it.
type attempt struct {
	done chan struct{}
	link *link
	err  error
}

// Live reports whether the agent is running, and so its distro too.
func (r *Resident) Live() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.link != nil && r.link.Err() == nil
}

// Identity starts the agent if need be, and says who and where it is.
func (r *Resident) Identity(ctx context.Context) (protocol.Identity, error) {
	connected, err := r.connect(ctx)
	if err != nil {
		return protocol.Identity{}, err
	}
	return connected.identity, nil
}

func (r *Resident) connect(ctx context.Context) (*link, error) {
	r.mu.Lock()
	latest := r.link
	if latest != nil && latest.Err() == nil {
		r.mu.Unlock()
		return latest, nil
	}
	if r.dialing == nil {
		r.dialing = &attempt{done: make(chan struct{})}
		go r.rebuild(r.dialing, latest, time.Until(r.notBefore))
	}
	pending := r.dialing
	r.mu.Unlock()
	select {
	case <-pending.done:
		return pending.link, pending.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// rebuild never gives up for good: after a failure it only makes the next attempt wait.
func (r *Resident) rebuild(pending *attempt, previous *link, pause time.Duration) {
	defer close(pending.done)
	time.Sleep(pause)
	// A cold start can take a minute. But a distro that fell silent was running, and is hung if slow.
	patience := config.Duration(r.pool.config.StartTimeoutMs)
	if previous != nil && errors.Is(previous.Err(), wire.ErrSilent) {
		patience = min(patience, config.Duration(r.pool.config.ExecTimeoutMs))
	}
	ctx, cancel := context.WithTimeout(r.pool.closed, patience)
	defer cancel()
	connected, err := r.pool.dial(ctx, r.name, r.user)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("it did not start in %v", patience)
	}
	if err == nil {
		r.pool.catalog.NoteRunning(connected.identity.Distro)
	} else {
		r.pool.catalog.Forget()
		err = r.explain(err, previous != nil)
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	pending.link, pending.err, r.dialing = connected, err, nil
	if err == nil {
		r.link, r.backoff = connected, 0
		return
	}
	r.backoff = min(max(2*r.backoff, firstBackoff), longestBackoff)
	r.notBefore = time.Now().Add(r.backoff)
}

// explain tells a wrong name, or a machine without WSL, from a distro that cannot be reached.
func (r *Resident) explain(err error, servedBefore bool) error {
	if code := protocol.CodeOf(err); code == protocol.WSLUnavailable || code == protocol.DistroUnsupported {
		return err
	}
	if errors.As(err, new(*launcher.ExitError)) && !servedBefore {
		_, listErr := r.pool.catalog.Find(r.pool.closed, r.name)
		if code := protocol.CodeOf(listErr); code == protocol.DistroNotFound || code == protocol.WSLUnavailable {
			return listErr
		}
	}
	return r.unavailable(err)
}

func (r *Resident) unavailable(cause error) error {
	return protocol.Errorf(protocol.AgentUnavailable,
		"the substrate, Gangway's agent inside %s, is unavailable: %v. Nothing was changed. Check that `wsl -d %s` starts, "+
			"then try again: each call starts the agent afresh. %s", r.name, cause, r.name, launcher.HungRemedy)
}
