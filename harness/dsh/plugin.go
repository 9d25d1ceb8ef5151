package dsh

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// The hidden commands of the harness's own program, which Plugin has others start.
const (
	RelayCommand    = "dsh-relay"
	RegistryCommand = "dsh-reg"
)

// Plugin is a plugin as an implementation. The runner starts a relay for each scenario, as it would any
// bridge, and the relay's calls are answered here, where a DSH can outlast it.
type Plugin struct {
	// Command starts a relay.
	Command []string

	profile  *Profile
	listener net.Listener
	bridges  sync.WaitGroup
	toolset  atomic.Pointer[toolset]
	lacks    sync.Map // of string, by a machine's Dir

	mu   sync.Mutex
	idle []*Host
}

// Open installs a plugin, and starts to answer for it. The caller closes it.
func Open(ctx context.Context, options Options) (*Plugin, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(options.Log, "The code of %s is about to run with your own rights. Only its calls to WSL are faked.\n", options.Plugin)
	profile, err := NewProfile(ctx, options)
	if err != nil {
		return nil, err
	}
	socket := filepath.Join(profile.Folder, "relay.sock")
	p := &Plugin{Command: []string{self, RelayCommand, socket}, profile: profile}
	if err = profile.addWindowsPrograms(self); err == nil {
		p.listener, err = net.Listen("unix", socket)
	}
	if err != nil {
		return nil, errors.Join(err, profile.Close())
	}
	p.bridges.Go(func() {
		for {
			relay, err := p.listener.Accept()
			if err != nil {
				return
			}
			p.bridges.Go(func() { p.serve(ctx, relay) })
		}
	})
	return p, nil
}

// Close ends every DSH, and removes the profile.
func (p *Plugin) Close() error {
	err := p.listener.Close()
	p.bridges.Wait()
	var closing sync.WaitGroup
	for _, host := range p.idle {
		closing.Go(host.Close)
	}
	closing.Wait()
	return errors.Join(err, p.profile.Close())
}

// acquire gives a DSH in which the plugin has just loaded, on this machine and with these settings.
func (p *Plugin) acquire(ctx context.Context, machine Machine, settings object, fresh bool) (host *Host, err error) {
	p.mu.Lock()
	if last := len(p.idle) - 1; last >= 0 && !fresh {
		host, p.idle = p.idle[last], p.idle[:last]
	}
	p.mu.Unlock()
	if host != nil {
		_, err = host.Ask(ctx, "load", object{"env": host.environment(machine), "folder": machine.Dir, "config": settings}, nil)
	} else if host, err = p.profile.Start(ctx, machine); err != nil {
		return nil, err
	} else if len(settings) > 0 {
		_, err = host.Ask(ctx, "configure", object{"config": settings}, nil)
	}
	if err != nil {
		host.Close()
		return nil, err
	}
	return host, nil
}

// release keeps a DSH for the next scenario, if the plugin's manifest says that unloading it leaves no trace.
func (p *Plugin) release(ctx context.Context, host *Host, reusable bool) {
	if reusable && p.profile.manifest.Reloads {
		ctx, cancel := context.WithTimeout(ctx, exitGrace)
		defer cancel()
		if _, err := host.Ask(ctx, "unload", nil, nil); err == nil {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.idle = append(p.idle, host)
			return
		}
	}
	host.Close()
}

// Relay passes the protocol between its own streams and the Plugin at a socket, after saying which machine it is on.
func Relay(socket string, in io.Reader, out io.Writer) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	plugin, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: socket})
	if err != nil {
		return err
	}
	defer plugin.Close()
	if err := json.MarshalWrite(plugin, Machine{Env: os.Environ(), Dir: dir}, jsontext.AllowInvalidUTF8(true)); err != nil {
		return err
	}
	go func() {
		_, _ = io.Copy(plugin, in)
		_ = plugin.CloseWrite()
	}()
	_, err = io.Copy(out, plugin)
	return err
}
