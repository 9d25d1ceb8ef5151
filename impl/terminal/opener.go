// Package terminal opens the user's own terminals, in a distro or on the host, and closes those that
// stay idle. No sandbox confines them.
package terminal

import (
	"cmp"
	"context"
	"crypto/rand"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gangway-wsl/gangway/impl/commands"
	"github.com/gangway-wsl/gangway/impl/config"
	"github.com/gangway-wsl/gangway/impl/hostpty"
	"github.com/gangway-wsl/gangway/impl/site"
	"github.com/gangway-wsl/gangway/impl/workspace"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Opener opens terminals.
type Opener struct {
	Sites      *site.Finder
	Workspaces workspace.Service
	Settings   *config.Config
}

// Shells offers a workspace's shells, its default first. It starts no distro.
func (o Opener) Shells(ctx context.Context, scope protocol.Scope) (protocol.ShellsResult, error) {
	side, _, err := o.route(scope)
	if err != nil {
		return protocol.ShellsResult{}, err
	}
	shells := []protocol.ShellChoice{o.hostChoice()}
	distro, err := o.Sites.DistroOf(ctx, scope)
	if err == nil {
		shells = append(shells, protocol.ShellChoice{Shell: protocol.DistroShell, Title: distro})
	}
	if side == protocol.HostShell { // which needs no WSL
		return protocol.ShellsResult{Shells: shells}, nil
	}
	slices.Reverse(shells)
	return protocol.ShellsResult{Shells: shells}, err
}

// route gives a workspace's default side, and the folder of a host shell.
func (o Opener) route(scope protocol.Scope) (protocol.ShellSide, string, error) {
	folder, own, err := o.Workspaces.HostFolder(scope)
	if own && o.Settings.HostSessions {
		return protocol.HostShell, folder, err
	}
	return protocol.DistroShell, folder, err
}

func (o Opener) hostChoice() protocol.ShellChoice {
	name := filepath.Base(o.Settings.HostShell)
	return protocol.ShellChoice{Shell: protocol.HostShell, Title: strings.TrimSuffix(name, filepath.Ext(name))}
}

// Open starts a shell, and writes what its terminal shows to output. The caller must Attend it.
func (o Opener) Open(ctx context.Context, params protocol.TerminalParams, output io.Writer) (*Terminal, error) {
	params.Rows, params.Cols = cmp.Or(params.Rows, commands.DefaultRows), cmp.Or(params.Cols, commands.DefaultCols)
	side, folder, err := o.route(params.Scope)
	if err != nil {
		return nil, err
	}
	switch cmp.Or(params.Shell, side) {
	case protocol.DistroShell:
		return o.openInDistro(ctx, params, output)
	case protocol.HostShell:
		return o.openOnHost(params, folder, output)
	default:
		return nil, protocol.Errorf(protocol.InvalidParams, "the shell %q is not one of %v", params.Shell, protocol.ShellSides)
	}
}

func (o Opener) openInDistro(ctx context.Context, params protocol.TerminalParams, output io.Writer) (*Terminal, error) {
	name, variables := rand.Text(), map[string]string{}
	maps.Copy(variables, params.Env)
	if o.Settings.TerminalIdleReclaim {
		variables["DSH_TERMINAL_ID"] = name
	}
	params.Mode = protocol.FullAccess
	pty, err := commands.Service{Sites: o.Sites}.OpenPTY(ctx, commands.PTYParams{
		Scope: params.Scope, Env: variables, Rows: params.Rows, Cols: params.Cols, Name: name,
	}, output)
	if err != nil {
		return nil, err
	}
	opened := &Terminal{ShellChoice: protocol.ShellChoice{Shell: protocol.DistroShell, Title: pty.Distro}, Screen: distroScreen{pty}}
	if o.Settings.TerminalIdleReclaim {
		opened.Busy, opened.IdleLimit = pty.Busy, config.Duration(o.Settings.UnattendedTimeoutMs)
	}
	return opened, nil
}

type distroScreen struct{ *commands.PTY }

func (s distroScreen) Wait() (int, error) {
	ran, err := s.PTY.Wait()
	if protocol.CodeOf(err) == protocol.OutcomeUnknown {
		err = protocol.Errorf(protocol.OutcomeUnknown, "the link to %s was lost, and the terminal with it; open another", s.Distro)
	}
	return ran.Status, err
}

func (o Opener) openOnHost(params protocol.TerminalParams, folder string, output io.Writer) (*Terminal, error) {
	_, err := commands.TerminalSize(params.Rows, params.Cols)
	if err = cmp.Or(err, commands.CheckVariables(params.Env)); err != nil {
		return nil, err
	}
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil, protocol.Errorf(protocol.WorkspaceMissing, "there is no folder %s; create it, or open another workspace", folder)
	}
	spec := hostpty.Spec{
		Program: o.Settings.HostShell, Dir: folder, Rows: params.Rows, Cols: params.Cols, KillGrace: config.Duration(o.Settings.KillGraceMs),
	}
	for name, value := range params.Env {
		spec.Env = append(spec.Env, name+"="+value)
	}
	pty, err := hostpty.Start(spec, output)
	if err != nil {
		return nil, protocol.Errorf(protocol.InvalidConfig, "the host's shell cannot be started: %v; name another in the setting hostShell", err)
	}
	return &Terminal{ShellChoice: o.hostChoice(), Screen: pty}, nil
}
