package ops

import (
	"time"

	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Identity is what the agent knows of its distro and user before any rc file has run.
type Identity struct {
	Distro, User, Home, Shell string
	WSLConf                   []byte
}

// Settings is the part of the host's configuration that the agent acts on.
type Settings struct {
	wire.Timing
	LoginTimeout    time.Duration
	KillGrace       time.Duration
	MountRoot       string
	MaskDrives      bool
	OpenNetwork     bool
	ShowCredentials bool
	Profile         string // the Windows user's folder, if it is on a drive
	WritableRoots   []string
	Protected       []string // folders that stay read-only, even in the workspace
	UmaskNewFiles   bool
	MaxEditBytes    int64
	PortsRefresh    time.Duration
	Standby         time.Duration
}

// Confinement tells a new resident about the sandbox that it finds itself in.
type Confinement struct {
	Settings Settings
	Mode     protocol.Mode
	Zones    []Zone
	Hidden   []string // the folders where WSL's interop sockets would be
	// ForCommand says that its first call will start a process.
	ForCommand bool
}

// Zone is a path of the sandbox, and all that lies under it and in no deeper zone.
type Zone struct {
	Path     string
	Writable bool
}

// Installation says how to install packages in this distro.
type Installation struct {
	Line   string // for a person to type on Windows
	Script string // for sh, as root
}

// StatRequest asks about a file, or with NoFollow about a link itself.
type StatRequest struct {
	_        struct{} `cbor:",toarray"`
	NoFollow bool
}

// StatReply describes a file. Type is empty if there is none.
type StatReply struct {
	_       struct{} `cbor:",toarray"`
	Type    protocol.FileType
	Size    int64
	Version string
}

// ReadRequest asks for a file's content.
type ReadRequest struct {
	_        struct{} `cbor:",toarray"`
	Text     bool     // refuse what is not text, and drop a BOM
	MaxBytes int64    // 0 for any size
}

// ReadReply ends a read. The content is the call's output followed by Rest, so that a small file
// comes in one frame.
type ReadReply struct {
	_       struct{} `cbor:",toarray"`
	Version string
	Rest    []byte
}

// WriteRequest publishes Start followed by the call's input.
type WriteRequest struct {
	_       struct{} `cbor:",toarray"`
	Start   []byte
	Intent  protocol.IntentKind
	Version string
	KeepBOM bool
	Diff    bool
}

// RunRequest runs Command in a shell, with Args as its positional parameters.
type RunRequest struct {
	Command   string
	Args      []string
	Dir       string
	Env       []string
	Typed     bool          // the input comes from a terminal, and should look so
	Timeout   time.Duration // 0 for none
	KeepBytes int           // put this much of each output's end in the reply; with 0, stream it all
	Terminal  *Terminal     `cbor:",omitempty"`
	Echo      bool          `cbor:",omitempty"` // with KeepBytes, stream the output in place of putting it in the reply
	Joined    bool          `cbor:",omitempty"` // stderr is stdout's own pipe, so that the two keep their order
	Plain     bool          `cbor:",omitempty"` // involve no rc file
	Sifting   *Sifting      `cbor:",omitempty"` // the agent adds it for a confined command
}

// Sifting is how a confined command's variables differ from those of the user's terminal.
type Sifting struct {
	Secrets  bool // the secret ones are withheld
	Granted  []string
	SSHAgent string // takes the place of SSH_AUTH_SOCK's value
}

// RunReply says how a command ended.
type RunReply struct {
	ExitCode       int
	Signal         string // if set, ExitCode is 128 plus its number, as a shell would say
	TimedOut       bool
	Aborted        bool
	Stdout, Stderr protocol.Output
	Sandbox        protocol.SandboxFact
	Notes          []protocol.Note
	Withheld       []string `cbor:",omitempty"` // the names of the secret variables that it did not have
	Lingering      bool     `cbor:",omitempty"` // something that it or an earlier command started still runs
}

// MayLinger is Lingering, but also true of a reply that never came.
func (r *RunReply) MayLinger() bool { return r.Lingering || r.Sandbox.Mode == "" }
