package steps

import (
	_ "embed" // for the rewriter
	"slices"
	"strconv"

	"github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

const (
	ifAbsent    = " if it is absent"
	ifUnchanged = " if it is unchanged"
	guardSlot   = "{|" + ifAbsent + "|" + ifUnchanged + "}"
)

var _ = define(
	act("I {write|start to write} {text} to {text}"+guardSlot, func(w *World, verb, text, name, guard string) {
		w.maybeInBackground(verb, func() { w.write(text, name, guard) })
	}, protocol.FSWrite.Name),
	act("I write the bytes {text} to {text}", func(w *World, bytes, name string) {
		call(w, protocol.FSWrite, protocol.WriteParams{PathParams: w.pathParams(name), Bytes: []byte(bytes)})
	}, protocol.FSWrite.Name),
	step("{n} callers at once write their own number to {text}"+guardSlot, func(w *World, count int, name, guard string) {
		w.atOnce(count, func(i int) { w.write(strconv.Itoa(i), name, guard) })
	}, protocol.FSWrite.Name),
	act("I {replace|start to replace} {|every }{text} with {text} in {text}{| if it is unchanged}",
		func(w *World, verb, every, old, replacement, name, guard string) {
			edit := w.editOf(old, replacement, name)
			edit.ReplaceAll = every != ""
			if guard != "" {
				edit.Version = stateOf[observation](w).version
			}
			w.maybeInBackground(verb, func() { call(w, protocol.FSEdit, edit) })
		}, protocol.FSEdit.Name),
	step("callers at once replace each of {texts} with {text} in {text}",
		func(w *World, olds []string, replacement, name string) {
			w.atOnce(len(olds), func(i int) { call(w, protocol.FSEdit, w.editOf(olds[i], replacement, name)) })
		}, protocol.FSEdit.Name),

	act("I have seen {text}", func(w *World, name string) {
		w.readLines(name, 0, 0)
		w.keepVersion()
	}, protocol.FSReadLines.Name),
	act("I keep that version", (*World).keepVersion),
	step("the version is {the same|different}", func(w *World, relation string) {
		want := gomega.Equal(stateOf[observation](w).version)
		if relation == "different" {
			want = gomega.Not(want)
		}
		w.Expect(w.version()).To(want, "the version")
	}),
	step("{n} times, {text} is rewritten in the clock tick in which I read it, and I write it if it is unchanged",
		(*World).raceWithinTick, protocol.FSReadLines.Name, protocol.FSWrite.Name),

	step("the operation is {create|update}", func(w *World, want string) {
		eachResult(w, func(done protocol.MutationResult) { w.expectText("the operation", string(done.Operation), want) })
	}),
	step("the {before|after} text is {text}", func(w *World, side, want string) {
		w.eachSide(side, func(text *string) {
			if text == nil {
				w.failf("the %s text is null", side)
			}
			w.expectText("the "+side+" text", *text, want)
		})
	}),
	step("there is no {before|after} text", func(w *World, side string) {
		w.eachSide(side, func(text *string) { w.Expect(text).To(gomega.BeNil(), "the %s text", side) })
	}),
	step("the file {text} holds the winner's number", func(w *World, name string) {
		winner := slices.IndexFunc(w.outcomes(), func(answer outcome) bool { return answer.err == nil })
		w.expectContent(name, strconv.Itoa(winner))
	}),
)

// observation is the version that "if it is unchanged" refers to.
type observation struct{ version string }

func (w *World) write(text, name, guard string) {
	params := protocol.WriteParams{PathParams: w.pathParams(name), Text: &text}
	switch guard {
	case ifAbsent:
		params.Intent = protocol.Intent{Kind: protocol.CreateIfAbsent}
	case ifUnchanged:
		params.Intent = protocol.Intent{Kind: protocol.ReplaceIfVersion, Version: stateOf[observation](w).version}
	}
	call(w, protocol.FSWrite, params)
}

func (w *World) editOf(old, replacement, name string) protocol.EditParams {
	return protocol.EditParams{PathParams: w.pathParams(name), OldString: old, NewString: replacement}
}

func (w *World) keepVersion() { stateOf[observation](w).version = w.version() }

// version is the one that the latest read, stat or mutation gave.
func (w *World) version() string {
	var version string
	if _, stat := w.outcomes()[0].result.(protocol.StatResult); stat {
		w.eachInfo(func(info protocol.FileInfo) { version = info.Version })
	} else {
		eachResult(w, func(result any) { version = memberOf(result, "Version") })
	}
	w.Expect(version).NotTo(gomega.BeEmpty(), "the version")
	return version
}

func (w *World) eachSide(side string, check func(*string)) {
	eachResult(w, func(done protocol.MutationResult) {
		check(map[string]*string{"before": done.Before, "after": done.After}[side])
	})
}

//go:embed rewrite_on_read.py
var rewriter string

// raceWithinTick takes several rounds, since in any one the tick may end before the rewrite.
func (w *World) raceWithinTick(rounds int, name string) {
	w.must(w.distro().Require(w.ctx, "python3"))
	w.gather(rounds, func() {
		w.arrange(at(w.locate(name), `printf seen > "$1" && python3 -IS -c "$2" "$1" SEEN`, rewriter))
		w.readLines(name, 0, 0)
		w.keepVersion()
		sawRewrite := false
		eachResult(w, func(page protocol.ReadLinesResult) { sawRewrite = len(page.Lines) == 1 && page.Lines[0].Text == "SEEN" })
		w.soon(func() { w.expectContent(name, "SEEN") })
		// A bridge that opens the file twice may have given the new text, and then nothing is stale yet.
		if sawRewrite {
			w.arrange(at(w.locate(name), `printf anew > "$1"`))
		}
		w.write("mine", name, ifUnchanged)
	})
}
