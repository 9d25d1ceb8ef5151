package protocol

// The methods of the paths profile.
var (
	PathsConvert      = method[PathParams, Location]("paths.convert")
	WorkspacesConnect = method[ConnectParams, Location]("workspaces.connect")
)

// PathParams names a file by an absolute, relative, ~/, drive or share path.
type PathParams struct {
	Scope
	Path string `json:"path"`
}

// ConnectParams asks that a folder of a distro become a workspace.
type ConnectParams struct {
	Distro string `json:"distro,omitzero"`
	Path   string `json:"path"`
}

// Location is one place, as each side spells it.
type Location struct {
	Distro  string `json:"distro"`
	Linux   string `json:"linux"`
	Windows string `json:"windows"`
}
