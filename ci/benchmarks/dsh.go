package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/gangway-wsl/gangway/harness/dsh"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

const (
	stockDSH   = "stock DSH on Linux"
	dshEntries = 1000
	dshRounds  = 100
)

// dshExperiments time DSH's own tools in a WSL workspace, through the plugin, against DSH with no bridge in a
// folder of this machine. The times are taken inside DSH.
func dshExperiments() []experiment {
	return []experiment{{"dsh", func(l *lab) []row {
		files := fmt.Sprintf("%s > %s; echo one > edited.txt; mkdir many; cd many; for n in $(seq %d); do echo $n > $n.txt; done",
			printText(smallBytes), smallFile, dshEntries)
		l.arrange(files)
		arrange := exec.CommandContext(l.ctx, "sh", "-ec", files)
		arrange.Dir = l.machine.Dir()
		l.must(arrange.Run())
		ours, theirs := l.startDSH(filepath.Join(l.bin, "dist", "gangway-dsh.tgz"), scope.Workspace), l.startDSH("", l.machine.Dir())

		// A bridge has no goal of its own for the other tools, but should not be felt.
		unfelt := within(stockDSH, 2)
		var rows []row
		for _, work := range []struct {
			name string
			goal goal
			make func(dshSession) sampler
		}{
			{"true", speedOf(stockDSH, 2), fixedCall("bash", `"exitCode":0`, arguments{"command": "true", "description": "Do nothing"})},
			{"list-1000", speedOf(stockDSH, 10), dshSession.list},
			{"read-4k", unfelt, fixedCall("read", `"totalLines":64`, arguments{"file_path": smallFile})},
			{"write-4k", unfelt, dshSession.write},
			{"edit", unfelt, dshSession.edit},
			{"glob", unfelt, fixedCall("glob", "many/999.txt", arguments{"pattern": "99*.txt"})},
			{"grep", unfelt, fixedCall("grep", "many/999.txt", arguments{"pattern": "^999$"})},
		} {
			times := l.medians(dshRounds, work.make(ours), work.make(theirs))
			rows = append(rows, work.goal.row("dsh-"+work.name, "ms", times[0], times[1]))
		}
		return rows
	}}}
}

// dshSession is a conversation in a DSH of its own.
type dshSession struct {
	*lab
	host   *dsh.Host
	folder string
}

func (l *lab) startDSH(plugin, folder string) dshSession {
	profile, err := dsh.NewProfile(l.ctx, dsh.Options{Plugin: plugin, Log: os.Stderr})
	l.must(err)
	l.cleanups = append(l.cleanups, profile.Close)
	host, err := profile.Start(l.ctx, dsh.Machine{Env: l.machine.Env(), Dir: l.machine.Dir()})
	l.must(err)
	l.cleanups = append(l.cleanups, func() error {
		host.Close()
		return nil
	})
	return dshSession{l, host, folder}
}

func (s dshSession) ask(op string, params, result any) float64 {
	took, err := s.host.Ask(s.ctx, op, params, result)
	s.must(err)
	return float64(took) / float64(time.Millisecond)
}

// use calls a tool, whose value must hold some JSON text.
func (s dshSession) use(tool, holds string, given arguments) float64 {
	var outcome dsh.ToolOutcome
	took := s.ask("call", dsh.ToolCall{Session: dsh.Session{Folder: s.folder, Mode: protocol.WorkspaceWrite}, Name: tool, Arguments: given}, &outcome)
	if !strings.Contains(string(outcome.Value), holds) {
		s.must(fmt.Errorf("%s in %s gave no %s: %s", tool, s.folder, holds, outcome.Text))
	}
	return took
}

func fixedCall(tool, holds string, given arguments) func(dshSession) sampler {
	return func(s dshSession) sampler { return func() float64 { return s.use(tool, holds, given) } }
}

// list goes to DSH's file service, since no tool lists a folder.
func (s dshSession) list() sampler {
	return func() float64 {
		var count int
		took := s.ask("countEntries", arguments{"path": s.folder + "/many"}, &count)
		expect(s.lab, "the number of entries", count, dshEntries)
		return took
	}
}

func (s dshSession) write() sampler {
	next := alternatingText()
	return func() float64 {
		return s.use("write", "operation", arguments{"file_path": "written.txt", "content": next()})
	}
}

func (s dshSession) edit() sampler {
	s.use("read", "one", arguments{"file_path": "edited.txt"})
	from, to := "two", "one"
	return func() float64 {
		from, to = to, from
		return s.use("edit", `"after":"`+to, arguments{"file_path": "edited.txt", "old_string": from, "new_string": to})
	}
}
