package steps

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cucumber/godog"
	"github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/harness/client"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

var _ = define(
	act("I {run|start to run} {text}", func(w *World, verb, command string) {
		w.maybeInBackground(verb, func() { w.run(protocol.RunParams{Command: command}) })
	}, protocol.ShellRun.Name),
	act("I run:", func(w *World, script *godog.DocString) {
		w.run(protocol.RunParams{Command: script.Content})
	}, protocol.ShellRun.Name),
	act("I run {text} in {text}", func(w *World, command, workdir string) {
		w.run(protocol.RunParams{Command: command, Workdir: workdir})
	}, protocol.ShellRun.Name),
	act("I run {text} with the input {text}", func(w *World, command, input string) {
		w.run(protocol.RunParams{Command: command, Stdin: input})
	}, protocol.ShellRun.Name),
	act("I run {text} with {word} set to {text}", func(w *World, command, name, value string) {
		w.run(protocol.RunParams{Command: command, Env: map[string]string{name: value}})
	}, protocol.ShellRun.Name),
	act("I run {text} with a timeout of {n} ms", func(w *World, command string, timeout int) {
		w.run(protocol.RunParams{Command: command, TimeoutMs: int64(timeout)})
	}, protocol.ShellRun.Name),
	act("I run {text} keeping {n} bytes of output", func(w *World, command string, bytes int) {
		w.run(protocol.RunParams{Command: command, MaxOutputBytes: bytes})
	}, protocol.ShellRun.Name),
	act("I start to run {text} with streamed output", func(w *World, command string) {
		w.inBackground(func() { stateOf[outputStream](w).call = w.run(protocol.RunParams{Command: command, Stream: true}) })
	}, protocol.ShellRun.Name),
	step("{n} bridges at once run {text}", (*World).runOnBridges, protocol.ShellRun.Name),
	act("I read the spill file of {stdout|stderr}", func(w *World, stream string) {
		var spill string
		w.eachOutput(stream, func(output protocol.Output, _ string) { spill = output.SpillPath })
		w.Expect(spill).NotTo(gomega.BeEmpty(), "the spill path")
		w.readLines(spill, 0, 0)
	}, protocol.FSReadLines.Name),
	step("every exit code from 0 to 255 comes back as it is", func(w *World) {
		for code := range 256 {
			w.run(protocol.RunParams{Command: "exit " + strconv.Itoa(code)})
			w.expectExit(code)
		}
	}, protocol.ShellRun.Name),

	step("it prints {text}", func(w *World, want string) {
		w.expectExit(0)
		w.expectOutput("stdout", want)
	}),
	step("it soon prints {text}", func(w *World, want string) {
		w.repeatUntil(func() { w.expectOutput("stdout", want) })
	}),
	step("{stdout|stderr} is {text}", (*World).expectOutput),
	step("{stdout|stderr} contains {text}", func(w *World, stream, part string) {
		w.eachOutput(stream, func(output protocol.Output, what string) {
			if w.env.Inexact {
				output.Text += "\n"
			}
			w.Expect(output.Text).To(gomega.ContainSubstring(part), "%s", what)
		})
	}),
	step("{stdout|stderr} is cut to at most {n} bytes, which end in {text}", (*World).expectTail),
	step("the streamed {stdout|stderr} is soon {text}", (*World).expectStreamed),
	step("the exit code is {n}", (*World).expectExit),
	step("the command fails", (*World).expectCommandFailure),
	step("the signal is {word}", func(w *World, want string) {
		eachResult(w, func(ran protocol.RunResult) { w.expectText("the ending", endingOf(ran), "signal "+want) })
	}),
	step("the command {timed out|was aborted}", func(w *World, how string) {
		eachResult(w, func(ran protocol.RunResult) {
			w.Expect(ran.TimedOut).To(gomega.Equal(how == "timed out"), "timedOut, after %s", endingOf(ran))
			w.Expect(ran.Aborted).To(gomega.Equal(how == "was aborted"), "aborted, after %s", endingOf(ran))
		})
	}),
	step("there is a {word} note", func(w *World, kind string) {
		w.Expect(w.noteKinds()).To(gomega.ContainElement(kind), "the kinds of note")
	}),
	step("there is no {word} note", func(w *World, kind string) {
		w.Expect(w.noteKinds()).NotTo(gomega.ContainElement(kind), "the kinds of note")
	}),
)

// outputStream is the latest streamed command, which holds its output.
type outputStream struct {
	call *client.Pending[protocol.RunResult]
}

func (w *World) run(params protocol.RunParams) *client.Pending[protocol.RunResult] {
	params.Scope = w.scope()
	return call(w, protocol.ShellRun, params)
}

func (w *World) runOnBridges(count int, command string) {
	bridges := make([]*client.Client, count)
	for i := range bridges {
		w.bridge.current = nil
		bridges[i] = w.client()
	}
	w.atOnce(count, func(i int) {
		w.bridge.current = bridges[i]
		w.run(protocol.RunParams{Command: command})
	})
}

func (w *World) eachOutput(stream string, check func(output protocol.Output, what string)) {
	eachResult(w, func(ran protocol.RunResult) {
		if stream == string(protocol.Stderr) {
			check(ran.Stderr, stream)
		} else {
			check(ran.Stdout, fmt.Sprintf("stdout (stderr is %q)", ran.Stderr.Text))
		}
	})
}

func (w *World) expectOutput(stream, want string) {
	w.eachOutput(stream, func(output protocol.Output, what string) {
		if !w.env.Inexact || output.Text+"\n" != want {
			w.expectText(what, output.Text, want)
		}
		w.Expect(output.Truncated).To(gomega.BeFalse(), "whether %s is marked as cut", stream)
	})
}

func (w *World) expectTail(stream string, most int, tail string) {
	w.eachOutput(stream, func(output protocol.Output, what string) {
		w.Expect(output.Truncated).To(gomega.BeTrue(), "whether %s is marked as cut", stream)
		w.Expect(len(output.Text)).To(gomega.BeNumerically("<=", most), "the length of %s", stream)
		w.expectText("the end of "+what, output.Text[max(0, len(output.Text)-len(tail)):], tail)
	})
}

func (w *World) expectStreamed(stream, want string) {
	w.soon(func() {
		pieces, err := client.Notifications(stateOf[outputStream](w).call, protocol.ShellOutput)
		w.blame(err)
		var text strings.Builder
		for _, piece := range pieces {
			if string(piece.Stream) == stream {
				text.WriteString(piece.Text)
			}
		}
		w.expectText("the streamed "+stream, text.String(), want)
	})
}

// endingOf says how a command ended, such as "exit 0" or "signal SIGTERM".
func endingOf(ran protocol.RunResult) string {
	var parts []string
	if ran.ExitCode != nil {
		parts = append(parts, "exit "+strconv.Itoa(*ran.ExitCode))
	}
	if ran.Signal != nil {
		parts = append(parts, "signal "+*ran.Signal)
	}
	return strings.Join(parts, " and ")
}

func (w *World) expectExit(code int) {
	eachResult(w, func(ran protocol.RunResult) {
		if want := "exit " + strconv.Itoa(code); endingOf(ran) != want {
			w.wrongEnding(want, ran)
		}
	})
}

func (w *World) wrongEnding(want string, ran protocol.RunResult) {
	got := endingOf(ran)
	if ran.TimedOut {
		got += " (timed out)"
	}
	w.mismatch("how the command ended", want, got+"\n  stdout "+show(ran.Stdout.Text)+"\n  stderr "+show(ran.Stderr.Text))
}

func (w *World) expectCommandFailure() {
	eachResult(w, func(ran protocol.RunResult) {
		if ran.TimedOut || slices.Contains([]string{"exit 0", ""}, endingOf(ran)) {
			w.wrongEnding("a failure of its own", ran)
		}
	})
}

func (w *World) noteKinds() []string {
	var kinds []string
	eachResult(w, func(ran protocol.RunResult) {
		for _, note := range ran.Notes {
			kinds = append(kinds, string(note.Kind))
		}
	})
	return kinds
}
