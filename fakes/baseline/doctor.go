package main

import (
	"context"
	"slices"
	"strings"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

var packages = []string{"bubblewrap", "git", "ripgrep"}

// installArguments are those of wsl.exe, for the apt family alone.
func installArguments(distro string) []string {
	return append([]string{"-d", distro, "-u", "root", "--", "apt-get", "install", "-y"}, packages...)
}

func installLine(distro string) string {
	return "wsl.exe " + strings.Join(installArguments(distro), " ")
}

func (b *bridge) missingPackages(ctx context.Context, distro string) ([]string, error) {
	output, err := b.launch(ctx, distro, script{files: []string{"missing"}, broken: protocol.AgentUnavailable})
	return strings.Fields(output), err
}

// doctor installs only when bubblewrap is missing, which is LIM-08.
func (b *bridge) doctor(ctx context.Context, params protocol.DoctorParams) (protocol.DoctorResult, error) {
	s, _, err := b.locate(ctx, params.Scope, ".")
	if err != nil {
		return protocol.DoctorResult{}, err
	}
	missing, err := b.missingPackages(ctx, s.Distro)
	if params.Install && slices.Contains(missing, "bubblewrap") {
		if output, err := wsl(ctx, installArguments(s.Distro)...).CombinedOutput(); err != nil {
			return protocol.DoctorResult{}, protocol.Errorf(protocol.InstallFailed, "%s (%v)", output, err)
		}
		missing, err = b.missingPackages(ctx, s.Distro)
	}
	result := protocol.DoctorResult{Distro: s.Distro}
	for _, name := range packages {
		report := protocol.ToolReport{Package: name, Status: protocol.ToolOK}
		if slices.Contains(missing, name) {
			report.Status, result.InstallLine = protocol.ToolMissing, installLine(s.Distro)
		}
		result.Tools = append(result.Tools, report)
	}
	return result, err
}
