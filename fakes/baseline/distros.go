package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// listingRow is a row of `wsl.exe -l -v`, which is English in every language.
var listingRow = regexp.MustCompile(`(?m)^([* ]) (\S+) +(\w+) +([12])\r?$`)

type distroCache struct {
	sync.Mutex
	list    protocol.DistrosListResult
	expires time.Time
}

func (b *bridge) listDistros(ctx context.Context, params protocol.DistrosListParams) (protocol.DistrosListResult, error) {
	b.distros.Lock()
	defer b.distros.Unlock()
	if !params.Refresh && time.Now().Before(b.distros.expires) {
		return b.distros.list, nil
	}
	list, err := b.askForDistros(ctx)
	if err == nil {
		b.distros.list, b.distros.expires = list, time.Now().Add(milliseconds(b.config.DistroCacheMs))
	}
	return list, err
}

func (b *bridge) askForDistros(ctx context.Context) (protocol.DistrosListResult, error) {
	ctx, cancel := context.WithTimeout(ctx, milliseconds(b.config.ExecTimeoutMs))
	defer cancel()
	list := protocol.DistrosListResult{Supported: true}
	table, err := wsl(ctx, "-l", "-v", "--all").Output()
	for _, row := range listingRow.FindAllStringSubmatch(string(table), -1) {
		version, _ := strconv.Atoi(row[4])
		list.Distros = append(list.Distros, protocol.Distro{
			Name: row[2], State: protocol.DistroState(strings.ToLower(row[3])), Version: version, Default: row[1] == "*",
		})
	}
	switch {
	case err == nil:
	case errors.Is(ctx.Err(), context.Canceled):
		return list, protocol.Errorf(protocol.Aborted, "the call was cancelled")
	case ctx.Err() != nil:
		return list, protocol.Errorf(protocol.WSLTimeout, "wsl.exe did not list the distros within execTimeoutMs (%d)", b.config.ExecTimeoutMs)
	// With no distros the table is an error too, but the quiet listing is not.
	case wsl(ctx, "-l", "-q", "--all").Run() == nil:
		list.Hint = "No distro is installed. Install one with `wsl --install`."
	default:
		list.Supported, list.Hint = false, fmt.Sprintf("wsl.exe does not work (%v). %s", err, table)
	}
	return list, nil
}

// chooseDistro takes the first of the names that is not empty, then DSH_WSL_DISTRO, then WSL's default.
func (b *bridge) chooseDistro(ctx context.Context, names ...string) (protocol.Distro, error) {
	list, err := b.listDistros(ctx, protocol.DistrosListParams{})
	if err != nil {
		return protocol.Distro{}, err
	}
	if !list.Supported {
		return protocol.Distro{}, protocol.Errorf(protocol.WSLUnavailable, "%s", list.Hint)
	}
	name := cmp.Or(cmp.Or(names...), os.Getenv("DSH_WSL_DISTRO"))
	i := slices.IndexFunc(list.Distros, func(d protocol.Distro) bool { return strings.EqualFold(d.Name, name) || name == "" && d.Default })
	if i < 0 {
		var installed []string
		for _, distro := range list.Distros {
			installed = append(installed, distro.Name)
		}
		return protocol.Distro{}, protocol.Errorf(protocol.DistroNotFound, "there is no distro %q; installed: %s", name, strings.Join(installed, ", "))
	}
	distro := list.Distros[i]
	if distro.Version == 1 {
		return distro, protocol.Errorf(protocol.DistroUnsupported, "%s is a WSL 1 distro; convert it with `wsl --set-version %[1]s 2`", distro.Name)
	}
	return distro, nil
}

func (b *bridge) identity(ctx context.Context, scope protocol.Scope) (protocol.Identity, error) {
	// The state must be fresh, since a launch would start a distro that has stopped meanwhile.
	if _, err := b.listDistros(ctx, protocol.DistrosListParams{Refresh: true}); err != nil {
		return protocol.Identity{}, err
	}
	distro, err := b.chooseDistro(ctx, scope.Distro, b.distroOf(scope.Workspace))
	if err != nil {
		return protocol.Identity{}, err
	}
	if distro.State != protocol.Running {
		return protocol.Identity{}, protocol.Errorf(protocol.DistroStopped, "%s is stopped; start it first", distro.Name)
	}
	return b.askForIdentity(ctx, distro.Name)
}

func (b *bridge) warm(ctx context.Context, scope protocol.Scope) (protocol.Identity, error) {
	distro, err := b.chooseDistro(ctx, scope.Distro, b.distroOf(scope.Workspace))
	if err != nil {
		return protocol.Identity{}, err
	}
	return b.askForIdentity(ctx, distro.Name)
}

// knownIdentity costs a launch only the first time.
func (b *bridge) knownIdentity(ctx context.Context, distro string) (protocol.Identity, error) {
	if known, ok := b.identities.Load(distro); ok {
		return known.(protocol.Identity), nil
	}
	return b.askForIdentity(ctx, distro)
}

// askForIdentity is the one launch that reads no rc file, since one may print, change HOME or exit.
func (b *bridge) askForIdentity(ctx context.Context, distro string) (protocol.Identity, error) {
	const probe = `printf '%s\0' "$(id -un)" "$HOME" "$SHELL" "$(wslpath C:/ 2>/dev/null)"`
	ctx, cancel := context.WithTimeout(ctx, milliseconds(b.config.ExecTimeoutMs))
	defer cancel()
	output, err := wsl(ctx, "-d", distro, "-e", "/bin/sh", "-c", probe).Output()
	if err != nil {
		return protocol.Identity{}, protocol.Errorf(protocol.AgentUnavailable, "cannot reach %s (%v): %s", distro, err, output)
	}
	f := fields(string(output), 5)
	identity := protocol.Identity{Distro: distro, User: f[0], Home: f[1], Shell: f[2], MountRoot: mountRoot(b.config.MountRoot, f[3])}
	b.identities.Store(distro, identity)
	return identity, nil
}
