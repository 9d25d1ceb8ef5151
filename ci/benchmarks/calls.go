package main

import (
	"strings"

	"github.com/gangway-wsl/gangway/harness/client"
	"github.com/gangway-wsl/gangway/harness/rig"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

const (
	smallFile  = "small.txt"
	smallBytes = 4 * kib
	// launchRounds suits work that takes some milliseconds, and quickRounds work that takes far less.
	launchRounds = 200
	quickRounds  = 2000
)

// callExperiments time small calls through the protocol.
func callExperiments() []experiment {
	return []experiment{
		againstBaseline("protocol-stat", 40, statFloor, stat),
		againstBaseline("protocol-read-4k", 40, readFloor, readSmall),
		againstBaseline("protocol-write-4k", 20, writeFloor, writeSmall),
		againstBaseline("protocol-edit", 20, writeFloor, editSmall),
		againstBaseline("protocol-true", 4, trueFloor, func(l *lab, caller *client.Client) variant { return runTrue(l, caller, protocol.WorkspaceWrite) }),
		race("protocol-true-confined", within("the same, unconfined", 1.2), 3*launchRounds, func(l *lab) (ours, theirs variant) {
			caller := l.gangway()
			return runTrue(l, caller, protocol.WorkspaceWrite), runTrue(l, caller, protocol.FullAccess)
		}),
		race("protocol-search-50k", within("rg in the distro", 1.1), 12, search),
	}
}

// againstBaseline gives both bridges the very same calls.
func againstBaseline(name string, times float64, least floor, work func(*lab, *client.Client) variant) experiment {
	return raceOverFloor(name, speedOf("a launch per call", times), launchRounds, least.is, func(l *lab) (ours, theirs, floor variant) {
		l.arrange(printText(smallBytes) + " > " + smallFile)
		return work(l, l.gangway()), work(l, l.baseline()), least.make(l)
	})
}

func stat(l *lab, caller *client.Client) variant {
	return func() {
		info := call(l, caller, protocol.FSStat, at(smallFile)).Info
		expect(l, "whether stat found the file", info != nil && info.Size == smallBytes, true)
	}
}

func readSmall(l *lab, caller *client.Client) variant {
	content := text(smallBytes)
	return func() { expect(l, "the text", call(l, caller, protocol.FSReadText, at(smallFile)).Text, content) }
}

func writeSmall(l *lab, caller *client.Client) variant {
	next := alternatingText()
	return func() {
		result := call(l, caller, protocol.FSWrite, protocol.WriteParams{PathParams: at(smallFile), Text: next()})
		expect(l, "the operation", result.Operation, protocol.Update)
	}
}

// alternatingText gives two small texts in turn, so that no bridge can pass over a write.
func alternatingText() func() *string {
	contents, turn := [2]string{text(smallBytes), strings.ToUpper(text(smallBytes))}, 0
	return func() *string {
		turn++
		return &contents[turn%2]
	}
}

func editSmall(l *lab, caller *client.Client) variant {
	name := strings.TrimSpace(l.script(rig.Script{Text: "cd " + project + "; f=$(mktemp edit-XXXX); { cat " + smallFile + "; echo one; } > $f; echo $f"}))
	from, to := "one", "two"
	return func() {
		call(l, caller, protocol.FSEdit, protocol.EditParams{PathParams: at(name), OldString: from, NewString: to})
		from, to = to, from
	}
}

func runTrue(l *lab, caller *client.Client, mode protocol.Mode) variant {
	params := protocol.RunParams{Scope: scope, Command: "true"}
	params.Mode = mode
	return func() { expectSuccess(l, call(l, caller, protocol.ShellRun, params)) }
}

func expectSuccess(l *lab, result protocol.RunResult) {
	expect(l, "the command's stderr", result.Stderr.Text, "")
	expect(l, "whether the command succeeded", result.ExitCode != nil && *result.ExitCode == 0, true)
}

// search looks for one line in each of 100 folders of 500 files. The rig's own channel runs
// the bare rg, so that no launch is counted against it.
func search(l *lab) (ours, theirs variant) {
	const matches = 100
	l.arrange(`for d in $(seq 100); do mkdir $d; ` + printText(500*kib) + ` | split -a 3 -b 1024 - $d/f; echo needle >> $d/faaa; done`)
	caller := l.gangway()
	ours = func() {
		result := call(l, caller, protocol.SearchGrep, protocol.GrepParams{Scope: scope, Pattern: "needle"})
		expect(l, "the number of matches", len(result.Matches), matches)
	}
	theirs = func() {
		output := l.script(rig.Script{Text: "cd " + project + " && exec rg -n needle ."})
		expect(l, "the number of matches", strings.Count(output, "\n"), matches)
	}
	return ours, theirs
}
