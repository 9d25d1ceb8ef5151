package protocol

// The messages of the terminals profile. terminals.open is answered when its terminal has ended, and
// the id of that call names the terminal.
var (
	TerminalsShells   = method[Scope, ShellsResult]("terminals.shells")
	TerminalsOpen     = method[TerminalParams, TerminalResult]("terminals.open")
	TerminalsOpened   = notification[TerminalOpenedParams]("terminals.opened")
	TerminalsOutput   = notification[TerminalOutputParams]("terminals.output")
	TerminalsWrite    = method[TerminalWriteParams, struct{}]("terminals.write")
	TerminalsResize   = method[TerminalResizeParams, struct{}]("terminals.resize")
	TerminalsActivity = method[TerminalRef, ActivityResult]("terminals.activity")
)

// TerminalNotFound is the failure of a call on a terminal that is not open.
const TerminalNotFound Code = "TERMINAL_NOT_FOUND"

// ShellSide says where a terminal's shell runs.
type ShellSide string

// The sides.
const (
	DistroShell ShellSide = "distro"
	HostShell   ShellSide = "host"
)

// ShellSides lists the sides.
var ShellSides = enum(DistroShell, HostShell)

// ShellsResult is the menu of a workspace's shells, with its default first.
type ShellsResult struct {
	Shells []ShellChoice `json:"shells"`
}

// ShellChoice is a shell, and the title of a tab that runs it.
type ShellChoice struct {
	Shell ShellSide `json:"shell"`
	Title string    `json:"title"`
}

// TerminalParams opens a terminal for the user. The scope's mode does not apply to it.
type TerminalParams struct {
	Scope
	Shell ShellSide         `json:"shell,omitzero" jsonschema:"by default the workspace's own"`
	Rows  int               `json:"rows,omitzero"  jsonschema:"24 by default"`
	Cols  int               `json:"cols,omitzero"  jsonschema:"80 by default"`
	Env   map[string]string `json:"env,omitzero"`
}

// TerminalOpenedParams says that the shell runs. It comes before any output.
type TerminalOpenedParams struct {
	ID int64 `json:"id"`
	ShellChoice
}

// TerminalOutputParams is the next piece of what a terminal shows.
type TerminalOutputParams struct {
	ID   int64  `json:"id"`
	Text string `json:"text"`
}

// TerminalResult says how a terminal ended.
type TerminalResult struct {
	Status int            `json:"status" jsonschema:"the shell's exit code, or 128 plus the signal that ended it"`
	Ending TerminalEnding `json:"ending"`
}

// TerminalEnding says who ended a terminal.
type TerminalEnding string

// The endings: by the shell, by the caller, or for being idle.
const (
	TerminalExited    TerminalEnding = "exited"
	TerminalClosed    TerminalEnding = "closed"
	TerminalReclaimed TerminalEnding = "reclaimed"
)

// TerminalEndings lists the endings.
var TerminalEndings = enum(TerminalExited, TerminalClosed, TerminalReclaimed)

// TerminalRef names a terminal.
type TerminalRef struct {
	Terminal int64 `json:"terminal" jsonschema:"the id of the call that opened it"`
}

// TerminalWriteParams types into a terminal.
type TerminalWriteParams struct {
	TerminalRef
	Text string `json:"text"`
}

// TerminalResizeParams gives a terminal a new size.
type TerminalResizeParams struct {
	TerminalRef
	Rows int `json:"rows"`
	Cols int `json:"cols"`
}

// ActivityResult says whether a terminal is at work.
type ActivityResult struct {
	Activity Activity `json:"activity"`
}

// Activity is what a terminal is doing.
type Activity string

// The activities.
const (
	ActivityIdle    Activity = "idle"
	ActivityBusy    Activity = "busy"
	ActivityUnknown Activity = "unknown"
)

// Activities lists the activities.
var Activities = enum(ActivityIdle, ActivityBusy, ActivityUnknown)
