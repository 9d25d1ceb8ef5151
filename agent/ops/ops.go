// Package ops lists the operations that the host asks of the agent, and the agent of its residents,
// with their requests and replies.
package ops

import (
	"github.com/gangway-wsl/gangway/agent/wire"
)

// The operations on an agent or a resident as a whole.
var (
	Identify    = wire.Reading[wire.None, Identity]("identify")
	Configure   = wire.Reading[Settings, wire.None]("configure")
	Confine     = wire.Reading[Confinement, wire.None]("confine")
	Preflight   = wire.Reading[wire.None, wire.None]("preflight")
	ResetCaches = wire.Changing[wire.None, wire.None]("reset-caches")
	InstallPlan = wire.Reading[[]string, Installation]("install-plan")
)

// What the agent asks of a resident.
var (
	// Lingers tells whether a process that a finished command started may still be running.
	Lingers = wire.Reading[wire.None, bool]("lingers")
	// Variables gives the login's values of some variables.
	Variables = wire.Reading[[]string, map[string]string]("variables")
)

// The operations on the file at Address.Path.
var (
	Resolve = wire.Reading[wire.None, string]("resolve").Brief()
	// Source gives where the distro has the file that a sandbox shows at the path.
	Source = wire.Reading[wire.None, string]("source")
	Stat   = wire.Reading[StatRequest, StatReply]("stat").Brief()
	List   = wire.Reading[wire.None, Listing]("list")
	Read   = wire.Reading[ReadRequest, ReadReply]("read").Brief()
	Write  = wire.Changing[WriteRequest, Mutation]("write").Brief()
	// Sweep removes the staging file of a mutation whose process died.
	Sweep = wire.Changing[wire.None, wire.None]("sweep")
)

// The operations that start a process.
var (
	Run = wire.Changing[RunRequest, RunReply]("run")
	// Inspect runs a tool that only reads, such as rg. Like any read, it goes on without a sandbox.
	Inspect = wire.Reading[RunRequest, RunReply]("inspect")
)
