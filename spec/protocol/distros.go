package protocol

// The methods of the distros profile.
var (
	DistrosList     = method[DistrosListParams, DistrosListResult]("distros.list")
	DistrosIdentity = method[Scope, Identity]("distros.identity")
	DistrosWarm     = method[Scope, Identity]("distros.warm")
)

// DistrosListParams asks for the installed distros.
type DistrosListParams struct {
	Refresh bool `json:"refresh,omitzero" jsonschema:"bypass the cache"`
}

// DistrosListResult is the installed distros, or the reason that there can be none.
type DistrosListResult struct {
	Supported bool     `json:"supported" jsonschema:"false when there is no usable wsl.exe"`
	Distros   []Distro `json:"distros"`
	Hint      string   `json:"hint,omitzero" jsonschema:"with no distros: the cause and what to do"`
}

// Distro is one installed distribution.
type Distro struct {
	Name    string      `json:"name"`
	State   DistroState `json:"state"`
	Version int         `json:"version" jsonschema:"the WSL version, 1 or 2"`
	Default bool        `json:"default"`
	Utility bool        `json:"utility,omitzero" jsonschema:"it belongs to a tool, and is no place for a project"`
}

// DistroState is the state column of wsl.exe's table, in lower case.
type DistroState string

// The states that callers act on. WSL also has passing ones, such as converting.
const (
	Running DistroState = "running"
	Stopped DistroState = "stopped"
)

// Identity says who and where calls are inside a distro.
type Identity struct {
	Distro    string `json:"distro"`
	User      string `json:"user"`
	Home      string `json:"home"`
	Shell     string `json:"shell"`
	MountRoot string `json:"mountRoot" jsonschema:"the folder that holds the drives, such as /mnt"`
}
