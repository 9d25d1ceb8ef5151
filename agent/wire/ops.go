package wire

// Opcode identifies an operation. Host and agent are always of one build, so the numbers may change.
type Opcode uint8

const (
	opIdentify Opcode = iota + 1
	opConfigure
	opConfine
	opBusy
	opPreflight
	opInstallPlan
	opResolve
	opStat
	opList
	opRead
	opReadLines
	opInspect

	firstChange

	opWrite
	opEdit
	opSweep
	opRun
)

// OnlyReads reports whether the operation changes nothing, and so can be abandoned or repeated.
func (code Opcode) OnlyReads() bool { return code < firstChange }

// The operations on an agent or a resident as a whole.
var (
	Identify    = Op[None, Identity]{opIdentify}
	Configure   = Op[Settings, None]{opConfigure}
	Confine     = Op[Confinement, None]{opConfine}
	Busy        = Op[None, bool]{opBusy}
	Preflight   = Op[None, None]{opPreflight}
	InstallPlan = Op[[]string, Installation]{opInstallPlan}
)

// The operations on the file at Target.Path.
var (
	Resolve   = Op[None, string]{opResolve}
	Stat      = Op[StatRequest, StatReply]{opStat}
	List      = Op[None, Listing]{opList}
	Read      = Op[ReadRequest, ReadReply]{opRead}
	ReadLines = Op[LinesRequest, LinesReply]{opReadLines}
	Write     = Op[WriteRequest, Mutation]{opWrite}
	Edit      = Op[EditRequest, Mutation]{opEdit}
	// Sweep removes the staging file of a mutation whose process died.
	Sweep = Op[None, None]{opSweep}
)

// The operations that start a process.
var (
	Run = Op[RunRequest, RunReply]{opRun}
	// Inspect runs a tool that only reads, such as rg. Like any read, it goes on without a sandbox.
	Inspect = Op[RunRequest, RunReply]{opInspect}
)
