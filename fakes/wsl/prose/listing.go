package prose

import (
	"fmt"
	"slices"

	"github.com/gangway-wsl/gangway/fakes/wsl"
)

// Listing holds the options of `wsl.exe --list`.
type Listing struct {
	All, Running, Quiet, Verbose bool
}

// Lines lists distros, which come with the default first.
func (l Listing) Lines(distros []wsl.DistroStatus, language wsl.Language) ([]string, error) {
	if !l.Verbose {
		distros = slices.DeleteFunc(slices.Clone(distros), l.hides)
	}
	switch {
	case l.Quiet && l.Verbose, l.All && l.Running:
		return nil, Usage.Refuse()
	case len(distros) == 0 && l.Quiet:
		return nil, nil
	case len(distros) == 0 && l.Running && !l.Verbose:
		return nil, noneRunning.Refuse()
	case len(distros) == 0:
		return nil, NoDistros.Refuse()
	case l.Verbose:
		return table(distros), nil
	default:
		return l.names(distros, language), nil
	}
}

func (l Listing) hides(distro wsl.DistroStatus) bool {
	return !l.All && distro.State != wsl.Running && (l.Running || distro.State != wsl.Stopped)
}

func (l Listing) names(distros []wsl.DistroStatus, language wsl.Language) []string {
	var lines []string
	if !l.Quiet {
		lines = append(lines, listHeader.With().In(language))
	}
	for _, distro := range distros {
		line := distro.Name
		if distro.Default && !l.Quiet {
			line = defaultMark.With(line).In(language)
		}
		lines = append(lines, line)
	}
	return lines
}

// table is English in every language.
func table(distros []wsl.DistroStatus) []string {
	const row = "%s %-*s    %-16s%v"
	width := len("NAME")
	for _, distro := range distros {
		width = max(width, len(distro.Name))
	}
	lines := []string{fmt.Sprintf(row, " ", width, "NAME", "STATE", "VERSION")}
	for _, distro := range distros {
		mark := " "
		if distro.Default {
			mark = "*"
		}
		lines = append(lines, fmt.Sprintf(row, mark, width, distro.Name, distro.State, distro.Version))
	}
	return lines
}
