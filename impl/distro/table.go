package distro

import (
	"strconv"
	"strings"

	"github.com/gangway-wsl/gangway/impl/launcher"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// ParseTable reads the output of `wsl --list --verbose`. A row is known by its last column, the
// version, so neither the header's words nor a notice above it matter.
func ParseTable(table string) ([]protocol.Distro, error) {
	var distros []protocol.Distro
	for line := range strings.Lines(table) {
		row, isDefault := strings.CutPrefix(line, "*")
		columns := strings.Fields(row)
		if len(columns) < 3 || row[0] != ' ' || !launcher.IsDistroName(columns[0]) {
			continue
		}
		last := len(columns) - 1
		if version, err := strconv.Atoi(columns[last]); err == nil {
			distros = append(distros, protocol.Distro{
				Name: columns[0], State: protocol.DistroState(strings.ToLower(strings.Join(columns[1:last], " "))),
				Version: version, Default: isDefault, Utility: isUtility(columns[0]),
			})
		}
	}
	if distros == nil {
		return nil, &launcher.ExitError{Text: strings.TrimSpace(table)}
	}
	return distros, nil
}

func isUtility(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, "docker-desktop") || strings.HasPrefix(name, "rancher-desktop")
}
