package protocol

// The messages that open a connection and steer its calls.
var (
	Initialize = method[InitializeParams, InitializeResult]("initialize")
	Cancel     = notification[CancelParams]("cancel")
)

// InitializeParams opens a connection.
type InitializeParams struct {
	ProtocolVersion int            `json:"protocolVersion"`
	Config          Config         `json:"config,omitzero"`
	Options         map[string]any `json:"options,omitzero" jsonschema:"the implementation's own settings"`
}

// InitializeResult says what the implementation is and what it claims.
type InitializeResult struct {
	ProtocolVersion int       `json:"protocolVersion"`
	Name            string    `json:"name"`
	Version         string    `json:"version"`
	Methods         []string  `json:"methods" jsonschema:"the methods served, apart from initialize"`
	Profiles        []Profile `json:"profiles"`
	Limitations     []string  `json:"limitations" jsonschema:"IDs such as LIM-01"`
}

// CancelParams asks that a call be ended early. The call is still answered.
type CancelParams struct {
	ID int64 `json:"id"`
}

// Profile is a group of behaviours that an implementation can claim.
type Profile string

// The profiles.
const (
	ProfileDistros     Profile = "distros"
	ProfilePaths       Profile = "paths"
	ProfileFiles       Profile = "files"
	ProfileCommands    Profile = "commands"
	ProfileSearch      Profile = "search"
	ProfileSandbox     Profile = "sandbox"
	ProfileResident    Profile = "resident"
	ProfileWatch       Profile = "watch"
	ProfilePorts       Profile = "ports"
	ProfilePicker      Profile = "picker"
	ProfileTerminals   Profile = "terminals"
	ProfileTools       Profile = "tools"
	ProfilePermissions Profile = "permissions"
	ProfileAdmin       Profile = "admin"
	ProfileWeb         Profile = "web"
	ProfileViewer      Profile = "viewer"
	ProfilePlugin      Profile = "plugin"
)

// Profiles lists every profile, in the order that reports show them.
var Profiles = enum(ProfileDistros, ProfilePaths, ProfileFiles, ProfileCommands, ProfileSearch,
	ProfileSandbox, ProfileResident, ProfileWatch, ProfilePorts, ProfilePicker, ProfileTerminals,
	ProfileTools, ProfilePermissions, ProfileAdmin, ProfileWeb, ProfileViewer, ProfilePlugin)
