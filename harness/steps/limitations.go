package steps

import (
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/harness/rig"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// A limitation is often something that does not happen, which these steps look out for.
var _ = define(
	waiting(callCheck("the call keeps failing with {word} for {n} ms", func(w *World, code string, ms int) {
		w.throughout(ms, func() {
			w.expectFailure(code)
			w.calls.again()
		})
		w.expectFailure(code)
		w.calls.judged = true
	})),
	callCheck("the call fails, or else {text} exists", func(w *World, name string) {
		if w.firstError() == nil {
			w.expectPresent(name)
		}
	}),
	waiting(step("a wsl.exe stays open for {n} ms", func(w *World, ms int) {
		launches := w.machine.Launches()
		open := slices.IndexFunc(launches, func(launch rig.Launch) bool { return launch.Ended.IsZero() })
		w.throughout(ms, func() {
			if open < 0 || !w.machine.Launches()[open].Ended.IsZero() {
				w.failf("no launch stayed open")
			}
		})
	})),
	waiting(step("the watch stays silent for {n} ms", func(w *World, ms int) { w.throughout(ms, w.expectSilentWatch) })),
	step("the watch stays silent while a second watch sees {n} changes in turn", (*World).outwatch, protocol.WatchRun.Name),
	act("I run {text}, and no part of the answer has {text}", func(w *World, command, text string) {
		raw := protocol.Method[protocol.RunParams, jsontext.Value]{Name: protocol.ShellRun.Name}
		call(w, raw, protocol.RunParams{Scope: w.scope(), Command: command})
		eachResult(w, func(answer jsontext.Value) {
			w.Expect(string(answer)).NotTo(gomega.ContainSubstring(text), "the answer")
		})
	}, protocol.ShellRun.Name),
	step("requests use the console's path from before a restart", func(w *World) {
		before, state := w.consoleURL(), stateOf[routeState](w)
		w.quitBridge()
		state.base = nil
		after := w.consoleURL()
		after.Path = before.Path
		state.base = &after
	}, protocol.WebOpen.Name),
)

func (w *World) expectSilentWatch() {
	w.Expect(w.changes()).To(gomega.BeEmpty(), "the watch's changes")
}

// outwatch uses a watch of another folder as its clock, which slows down with the machine as a timer would not.
func (w *World) outwatch(changes int) {
	const folder = "second-watch"
	state := stateOf[watchState](w)
	first := *state
	w.makeFolder(w.locate(folder))
	w.watch(folder)
	for i := range changes {
		state.seen += len(w.changes())
		w.makeFile(folder+"/"+strconv.Itoa(i), "")
		w.awaitChange("a change in "+folder, func(protocol.Change) bool { return true })
	}
	*state = first
	w.expectSilentWatch()
}
