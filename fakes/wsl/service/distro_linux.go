package service

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gangway-wsl/gangway/fakes/wsl"
	"github.com/gangway-wsl/gangway/fakes/wsl/conf"
	"github.com/gangway-wsl/gangway/fakes/wsl/link"
	"github.com/gangway-wsl/gangway/fakes/wsl/prose"
)

// distro is a registered distro. Its state is what wsl.exe reports, and is apart from whether it has an instance:
// a running distro boots when it is first used, and the rig's channel may boot a stopped one.
type distro struct {
	machine        *Machine
	name, id, user string
	location       string
	disk           link.Disk
	// changing is a lock, held during a start or a stop, that a waiter can give up on.
	changing chan struct{}

	state      wsl.State
	version    int
	instance   *instance
	starts     int
	startDelay time.Duration
	// thawed is nil unless the distro is frozen.
	thawed chan struct{}
	// held keeps it from going idle, as an open terminal would.
	held    bool
	clients int
	// idleEpoch changes whenever a pending idle stop must not happen.
	idleEpoch int
}

// defaultUsers are tried in turn: wsl.conf's, the registered one, and root.
func (d *distro) defaultUsers(running *instance) []string {
	return slices.DeleteFunc([]string{running.config.DefaultUser, d.user, "root"}, func(name string) bool { return name == "" })
}

// change runs a start or a stop, one at a time.
func (d *distro) change(ctx context.Context, step func() error) error {
	select {
	case d.changing <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-d.changing }()
	if !slices.Contains(read(d.machine, &d.machine.distros), d) {
		return errNotFound()
	}
	return step()
}

// booted returns the instance, and boots it if there is none. The caller holds changing.
func (d *distro) booted() (*instance, error) {
	m := d.machine
	if running := read(m, &d.instance); running != nil {
		return running, nil
	}
	fresh, err := m.boot(d)
	if err != nil {
		return nil, err
	}
	return fresh, m.locked(func() { d.instance = fresh })
}

// halt ends the instance, if there is one, and leaves the distro in a state. The caller holds changing.
func (d *distro) halt(state wsl.State) {
	m := d.machine
	if running := read(m, &d.instance); running != nil {
		running.stop()
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	d.instance, d.state, d.held = nil, state, false
	d.idleEpoch++
	d.releaseThaw()
}

func (d *distro) releaseThaw() {
	if d.thawed != nil {
		close(d.thawed)
		d.thawed = nil
	}
}

func (d *distro) checkNotBusy() error {
	if state := read(d.machine, &d.state); state != wsl.Running && state != wsl.Stopped {
		return prose.Busy.Fail("Wsl/Service/E_ILLEGAL_STATE_CHANGE")
	}
	return nil
}

// join starts the distro for a launch, which must then leave. A launch that starts something gets its warnings.
func (d *distro) join(ctx context.Context) (running *instance, warnings []prose.Text, err error) {
	m := d.machine
	if thawed := read(m, &d.thawed); thawed != nil {
		if err := await(ctx, thawed); err != nil {
			return nil, nil, err
		}
	}
	err = d.change(ctx, func() error {
		if err := d.checkNotBusy(); err != nil {
			return err
		}
		warnings = m.startVM()
		starting := read(m, &d.state) == wsl.Stopped
		if starting {
			d.halt(wsl.Stopped)
			// The start goes on even if its launcher is killed.
			if err := sleep(m.closing, read(m, &d.startDelay)); err != nil {
				return err
			}
		}
		if running, err = d.booted(); err != nil {
			return err
		}
		return m.locked(func() {
			if starting {
				d.starts++
				warnings = append(warnings, running.config.Warnings...)
			}
			d.state = wsl.Running
			d.clients++
			d.idleEpoch++
		})
	})
	return running, warnings, err
}

func (d *distro) leave() {
	d.machine.mu.Lock()
	defer d.machine.mu.Unlock()
	d.clients--
	d.restartIdleClock()
}

// restartIdleClock is called under the machine's lock.
func (d *distro) restartIdleClock() {
	m := d.machine
	d.idleEpoch++
	timeout, epoch := time.Duration(-1), d.idleEpoch
	if m.idleTimeout != nil {
		timeout = *m.idleTimeout
	} else if m.config != nil {
		timeout = m.config.IdleTimeout
	}
	if d.clients > 0 || d.held || d.state != wsl.Running || timeout < 0 {
		return
	}
	time.AfterFunc(timeout, func() {
		_ = d.change(m.closing, func() error { // It fails only if the distro or the machine has gone.
			if read(m, &d.idleEpoch) == epoch {
				d.halt(wsl.Stopped)
			}
			return nil
		})
	})
}

// startVM reads .wslconfig if WSL was shut down, and returns its warnings then.
func (m *Machine) startVM() []prose.Text {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.config != nil {
		return nil
	}
	file := filepath.Join(m.ProfileDir(), ".wslconfig")
	content, _ := os.ReadFile(file) // It need not exist.
	m.config = new(conf.ParseMachine(m.drivePath(file), content))
	return slices.Clone(m.config.Warnings)
}

// start is the rig's own start, with no delay.
func (d *distro) start(ctx context.Context) error {
	return d.change(ctx, func() error {
		if err := d.checkNotBusy(); err != nil || read(d.machine, &d.state) == wsl.Running {
			return err
		}
		d.halt(wsl.Running)
		_, err := d.booted()
		return errors.Join(err, d.machine.locked(func() { d.held = true }))
	})
}

func (d *distro) terminate(ctx context.Context) error {
	return d.change(ctx, func() error {
		if d.checkNotBusy() == nil {
			d.halt(wsl.Stopped)
		}
		return nil
	})
}

// occupy stops the distro, and keeps it in a busy state while work is done on its disk.
func (d *distro) occupy(ctx context.Context, state wsl.State, work func() error) error {
	err := d.change(ctx, func() error {
		err := d.checkNotBusy()
		if err == nil {
			d.halt(state)
		}
		return err
	})
	if err != nil {
		return err
	}
	return errors.Join(work(), d.machine.locked(func() { d.state = wsl.Stopped }))
}

func (d *distro) unregister(ctx context.Context) error {
	m := d.machine
	return d.change(ctx, func() error {
		if err := d.checkNotBusy(); err != nil {
			return err
		}
		d.halt(wsl.Stopped)
		_, err := m.vm.Call(ctx, link.OpDelete, d.disk, nil)
		return errors.Join(err, m.locked(func() { m.distros = without(m.distros, d) }))
	})
}

func (d *distro) setFrozen(ctx context.Context, frozen bool) error {
	m := d.machine
	return d.change(ctx, func() error {
		if running := read(m, &d.instance); running != nil {
			if _, err := running.door.Call(ctx, link.OpFreeze, frozen, nil); err != nil {
				return err
			}
		}
		return m.locked(func() {
			if !frozen {
				d.releaseThaw()
			} else if d.thawed == nil {
				d.thawed = make(chan struct{})
			}
		})
	})
}

func (d *distro) mountNewDrive(ctx context.Context, letter string) error {
	return d.change(ctx, func() error {
		if running := read(d.machine, &d.instance); running != nil {
			return d.machine.mountDrive(running, letter)
		}
		return nil
	})
}
