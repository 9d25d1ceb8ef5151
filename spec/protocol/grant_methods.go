package protocol

// The methods by which the user looks after grants. A caller must never offer them to a model.
var (
	GrantsList       = method[Scope, GrantsResult]("grants.list")
	GrantsAdd        = method[GrantsAddParams, GrantsChanged]("grants.add")
	GrantsRevoke     = method[GrantsRevokeParams, GrantsChanged]("grants.revoke")
	GrantsWorkspaces = method[GrantsWorkspacesParams, GrantsWorkspacesResult]("grants.workspaces")
)

// WorkspaceName names a workspace as its grants and its activity are filed.
type WorkspaceName struct {
	Distro    string `json:"distro"`
	Workspace string `json:"workspace" jsonschema:"a Linux path; empty for the calls that have no workspace"`
}

// GrantsResult is what a workspace's confined calls may reach.
type GrantsResult struct {
	WorkspaceName
	Grants []StoredGrant `json:"grants"`
	Reach  *Reach        `json:"reach,omitzero" jsonschema:"absent if the distro is stopped, and was not to be started"`
}

// StoredGrant is a grant that outlasts its call.
type StoredGrant struct {
	Grant   Grant    `json:"grant"`
	Lasts   Lifetime `json:"lasts"`
	Session string   `json:"session,omitzero" jsonschema:"the conversation that it lasts for"`
	Since   string   `json:"since"            jsonschema:"an RFC 3339 time"`
}

// Reach is what a workspace has without any grant.
type Reach struct {
	OpenNetwork bool        `json:"openNetwork" jsonschema:"the setting lets commands reach every host"`
	Allowed     []Allowance `json:"allowed"`
	Hidden      []Grant     `json:"hidden"           jsonschema:"for each credential that is hidden, the grant that shows it"`
	Trouble     string      `json:"trouble,omitzero" jsonschema:"why commands have no network at all, and what to do"`
}

// Allowance is a host or a port that needs no grant.
type Allowance struct {
	Grant  Grant  `json:"grant"`
	Source string `json:"source" jsonschema:"registry, git remote, or the file or variable that names it"`
}

// GrantsAddParams grants something for good, or for the scope's conversation.
type GrantsAddParams struct {
	Scope
	Add   []Grant  `json:"add"`
	Lasts Lifetime `json:"lasts,omitzero" jsonschema:"conversation, or by default workspace"`
}

// GrantsRevokeParams takes grants back, whatever their lifetime.
type GrantsRevokeParams struct {
	Scope
	Revoke []Grant `json:"revoke"`
}

// GrantsChanged names the grants that were added or revoked, as they are stored.
type GrantsChanged struct {
	WorkspaceName
	Grants []Grant `json:"grants"`
}

// GrantsWorkspacesParams asks which workspaces have grants or activity.
type GrantsWorkspacesParams struct{}

// GrantsWorkspacesResult lists them, the one that was used last first.
type GrantsWorkspacesResult struct {
	Workspaces []WorkspaceName `json:"workspaces"`
}
