package protocol

// The methods with which a host application, such as DSH, keeps its sessions in the right distros.
var (
	WorkspacesPlace  = method[PlaceParams, Placement]("workspaces.place")
	WorkspacesReach  = method[ReachParams, Placement]("workspaces.reach")
	WorkspacesLook   = method[LookParams, LookResult]("workspaces.look")
	WorkspacesList   = method[struct{}, ConnectedResult]("workspaces.list")
	WorkspacesForget = method[PlaceParams, ForgetResult]("workspaces.forget")
	ProgramsRun      = method[ProgramParams, RunResult]("programs.run")
	PermissionsAsk   = method[AskParams, AskResult]("permissions.ask")
)

// PlaceParams names a session's folder as the host spells it.
type PlaceParams struct {
	Path string `json:"path"`
}

// Placement says where a folder lies. It is empty for a folder of the host's own.
type Placement struct {
	Distro string `json:"distro,omitzero"`
	Linux  string `json:"linux,omitzero"`
	Share  string `json:"share,omitzero" jsonschema:"the host's path of the distro's root; absent for a folder on a drive"`
}

// ReachParams asks whether a workspace's distro answers.
type ReachParams struct {
	Scope
	RetryMs int64 `json:"retryMs,omitzero" jsonschema:"how long to wait for a distro whose latest start failed"`
}

// LookParams asks at once for what an application would ask about one file in turn.
type LookParams struct {
	PathParams
	Reach bool `json:"reach,omitzero" jsonschema:"begin as workspaces.reach does"`
	Text  bool `json:"text,omitzero"  jsonschema:"add the text of a small file"`
	Bytes bool `json:"bytes,omitzero" jsonschema:"add its bytes, unless the text is asked for"`
}

// LookResult leaves out whatever part failed. That part's own method gives the cause.
type LookResult struct {
	ResolveResult
	Stat  *StatResult `json:"stat,omitzero"`
	Text  *string     `json:"text,omitzero"`
	Bytes []byte      `json:"bytes,omitzero"`
}

// ConnectedResult lists the folders on drives that are WSL workspaces.
type ConnectedResult struct {
	Workspaces []Connected `json:"workspaces"`
}

// Connected is the record of one folder on a drive.
type Connected struct {
	Workspace string `json:"workspace"`
	Distro    string `json:"distro"`
	Problem   string `json:"problem,omitzero" jsonschema:"why a record cannot be read, in which case it names no folder"`
}

// ForgetResult says whether the folder had been connected.
type ForgetResult struct {
	Forgotten bool `json:"forgotten"`
}

// ProgramParams runs in a distro what the host application would have started on the host. Its output
// comes as that of a streamed shell.run does.
type ProgramParams struct {
	Scope
	Argv    []string          `json:"argv"`
	Workdir string            `json:"workdir,omitzero" jsonschema:"by default the workspace"`
	Stdin   string            `json:"stdin,omitzero"`
	Env     map[string]string `json:"env,omitzero"`
	ForHost bool              `json:"forHost,omitzero" jsonschema:"the application itself reads the answer, and opens the paths in it"`
}

// AskParams asks the user for grants, before a call of one of the application's own tools.
type AskParams struct {
	Scope
	Tool          string  `json:"tool"`
	Wanted        []Grant `json:"wanted"`
	Justification string  `json:"justification"`
	Command       string  `json:"command,omitzero" jsonschema:"what the tool would run, if anything"`
	Path          string  `json:"path,omitzero"    jsonschema:"its file or workdir; by default the workspace"`
}

// AskResult is what the call may then have as the grants of its scope.
type AskResult struct {
	Grants []Grant `json:"grants"`
}
