package dsh

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"
)

const unloadTimeout = 15 * time.Second

// pool hands out instances of DSH, and keeps those that a later scenario may use.
type pool struct {
	profile *Profile
	// shares says that a reloaded plugin is as good as one in a new DSH.
	shares bool

	mu   sync.Mutex
	idle []*Instance
}

// acquire gives a DSH in which the plugin has just loaded, on this machine and with these settings.
func (p *pool) acquire(ctx context.Context, machine Machine, settings object) (*Instance, error) {
	if instance := p.take(machine); instance != nil {
		if instance.load(ctx, machine, settings) == nil {
			return instance, nil
		}
		instance.Close() // Only a failure in a new DSH is surely the plugin's own.
	}
	return p.boot(ctx, machine, settings)
}

func (p *pool) boot(ctx context.Context, machine Machine, settings object) (*Instance, error) {
	instance, err := p.profile.Start(ctx, machine)
	if err != nil || len(settings) == 0 {
		return instance, err
	}
	if _, err := instance.Ask(ctx, "configure", object{"config": settings}, nil); err != nil {
		instance.Close()
		return nil, err
	}
	return instance, nil
}

// leadsTo reports whether a DSH on one machine can move to the next. It serves any worker that makes its machines in the
// same folder, except under Wine, where it has the drives of the prefix that it started in.
func (m *Machine) leadsTo(next Machine) bool {
	return m.machinesDir == next.machinesDir && !slices.ContainsFunc(m.Env, func(variable string) bool {
		return strings.HasPrefix(variable, "WINEPREFIX=") && !slices.Contains(next.Env, variable)
	})
}

// take finds an idle DSH that can see the machine's files.
func (p *pool) take(machine Machine) *Instance {
	p.mu.Lock()
	defer p.mu.Unlock()
	at := slices.IndexFunc(p.idle, func(idle *Instance) bool { return idle.machine.Load().leadsTo(machine) })
	if at < 0 {
		return nil
	}
	instance := p.idle[at]
	p.idle = slices.Delete(p.idle, at, at+1)
	return instance
}

func (p *pool) release(ctx context.Context, instance *Instance, reusable bool) {
	if !reusable || !p.shares || instance.unload(ctx) != nil {
		instance.Close()
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = slices.Insert(p.idle, 0, instance) // The one that was used last has the warmest code.
}

func (p *pool) close() {
	var closing sync.WaitGroup
	for _, instance := range p.idle {
		closing.Go(instance.Close)
	}
	closing.Wait()
}

func (i *Instance) unload(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, unloadTimeout)
	defer cancel()
	_, err := i.Ask(ctx, "unload", nil, nil)
	if err == nil && i.profile.options.Wine {
		err = i.moveHome(i.parkedHome())
	}
	return err
}

func (i *Instance) load(ctx context.Context, machine Machine, settings object) error {
	i.machine.Store(&machine)
	folder := machine.Dir
	env, err := i.environment(machine)
	if err == nil && i.profile.options.Wine {
		folder, err = wineDir, i.settleOnWine(ctx, machine)
	}
	if err == nil {
		_, err = i.Ask(ctx, "load", object{"env": env, "folder": folder, "config": settings}, nil)
	}
	return err
}
