package cli

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/gangway-wsl/gangway/impl/config"
	"github.com/gangway-wsl/gangway/impl/core"
	"github.com/gangway-wsl/gangway/impl/paths"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// briefCommands are those that scripts run one after another, and that should not each build a sandbox.
var briefCommands = []string{"exec", "read", "write", "edit", "ls", "path", "search"}

// open makes the core, and completes the scope that the flags gave.
func (a *app) open(brief bool) error {
	settings, err := config.Load()
	if err != nil {
		return err
	}
	a.usualMode = settings.Mode
	chosen, placed := a.scope.Workspace != "", a.scope.Workspace != "" || a.scope.Distro != ""
	if ref, err := settings.Host().Parse(a.scope.Workspace); err == nil && ref.Anchor == paths.Relative {
		if a.scope.Workspace, err = filepath.Abs(a.scope.Workspace); err != nil {
			return err
		}
	}
	if !chosen && a.scope.Mode == "" {
		settings.Mode = a.unchosenMode(&settings, a.scope.Workspace)
	}
	settings.Brief = brief && cmp.Or(a.scope.Mode, settings.Mode) != protocol.FullAccess
	a.core = core.New(settings)
	a.anyDistro = !placed && a.shareOf(a.scope.Workspace) == ""
	return nil
}

// unchosenMode gives the mode for a workspace that the user has not named. A new terminal starts in
// the profile folder, where a write can make Windows run a program.
func (a *app) unchosenMode(settings *config.Config, workspace string) protocol.Mode {
	if a.scope.Mode != "" {
		return a.scope.Mode
	}
	spelled := func(folder string) string {
		if ref, err := settings.Host().Parse(folder); err == nil && ref.Anchor == paths.Drive {
			folder = string(ref.Letter) + ":/" + strings.ToLower(ref.Rest)
		}
		return filepath.Clean(folder)
	}
	holds := func(folder, inner string) bool {
		rest, err := filepath.Rel(folder, inner)
		return err == nil && filepath.IsLocal(rest)
	}
	if a.usualMode == protocol.WorkspaceWrite && (holds(workspace, settings.ProfileDir) || holds(spelled(workspace), spelled(settings.ProfileDir))) {
		return protocol.ReadOnly
	}
	return a.usualMode
}

func (a *app) file(path string) protocol.PathParams {
	params := protocol.PathParams{Scope: a.scope, Path: path}
	if a.anyDistro {
		params.Distro = a.shareOf(path)
	}
	return params
}

// shareOf names the distro on whose share a path lies, if any. A bad path is the core's to refuse.
func (a *app) shareOf(path string) string {
	ref, _ := a.core.Settings.Host().Parse(path)
	return ref.Distro
}
