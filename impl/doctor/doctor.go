// Package doctor checks that a distro has what Gangway needs, and installs what is missing.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gangway-wsl/gangway/agent/clip"
	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/impl/config"
	"github.com/gangway-wsl/gangway/impl/failure"
	"github.com/gangway-wsl/gangway/impl/grants"
	"github.com/gangway-wsl/gangway/impl/launcher"
	"github.com/gangway-wsl/gangway/impl/site"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Service examines distros.
type Service struct {
	Sites    site.Entrance
	Settings *config.Config
	Launcher launcher.Launcher
}

// installTimeout allows for a slow mirror.
const installTimeout = 15 * time.Minute

var tools = []struct{ pkg, program string }{{"bubblewrap", "bwrap"}, {"git", "git"}, {"ripgrep", "rg"}}

// Preflight gives the message that a confined call would fail with, if it would.
func (v Service) Preflight(ctx context.Context, scope protocol.Scope) (_ protocol.PreflightResult, err error) {
	defer failure.OfOtherCalls.Rename(&err)
	s, err := v.Sites.Enter(ctx, scope, "")
	if err != nil {
		return protocol.PreflightResult{}, err
	}
	warning, err := sandboxTrouble(ctx, s)
	return protocol.PreflightResult{Distro: s.Distro, Warning: warning}, err
}

func sandboxTrouble(ctx context.Context, s site.Site) (string, error) {
	policy := s.Policy()
	if policy.Mode == protocol.FullAccess {
		policy.Mode = protocol.WorkspaceWrite
	}
	_, err := ops.Preflight.Call(ctx, s.Agent, policy, wire.None{}, wire.Streams{})
	if protocol.CodeOf(err) == protocol.SandboxUnavailable {
		return err.Error(), nil
	}
	return "", err
}

// Doctor examines the tools that Gangway and its users need in a distro, and can install them.
func (v Service) Doctor(ctx context.Context, params protocol.DoctorParams) (result protocol.DoctorResult, err error) {
	defer failure.OfOtherCalls.Rename(&err)
	s, err := v.Sites.Enter(ctx, params.Scope, "")
	if err != nil {
		return result, err
	}
	if params.ResetCaches {
		if _, err := ops.ResetCaches.Call(ctx, s.Agent, s.Policy(), wire.None{}, wire.Streams{}); err != nil {
			return result, err
		}
	}
	s.Workspace = "" // the tools are the distro's, so a missing workspace must not get in the way
	result, missing, plan, err := v.examine(ctx, s)
	if err != nil || !params.Install || len(missing) == 0 {
		return result, err
	}
	if plan.Script == "" {
		return result, protocol.Errorf(protocol.InstallFailed, "Gangway does not know this distro's package manager: %s", plan.Line)
	}
	limited, cancel := context.WithTimeout(ctx, installTimeout)
	defer cancel()
	_, err = v.Launcher.Run(limited, launcher.Shell(s.Distro, "root", plan.Script)...)
	if exit, failed := errors.AsType[*launcher.ExitError](err); failed {
		return result, protocol.Errorf(protocol.InstallFailed, "installing failed with status %d: %s. To try by hand: %s", exit.Status, exit.Text, plan.Line)
	}
	if err != nil {
		return result, err
	}
	result, _, _, err = v.examine(ctx, s)
	result.Installed = missing
	return result, err
}

func (v Service) examine(ctx context.Context, s site.Site) (result protocol.DoctorResult, missing []string, plan ops.Installation, err error) {
	result.Distro = s.Distro
	trouble, err := sandboxTrouble(ctx, s)
	if err != nil {
		return result, nil, plan, err
	}
	// Masked calls have no stand-in for the sandbox. No rc file runs then, since a command may have written one.
	plain := trouble != "" && v.Settings.MaskWindowsDrive
	if plain {
		s.Mode = protocol.FullAccess
	}
	for _, tool := range tools {
		report, err := v.examineTool(ctx, s, tool.program, plain)
		if err != nil {
			return result, nil, plan, err
		}
		if report.Package = tool.pkg; tool.program == "bwrap" && trouble != "" && report.Status != protocol.ToolMissing {
			report.Status, report.Detail = protocol.ToolFailing, trouble
		}
		if result.Tools = append(result.Tools, report); report.Status == protocol.ToolMissing {
			missing = append(missing, tool.pkg)
		}
	}
	if trouble == "" {
		reach, err := grants.Reach(ctx, s)
		if err != nil {
			return result, nil, plan, err
		}
		if reach.Trouble != "" {
			result.Tools = append(result.Tools, protocol.ToolReport{Package: "nftables", Status: protocol.ToolFailing, Detail: reach.Trouble})
		}
	}
	if len(missing) > 0 {
		plan, err = ops.InstallPlan.Call(ctx, s.Agent, wire.Address{}, missing, wire.Streams{})
		result.InstallLine = plan.Line
	}
	return result, missing, plan, err
}

// examineTool finds a program as a command would. One that is on a drive is not run: it is Windows'.
func (v Service) examineTool(ctx context.Context, s site.Site, program string, plain bool) (protocol.ToolReport, error) {
	ask := func(command string) (string, bool, error) {
		said := &clip.Tail{Limit: 2000}
		request := ops.RunRequest{Command: command, Args: []string{program}, Dir: "/", Plain: plain, Timeout: config.Duration(v.Settings.ExecTimeoutMs)}
		reply, err := ops.Inspect.Call(ctx, s.Agent, s.Policy(), request, wire.Streams{Out: said, Err: said})
		firstLine, _, _ := strings.Cut(strings.TrimSpace(said.String()), "\n")
		return firstLine, reply.ExitCode == 0, err
	}
	place, found, err := ask(`command -v "$1"`)
	if err != nil || !found {
		return protocol.ToolReport{Status: protocol.ToolMissing}, err
	}
	if _, onDrive := s.Paths().OnDrive(place); onDrive {
		return protocol.ToolReport{Status: protocol.ToolMissing, Detail: "only the Windows program " + place + " was found"}, nil
	}
	version, works, err := ask(`"$1" --version`)
	if !works {
		return protocol.ToolReport{Status: protocol.ToolFailing, Detail: fmt.Sprintf("%s is present but failing: %s", place, version)}, err
	}
	return protocol.ToolReport{Status: protocol.ToolOK, Detail: place + ", " + version}, err
}
