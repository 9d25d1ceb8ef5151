package steps

import (
	"slices"
	"strings"

	"github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/harness/rig"
)

var _ = define(
	step("every launch prints a {proxy|translate} warning", func(w *World, warning string) {
		w.must(w.machine.SetWarnings(rig.Warning(warning)))
	}),
	waiting(step("new launches {hang|work again}", func(w *World, state string) {
		w.must(w.machine.HangLaunchers(state == "hang"))
	})),
	step("{every wsl.exe is killed|the link is cut|the agent is killed}", (*World).breakLink),
	step("the link will be cut after {n} bytes {to|from} the distro", func(w *World, bytes int, way string) {
		w.must(w.machine.CutLinkAfter(w.ctx, rig.Direction(way+"-distro"), int64(bytes)))
	}),

	step("that took no launch", func(w *World) {
		w.Expect(w.recentLaunches()).To(gomega.BeEmpty(), "the runs of wsl.exe")
	}),
	step("that took a new launch", func(w *World) {
		w.Expect(w.recentLaunches()).NotTo(gomega.BeEmpty(), "the runs of wsl.exe")
	}),
	step("no launch had {text} on its command line", func(w *World, secret string) {
		w.Expect(traceOf(w.machine.Launches())).NotTo(gomega.ContainElement(gomega.ContainSubstring(secret)))
	}),
	step("at most {n} wsl.exe stays open", func(w *World, most int) {
		w.soon(func() {
			open := slices.DeleteFunc(w.machine.Launches(), func(l rig.Launch) bool { return !l.Ended.IsZero() })
			if len(open) > most {
				w.failf("%d are open:\n%s", len(open), strings.Join(traceOf(open), "\n"))
			}
		})
	}),
	step("no wsl.exe remains, nor any child of one", (*World).expectNoLaunchers),
)

func (w *World) expectNoLaunchers() {
	w.soon(func() {
		w.Expect(w.machine.LauncherProcesses()).To(gomega.BeZero(), "the launchers and their children")
	})
}

func (w *World) breakLink(how string) {
	switch how {
	case "every wsl.exe is killed":
		w.must(w.machine.KillLaunchers(w.ctx))
	case "the link is cut":
		w.must(w.machine.CutLink(w.ctx))
	default:
		w.killProcesses(w.bridgePIDs())
	}
	w.stopTracing()
}

func (w *World) recentLaunches() []string {
	return traceOf(w.machine.Launches()[w.calls.launchesBefore:])
}

func traceOf(launches []rig.Launch) []string {
	lines := make([]string, len(launches))
	for i, launch := range launches {
		lines[i] = launch.String()
	}
	return lines
}
