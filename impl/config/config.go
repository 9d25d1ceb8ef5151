// Package config holds Gangway's settings: their defaults, the user's file, and what is valid.
package config

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/gangway-wsl/gangway/impl/paths"
	"github.com/gangway-wsl/gangway/impl/wslconf"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Config is the specification's settings, and Gangway's own.
type Config struct {
	protocol.Config
	Options
}

// Options is the settings that only Gangway has.
type Options struct {
	Launcher string `json:"launcher,omitzero"` // the path of wsl.exe
	AgentDir string `json:"agentDir,omitzero"` // the folder that holds the agent's binaries

	LegacyEncoding string `json:"legacyEncoding,omitzero"` // of the files that are not UTF-8 and have no BOM

	StandbyMs int64 `json:"standbyMs,omitzero"` // how long an agent waits for the next brief run
	// Brief is no setting of the user's. It marks a run that makes a few confined calls, and exits.
	Brief bool `json:"-"`
}

// MaxFileBytes is the largest file that is held in memory, for a whole read or an edit. In base64 it
// still fits in one message.
const MaxFileBytes = 64 << 20

// Defaults gives the settings of a user who has made none.
func Defaults() Config {
	c := Config{Config: protocol.Config{
		ProfileDir: os.Getenv("GANGWAY_PROFILE_DIR"),
		ShareRoots: []string{`\\wsl.localhost`, `\\wsl$`},
		Drives:     map[string]string{},
		HostRg:     "rg",
		Substrate:  "agent", MaxReadBytes: MaxFileBytes, NewFileMode: protocol.NewFileUmask,
		Mode:          protocol.WorkspaceWrite,
		DistroCacheMs: 5_000, ExecTimeoutMs: 15_000, StartTimeoutMs: 120_000, LoginTimeoutMs: 10_000,
		KillGraceMs: 3_000, HeartbeatMs: 5_000, IdleTimeoutMs: 300_000,
		TaskTTLMs: 1_800_000, WatchPollMs: 1_000, PortsRefreshMs: 10_000, MaxEntries: 2_000,
		HostSessions: true, HostShell: "powershell.exe", TerminalIdleReclaim: true, UnattendedTimeoutMs: 7_200_000,
		ViewerMaxBytes: 4 << 20,
	}, Options: Options{StandbyMs: 10_000}}
	if c.ProfileDir == "" {
		c.ProfileDir = profileDir()
	}
	for _, entry := range filepath.SplitList(os.Getenv("GANGWAY_DRIVES")) {
		letter, folder, _ := strings.Cut(entry, "=")
		c.Drives[letter] = folder
	}
	c.Launcher = os.Getenv("GANGWAY_WSL_PATH")
	if program, err := os.Executable(); err == nil {
		c.AgentDir = filepath.Dir(program)
	}
	return c
}

// Folder is where Gangway keeps its files on the host.
func (c *Config) Folder() string { return filepath.Join(c.ProfileDir, ".gangway") }

// Host says where the Windows side lies.
func (c *Config) Host() paths.Host { return paths.Host{ShareRoots: c.ShareRoots, Drives: c.Drives} }

// MountRootBy gives where a distro with this wsl.conf has the drives, unless the setting says otherwise.
func (c *Config) MountRootBy(wslConf string) string {
	if c.MountRoot != "" {
		return path.Clean(c.MountRoot)
	}
	return wslconf.MountRoot(wslConf)
}

// Duration turns a setting in milliseconds into a duration. One too long to represent is a century.
func Duration(milliseconds int64) time.Duration {
	const century = 100 * 365 * 24 * time.Hour
	return time.Duration(min(milliseconds, century.Milliseconds())) * time.Millisecond
}
