package service

import (
	"context"
	"errors"

	"github.com/gangway-wsl/gangway/fakes/wsl"
	"github.com/gangway-wsl/gangway/fakes/wsl/link"
)

// Launches lists every run of wsl.exe so far, oldest first.
func (m *Machine) Launches() []wsl.Launch {
	return snapshot(m, &m.launches)
}

// LauncherProcesses counts the launchers, and the children of launchers, that are alive.
func (m *Machine) LauncherProcesses() int {
	return len(m.clientsThat(func(*client) bool { return true }))
}

// SetWarnings makes every later launch of a command warn on stderr.
func (m *Machine) SetWarnings(warnings ...wsl.Warning) error {
	return m.locked(func() { m.warnings = warnings })
}

// HangLaunchers makes every later wsl.exe start a child and never answer.
func (m *Machine) HangLaunchers(hang bool) error {
	return m.locked(func() { m.hanging = hang })
}

// KillLaunchers kills every running wsl.exe, but not the children of those that hang.
func (m *Machine) KillLaunchers(ctx context.Context) error {
	return awaitGone(ctx, m.killClients(func(c *client) bool { return !c.Helper }))
}

// CutLink makes every running launch exit 1 without a word.
func (m *Machine) CutLink(ctx context.Context) error {
	linked := m.clientsThat(isAttached)
	for _, c := range linked {
		c.recordExit(statusLostLink)
		c.order(link.Order{Exit: new(statusLostLink)})
	}
	return awaitGone(ctx, linked)
}

// CutLinkAfter cuts the link of the first launch, running or later, that carries so many more bytes.
func (m *Machine) CutLinkAfter(ctx context.Context, direction wsl.Direction, bytes int64) error {
	if bytes < 0 {
		return errors.New("a link cannot be cut after a negative number of bytes")
	}
	for _, c := range m.setLimit(link.Limit{Direction: direction, Bytes: bytes}) {
		select {
		case <-c.acknowledged:
		case <-c.gone:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (m *Machine) disarm() {
	m.setLimit(link.Limit{})
}

func (m *Machine) setLimit(limit link.Limit) []*client {
	_ = m.locked(func() { m.limit = limit })
	linked := m.clientsThat(isAttached)
	for _, c := range linked {
		select {
		case <-c.acknowledged: // It is for an earlier limit, which nobody waited for.
		default:
		}
		c.order(link.Order{Limit: &limit})
	}
	return linked
}

// attach gives a command's streams to its launcher, under the limit that is in force.
func (c *client) attach(fds ...int) {
	m := c.machine
	var limit link.Limit
	_ = m.locked(func() { c.attached, limit = true, m.limit })
	if limit.Direction != "" {
		c.order(link.Order{Limit: &limit})
	}
	c.order(link.Order{Attach: true}, fds...)
}

func isAttached(c *client) bool {
	return c.attached
}

func (m *Machine) clientsThat(match func(*client) bool) []*client {
	m.mu.Lock()
	defer m.mu.Unlock()
	var clients []*client
	for c := range m.clients {
		if match(c) {
			clients = append(clients, c)
		}
	}
	return clients
}

func (m *Machine) killClients(match func(*client) bool) []*client {
	clients := m.clientsThat(match)
	for _, c := range clients {
		c.process.Kill()
	}
	return clients
}

func awaitGone(ctx context.Context, clients []*client) error {
	for _, c := range clients {
		if err := await(ctx, c.gone); err != nil {
			return err
		}
	}
	return nil
}
