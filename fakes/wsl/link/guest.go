package link

import "github.com/gangway-wsl/gangway/fakes/wsl"

// RoleVariable tells fakewsl-init which part it plays.
const RoleVariable = "FAKEWSL_ROLE"

// BatchVariable is "true" for a host in a container, which inherits nothing, if its owner is in a batch.
const BatchVariable = "FAKEWSL_BATCH"

// The roles, each started by the one before it.
const (
	RoleHost   = "host"
	RoleVM     = "vm"
	RoleDistro = "distro"
	RoleRelay  = "relay"
)

// RoleShare is the server behind \\wsl.localhost, which a relay starts as it would a command.
const RoleShare = "share"

// What a host's folder holds.
const (
	// HostSocket is where the host calls in.
	HostSocket = "host.sock"
	// DisksFolder has a folder for each machine, with one for each distro's root in it.
	DisksFolder = "disks"
	// WindowsFolder has a folder for each machine, with its drives in it.
	WindowsFolder = "windows"
	// DrivePrefix, then the letter, names a drive's folder.
	DrivePrefix = "drive-"
)

// Op names a call through a Door.
type Op string

// The calls that a host takes.
const (
	// OpStartVM takes the machine's name and its door. It answers once the VM and its files are gone.
	OpStartVM Op = "start-vm"
)

// The calls that a VM takes.
const (
	// OpPrepare takes a Disk, fills it if it is new, and answers with its wsl.conf.
	OpPrepare Op = "prepare"
	// OpStartDistro takes the distro's door. It answers once the distro is gone.
	OpStartDistro Op = "start-distro"
	// OpOpenDrive takes a letter, and answers with a detached mount.
	OpOpenDrive Op = "open-drive"
	// OpDriveRules answers whether the drives have Windows' rules. Given true, it restricts them for good.
	OpDriveRules Op = "drive-rules"
	// OpExport and OpImport take a Disk and a pipe for a tar stream.
	OpExport Op = "export"
	OpImport Op = "import"
	// OpDelete takes a Disk.
	OpDelete Op = "delete"
)

// The calls that a distro takes.
const (
	// OpBoot takes a Boot, and answers Booted with init's interop listener.
	OpBoot Op = "boot"
	// OpMount takes a path and a detached mount.
	OpMount Op = "mount"
	// OpSpawn takes a Spawn. It answers with the command's streams, later with its Exit,
	// and hangs up when the last descendant has ended.
	OpSpawn Op = "spawn"
	// OpScript is OpSpawn for the rig's own channel, with no relay. Of a Spawn it takes User, Argv and Env.
	OpScript Op = "script"
	// OpFreeze takes true to suspend every process, or false to resume them.
	OpFreeze Op = "freeze"
	// OpProcesses answers with a list of wsl.Process.
	OpProcesses Op = "processes"
)

// Disk names a distro's root folder.
type Disk struct {
	ID      string
	Flavour wsl.Flavour
}

// Boot describes a distro that is starting.
type Boot struct {
	Disk Disk
	WSL1 bool
	// MountRoot ends with a slash.
	MountRoot  string
	Hostname   string
	ResolvConf bool
}

// Booted says what a started distro can do.
type Booted struct {
	Binfmt bool
}

// Spawn describes a command. Its streams come back as stdin, stdout, stderr, then the pty if it has
// a Terminal, then the listener if it has Interop.
type Spawn struct {
	// User must exist. Without one, the first of DefaultUsers that exists is used.
	User         string
	DefaultUsers []string
	// Dir may start with a tilde.
	Dir string
	// Argv is run directly. Without it, the user's shell runs ShellCommand, or is interactive.
	Argv         []string
	ShellCommand string
	Login        bool
	// Env is in order of rising precedence.
	Env      []string
	Umask    int
	Terminal bool
	Consoles [3]bool
	Interop  bool
}

// Exit is how a command ended: with a code, or else with the raw wait status of a signal.
type Exit struct {
	Status   int
	Signaled bool
}

// The exit codes that the real init uses to report to the launcher, which cannot tell them from a command's.
const (
	ExitNoUser = 67
	ExitNoTTY  = 87
)

// MockMagic starts the file of a mock Windows program. A wsl.WindowsProgram follows, as JSON.
const MockMagic = "MZ"

// InteropRequest asks Windows to start a program. The answer is its exit status, once it has ended.
type InteropRequest struct {
	Path    string
	Args    []string
	Program wsl.WindowsProgram
}
