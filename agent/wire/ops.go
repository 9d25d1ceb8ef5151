package wire

// Opcode names an operation. Its first character says whether the operation only reads.
type Opcode string

const readsMark, changesMark = "?", "!"

func reading[Q, R any](name Opcode) Op[Q, R]  { return Op[Q, R]{readsMark + name} }
func changing[Q, R any](name Opcode) Op[Q, R] { return Op[Q, R]{changesMark + name} }

// OnlyReads reports whether the operation changes nothing, and so can be abandoned or repeated.
func (code Opcode) OnlyReads() bool { return code != "" && code[:1] == readsMark }

// isBrief reports whether the operation usually takes less time than handing it to another thread.
func (code Opcode) isBrief() bool {
	return code == Stat.Code || code == Resolve.Code || code == Read.Code
}

// The operations on an agent or a resident as a whole.
var (
	Identify    = reading[None, Identity]("identify")
	Configure   = reading[Settings, None]("configure")
	Confine     = reading[Confinement, None]("confine")
	Guard       = reading[Guards, None]("guard")
	Busy        = reading[None, bool]("busy")
	Preflight   = reading[None, None]("preflight")
	InstallPlan = reading[[]string, Installation]("install-plan")
)

// The operations on the file at Target.Path.
var (
	Resolve = reading[None, string]("resolve")
	// Source gives where the distro has the file that a sandbox shows at the path.
	Source    = reading[None, string]("source")
	Stat      = reading[StatRequest, StatReply]("stat")
	List      = reading[None, Listing]("list")
	Read      = reading[ReadRequest, ReadReply]("read")
	ReadLines = reading[LinesRequest, LinesReply]("lines")
	Write     = changing[WriteRequest, Mutation]("write")
	Edit      = changing[EditRequest, Mutation]("edit")
	// Sweep removes the staging file of a mutation whose process died.
	Sweep = changing[None, None]("sweep")
)

// The operations that start a process.
var (
	Run = changing[RunRequest, RunReply]("run")
	// Inspect runs a tool that only reads, such as rg. Like any read, it goes on without a sandbox.
	Inspect = reading[RunRequest, RunReply]("inspect")
)
