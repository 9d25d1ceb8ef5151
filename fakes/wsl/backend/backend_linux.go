// Package backend starts the hosts that the fake's distros run on: in containers, or in namespaces
// over this machine's /usr. That is all in which the two differ.
package backend

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
)

// The names of the backends.
const (
	Auto      = "auto"
	Container = "container"
	Local     = "local"
)

const (
	launcherProgram = "fakewsl-launcher"
	initProgram     = "fakewsl-init"
)

// Options choose a backend.
type Options struct {
	// Name is Auto (also when empty), Container or Local.
	Name string
	// BinDir holds fakewsl-launcher and fakewsl-init. By default it is the running executable's folder.
	BinDir string
	// Log gets a line before each slow step. It may be nil.
	Log io.Writer
}

// starter starts `fakewsl-init` in the host role, with these arguments: its folder and a Go toolchain to lend.
// The function that it returns waits for that process to end, and says why it did. It may give up when ctx ends.
type starter func(ctx context.Context, init, folder, goRoot string) (wait func() string, err error)

// Backend makes hosts. It is safe for concurrent use.
type Backend struct {
	name, reason string
	binDir       string
	goRoot       string
	keeper       *keeper
	start        starter

	mu    sync.Mutex
	hosts []*Host
	// spare proved that the backend works, and is the first host to be handed out.
	spare *Host
	count int
}

// Open picks a backend and proves it by starting a host. The caller closes it.
func Open(ctx context.Context, options Options) (*Backend, error) {
	name := cmp.Or(options.Name, Auto)
	if name != Auto && name != Container && name != Local {
		return nil, fmt.Errorf("there is no backend %q: use auto, container or local", name)
	}
	binDir, err := findPrograms(options.BinDir)
	if err != nil {
		return nil, err
	}
	b := &Backend{binDir: binDir, goRoot: findGoRoot(ctx)}
	if b.keeper, err = startKeeper(); err != nil {
		return nil, err
	}
	if err := b.choose(ctx, name, cmp.Or(options.Log, io.Discard)); err != nil {
		return nil, errors.Join(cmp.Or(context.Cause(ctx), err), b.Close())
	}
	return b, nil
}

func (b *Backend) choose(ctx context.Context, name string, log io.Writer) error {
	b.reason = "it was asked for"
	if name != Local {
		start, engine, err := openContainers(ctx, b.keeper, log)
		if err == nil {
			b.name, b.start = Container, start
			b.spare, err = b.NewHost(ctx)
		}
		if err == nil {
			b.reason = "using " + engine
		}
		if err == nil || name == Container || ctx.Err() != nil {
			return err
		}
		b.reason = "no containers, as " + err.Error()
	}
	start, err := openLocal()
	if err == nil {
		b.name, b.start = Local, start
		b.spare, err = b.NewHost(ctx)
	}
	return err
}

func findPrograms(binDir string) (string, error) {
	if binDir == "" {
		self, err := os.Executable()
		if err != nil {
			return "", err
		}
		binDir = filepath.Dir(self)
	}
	for _, program := range []string{launcherProgram, initProgram} {
		if _, err := os.Stat(filepath.Join(binDir, program)); err != nil {
			return "", fmt.Errorf("%s is not in %s: run `make build`", program, binDir)
		}
	}
	return filepath.Abs(binDir)
}

// findGoRoot returns "" on a machine without Go, whose distros then have none.
func findGoRoot(ctx context.Context) string {
	output, _ := exec.CommandContext(ctx, "go", "env", "GOROOT").Output()
	return strings.TrimSpace(string(output))
}

// Name is Container or Local.
func (b *Backend) Name() string {
	return b.name
}

// Reason says why it is that one.
func (b *Backend) Reason() string {
	return b.reason
}

// NewHost starts a host.
func (b *Backend) NewHost(ctx context.Context) (*Host, error) {
	b.mu.Lock()
	spare := b.spare
	b.spare = nil
	b.count++
	folder := filepath.Join(b.keeper.folder, strconv.Itoa(b.count))
	b.mu.Unlock()
	if spare != nil {
		return spare, nil
	}
	host, err := b.startHost(ctx, folder)
	if err != nil {
		return nil, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.hosts = append(b.hosts, host)
	return host, nil
}

// Close ends the hosts, and removes all that the backend made but its cached image.
func (b *Backend) Close() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	var closing sync.WaitGroup
	for _, host := range b.hosts {
		closing.Go(host.Close)
	}
	closing.Wait()
	b.hosts = nil
	return b.keeper.close()
}
