package main

import (
	"context"
	"slices"
	"strings"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// A command has one /tmp and a write another, which is LIM-11.
var (
	freshTmp = []string{"--tmpfs", "/tmp"}
	realTmp  = []string{"--bind", "/tmp", "/tmp"}
)

// confine gives the bwrap command line for a site, or none. It leaves the interop socket in reach, which is LIM-13.
func (b *bridge) confine(ctx context.Context, s site, tmp []string) ([]string, error) {
	if !b.has("sandbox") || s.mode == protocol.FullAccess {
		return nil, nil
	}
	missing, err := b.missingPackages(ctx, s.Distro)
	if err != nil {
		return nil, err
	}
	if slices.Contains(missing, "bubblewrap") {
		return nil, protocol.Errorf(protocol.SandboxUnavailable, "bubblewrap is missing; run %s", installLine(s.Distro))
	}
	words := []string{"bwrap", "--ro-bind", "/", "/", "--dev", "/dev"}
	if b.config.MaskWindowsDrive {
		words = append(words, "--tmpfs", s.MountRoot)
	}
	if s.mode == protocol.WorkspaceWrite {
		words = append(words, tmp...)
		if s.workspace != "" {
			words = append(words, "--bind", s.workspace, s.workspace)
		}
	}
	return words, nil
}

func (b *bridge) sandboxFact(s site, stderr string) *protocol.SandboxFact {
	if !b.has("sandbox") {
		return nil
	}
	fact := &protocol.SandboxFact{Mode: s.mode, WindowsDrive: protocol.DriveVisible}
	if s.mode != protocol.FullAccess {
		fact.Enforcement, fact.Denied = protocol.EnforcementPartial, strings.Contains(stderr, "Read-only file system")
		if b.config.MaskWindowsDrive {
			fact.WindowsDrive = protocol.DriveMasked
		}
	}
	return fact
}
