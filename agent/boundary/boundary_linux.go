// Package boundary is the part of the sandbox that keeps things from leaking: it hides the credentials,
// closes the network, opens what the user has granted, and says in each result what was refused.
package boundary

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gangway-wsl/gangway/agent/allowed"
	"github.com/gangway-wsl/gangway/agent/ledger"
	"github.com/gangway-wsl/gangway/agent/network"
	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/sandbox"
	"github.com/gangway-wsl/gangway/agent/state"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Boundary serves all the workspaces of one agent.
type Boundary struct {
	settings    ops.Settings
	own         state.Folder
	ledgers     *ledger.Shelf
	credentials *credentials

	yards sync.Map // of *yard, by workspace
}

// New makes a boundary. It touches nothing until a confined call comes.
func New(settings ops.Settings, own state.Folder, ledgers *ledger.Shelf) *Boundary {
	return &Boundary{settings: settings, own: own, ledgers: ledgers, credentials: &credentials{settings: settings, own: own.Path}}
}

// Around gives the parts of a sandbox: the boundary's own, with the others in between. The drives are
// prepared before any other part mounts on them, and credentials are hidden on top of it all.
func (b *Boundary) Around(others ...sandbox.Part) []sandbox.Part {
	first := sandbox.Part{
		OwnNetwork: !b.settings.OpenNetwork,
		Open:       func(room *sandbox.Room) (func(), error) { return b.yardOf(room.Workspace).open(room) },
		Prepare:    func(box *sandbox.Box) func() error { return b.yardOf(box.Workspace).admit(box) },
	}
	last := sandbox.Part{
		Enter: func(_ context.Context, box *sandbox.Box, call wire.Call) (func(), error) {
			return nil, b.yardOf(box.Workspace).prepare(box, call)
		},
		Command: func(_ context.Context, box *sandbox.Box, _ *ops.RunRequest) (func(*ops.RunReply), error) {
			return b.yardOf(box.Workspace).attend(box)
		},
		Replaces: func(address wire.Address) bool { return b.credentials.lieIn(address.Workspace) },
	}
	return slices.Concat([]sandbox.Part{first}, others, []sandbox.Part{last})
}

func (b *Boundary) yardOf(workspace string) *yard {
	found, known := b.yards.Load(workspace)
	if !known {
		y := &yard{Boundary: b, ledger: b.ledgers.Of(workspace), workspace: realPath(workspace)}
		y.remotes = allowed.NewRemotes(filepath.Join(b.own.Path, "remotes"), y.workspace)
		if found, known = b.yards.LoadOrStore(workspace, y); !known {
			y.ledger.OnChange(y.followGrants)
		}
	}
	return found.(*yard)
}

// Reach tells what a sandbox allows and hides without any grant.
func (b *Boundary) Reach(box *sandbox.Box) protocol.Reach {
	reach := protocol.Reach{OpenNetwork: b.settings.OpenNetwork, Allowed: []protocol.Allowance{}, Hidden: []protocol.Grant{}}
	y := b.yardOf(box.Workspace)
	v := y.viewOf(box)
	if v == nil {
		return reach
	}
	if v.network != nil {
		reach.Allowed, reach.Trouble = v.rules.List(), v.network.Trouble()
	}
	for _, secret := range b.credentials.current(true).all {
		if !secret.Script {
			reach.Hidden = append(reach.Hidden, secret.grant)
		}
	}
	if !b.settings.ShowCredentials {
		for _, name := range v.rules.SecretVariables() {
			reach.Hidden = append(reach.Hidden, protocol.GrantVariable.Of(name))
		}
	}
	slices.Sort(reach.Hidden)
	reach.Hidden = slices.Compact(reach.Hidden)
	return reach
}

// sifting tells a resident which variables a command is not to have.
func (b *Boundary) sifting(grants *ledger.Ledger) *ops.Sifting {
	return &ops.Sifting{Secrets: !b.settings.ShowCredentials, Granted: grants.Held(protocol.GrantVariable), SSHAgent: network.SSHAgentPath}
}

// within is false for no folder, as of the calls that have no workspace.
func within(folder, path string) bool { return folder != "" && sandbox.Within(folder, path) }

// realPath gives a path with no link in it, or the path itself if it leads nowhere.
func realPath(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil && path != "" {
		return target
	}
	return path
}

func home() string { return os.Getenv("HOME") }
