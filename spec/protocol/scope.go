package protocol

// Mode says what a call may write.
type Mode string

// The modes.
const (
	ReadOnly       Mode = "read-only"
	WorkspaceWrite Mode = "workspace-write"
	FullAccess     Mode = "danger-full-access"
)

// Modes lists the modes from the narrowest to the widest.
var Modes = enum(ReadOnly, WorkspaceWrite, FullAccess)

// Scope says on whose behalf a call is made. It comes from the session, never from a model.
type Scope struct {
	Workspace string `json:"workspace,omitzero" jsonschema:"the session's folder, as a share, drive or Linux path"`
	Distro    string `json:"distro,omitzero"    jsonschema:"overrides the workspace's distro"`
	Mode      Mode   `json:"mode,omitzero"      jsonschema:"by default the configured mode"`

	Session  string  `json:"session,omitzero"  jsonschema:"the conversation, which has its own tasks and grants"`
	Grants   []Grant `json:"grants,omitzero"   jsonschema:"what the user has granted for this one call"`
	Approver bool    `json:"approver,omitzero" jsonschema:"the caller answers approval.request for this call"`
}

// CanAsk reports whether the caller puts questions to its user during this call.
func (s Scope) CanAsk() bool { return s.Approver }
