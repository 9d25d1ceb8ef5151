package distro

import (
	"context"
	"slices"
	"strings"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// InstallHint is what to do when there is no distro.
const InstallHint = "No distro is installed. Install one with `wsl --install -d Ubuntu`."

// Find gives the distro of a name, in any letter case.
func (c *Catalog) Find(ctx context.Context, name string) (protocol.Distro, error) {
	distros, err := c.List(ctx)
	if err != nil {
		return protocol.Distro{}, err
	}
	at := slices.IndexFunc(distros, func(d protocol.Distro) bool { return strings.EqualFold(d.Name, name) })
	if at < 0 {
		return protocol.Distro{}, protocol.Errorf(protocol.DistroNotFound, "there is no distro named %q. %s", name, installed(distros))
	}
	return distros[at], nil
}

// Default gives the distro for a call that names none: WSL's default, or if that belongs to a tool,
// the only other one. Among several others there is no right guess.
func (c *Catalog) Default(ctx context.Context) (protocol.Distro, error) {
	distros, err := c.List(ctx)
	if err != nil {
		return protocol.Distro{}, err
	}
	usable := slices.DeleteFunc(slices.Clone(distros), func(d protocol.Distro) bool { return d.Utility })
	if at := slices.IndexFunc(usable, func(d protocol.Distro) bool { return d.Default }); at >= 0 {
		return usable[at], nil
	}
	switch {
	case len(usable) == 1:
		return usable[0], nil
	case len(distros) == 0:
		return protocol.Distro{}, protocol.Errorf(protocol.DistroNotFound, "%s", InstallHint)
	}
	return protocol.Distro{}, protocol.Errorf(protocol.DistroNotFound,
		"no distro was named, and WSL's default is not one for projects. Name one, or choose it with `wsl --set-default NAME`. %s", installed(distros))
}

// RefuseWSL1 is the error for work in a WSL 1 distro.
func RefuseWSL1(name string) error {
	return protocol.Errorf(protocol.DistroUnsupported,
		"%s is a WSL 1 distro, which cannot confine commands. Convert it with `wsl --set-version %s 2`", name, name)
}

func installed(distros []protocol.Distro) string {
	if len(distros) == 0 {
		return InstallHint
	}
	names := make([]string, len(distros))
	for i, d := range distros {
		names[i] = d.Name
	}
	return "Installed: " + strings.Join(names, ", ") + "."
}
