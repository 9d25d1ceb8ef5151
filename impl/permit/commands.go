package permit

import (
	"github.com/gangway-wsl/gangway/impl/guard"
	"github.com/gangway-wsl/gangway/impl/workspace"
)

// ToRun is the request to run a command in the folder at a place.
func ToRun(place workspace.Place, command string) Request {
	return Request{
		Distro: place.Distro, Mode: place.Scope.Mode, Action: "run this in " + place.Path, Details: command,
		Danger: guard.Reason(command, guard.Surroundings{Home: place.Home, MountRoot: place.MountRoot, Dir: place.Path}),
	}
}
