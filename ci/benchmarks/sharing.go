package main

import (
	"os"
	"os/exec"
	"path/filepath"

	"github.com/gangway-wsl/gangway/reports"
)

// racedWithinTick catches the plugin's fault only if a rewrite falls within one tick of the clock.
const racedWithinTick = "FS-07/df5338"

// sharingDSH judges a plugin that shares no code with Gangway on all that it claims, from its installation to
// the report. The other side takes over a minute, so each runs once.
func sharingDSH(l *lab) []row {
	apart := filepath.Join(l.machine.Dir(), "apart.json")
	l.must(os.WriteFile(apart, []byte(`{"reloads": false}`), 0o644))
	judge := func(name string, more ...string) (run reports.Run, took float64) {
		out, plugin := filepath.Join(l.machine.Dir(), name), filepath.Join(l.bin, "..", "fakes", "plugins", "over-the-share")
		cmd := exec.CommandContext(l.ctx, filepath.Join(l.bin, "gangway-conform"), append([]string{"run", "--target", l.target, "--dsh-plugin", plugin, "--out", out}, more...)...)
		took = timed(func() { _ = cmd.Run() })()
		expect(l, "the exit code for a plugin with faults", cmd.ProcessState.ExitCode(), 1)
		report, err := reports.Load(out)
		l.must(err)
		return reports.Run{Report: report}, took
	}
	shared, ours := judge("shared")
	booted, theirs := judge("booted", "--dsh-manifest", apart)
	for _, differing := range reports.Compare([]reports.Run{booted, shared}).Differences() {
		expect(l, "a scenario whose outcomes differ", differing.Key, racedWithinTick)
	}
	return []row{speedOf("a boot of DSH for each scenario", 5).row("harness-plugin", "s", ours/1000, theirs/1000)}
}
