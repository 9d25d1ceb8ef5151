package dsh

import (
	"errors"
	"os"
	"regexp"
	"strings"
)

// posesAsWindows says whether the plugin is told that it runs there. driver/windows.ts tells its code.
func (p *Profile) posesAsWindows() bool { return p.Name != "" && p.manifest.Platform != "linux" }

// adaptPatch makes the installed copy of a plugin's patch do here what it does on Windows.
func adaptPatch(file string) error {
	patch, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	// DSH evaluates a patch's expressions, so they are not the plugin's code.
	adapted := strings.ReplaceAll(string(patch), "process.platform", "process.env.CONFORM_PLATFORM")
	if !strings.Contains(adapted, "bash-sandbox") {
		adapted = windowsShellRow.ReplaceAllString(adapted, "${1}bash-sandbox")
	}
	// The file may be a hard link to pnpm's store, or to the author's own.
	return errors.Join(os.Remove(file), os.WriteFile(file, []byte(adapted), 0o644))
}

// windowsShellRow is the row that provides DSH's shell on Windows, which a plugin disables to provide its own.
var windowsShellRow = regexp.MustCompile(`(\bid"?:\s*["']?)pwsh-sandbox\b`)

// windowsOnly finds, in a plugin's error, a need that no Linux machine meets: a Windows program, or the share.
var windowsOnly = regexp.MustCompile(`(?i)spawn(Sync)? (\S*(powershell|pwsh|cmd)|.*\.(exe|cmd|bat)) (ENOENT|EACCES|ENOEXEC)` +
	`|\b(powershell|pwsh|\S+\.exe): (command )?not found|\S+\.(node|dll): invalid ELF header|ENOENT: [^']*'(\\\\|//)wsl[^']*'`)

const lackOfWindows = "a part of Windows that the plugin uses (%s)"

func (b *bridge) noteLack(message string) {
	if need := windowsOnly.FindString(message); need != "" {
		_ = b.lacking(lackOfWindows, need)
	}
}

// excused puts the blame on this machine, where that is why a plugin did not load or showed no tool.
func (b *bridge) excused(err error) error {
	if need := windowsOnly.FindString(err.Error()); need != "" {
		return errors.Join(b.lacking(lackOfWindows, need), err)
	}
	return err
}
