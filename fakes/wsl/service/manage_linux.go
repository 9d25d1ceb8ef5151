package service

import (
	"context"
	"errors"

	"github.com/gangway-wsl/gangway/fakes/wsl"
	"github.com/gangway-wsl/gangway/fakes/wsl/grammar"
	"github.com/gangway-wsl/gangway/fakes/wsl/prose"
)

// manage carries out any verb but Run.
func (c *client) manage(ctx context.Context, command grammar.Command) error {
	switch command.Verb {
	case grammar.List:
		return c.list(ctx, command.Listing)
	case grammar.Status:
		c.status()
		return nil
	case grammar.Version:
		c.say(prose.Versions.With("2.7.11.0", "6.6.114.1-1", "1.0.73", "1.2.6676", "1.611.1-81528511", "10.0.26100.1-240331-1435.ge-release", "10.0.26100.4061"))
		return nil
	case grammar.Shutdown:
		return c.machine.shutDownWSL(ctx)
	default:
		err := c.alter(ctx, command)
		if err == nil && (command.Verb != grammar.Export || command.File != standardStream) {
			c.say(prose.Done.With())
		}
		return err
	}
}

func (c *client) alter(ctx context.Context, command grammar.Command) error {
	m := c.machine
	d, err := m.find(command.Distro, "")
	switch verb := command.Verb; {
	case verb == grammar.SetDefaultVersion:
		return m.locked(func() { m.defaultVersion = command.Version })
	case verb == grammar.Export:
		return c.export(ctx, command)
	case verb == grammar.Import:
		return c.importDistro(ctx, command)
	case err != nil:
		return err
	case verb == grammar.Terminate:
		return d.terminate(ctx)
	case verb == grammar.Unregister:
		return d.unregister(ctx)
	case verb == grammar.Manage:
		return m.locked(func() { d.user = command.User })
	case verb == grammar.SetVersion:
		return c.convert(ctx, d, command.Version)
	default:
		m.makeDefault(d)
		return nil
	}
}

// list starts nothing, but waits for any start or stop that is under way.
func (c *client) list(ctx context.Context, listing prose.Listing) error {
	m := c.machine
	for _, d := range read(m, &m.distros) {
		_ = d.change(ctx, func() error { return nil }) // One that has gone meanwhile is simply not listed.
	}
	lines, err := listing.Lines(m.statuses(), c.language)
	c.print(lines...)
	return err
}

func (c *client) status() {
	m := c.machine
	if d, err := m.find("", ""); err == nil {
		c.say(prose.DefaultDistro.With(d.name))
	}
	c.say(prose.DefaultVersion.With(read(m, &m.defaultVersion)))
}

func (m *Machine) shutDownWSL(ctx context.Context) error {
	var err error
	for _, d := range read(m, &m.distros) {
		err = errors.Join(err, d.terminate(ctx))
	}
	return errors.Join(err, m.locked(func() { m.config = nil }))
}

func (c *client) convert(ctx context.Context, d *distro, version int) error {
	m := c.machine
	if version == 2 {
		c.say(prose.AboutWSL2.With())
	}
	if read(m, &d.version) == version {
		return prose.SameVersion.Fail("Wsl/Service/WSL_E_VM_MODE_INVALID_STATE")
	}
	return d.occupy(ctx, wsl.Converting, func() error {
		if err := sleep(ctx, read(m, &d.startDelay)); err != nil {
			return err
		}
		return m.locked(func() { d.version = version })
	})
}
