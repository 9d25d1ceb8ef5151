package main

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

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
		files := fmt.Sprintf("%s > %s; echo %s | base64 -d > a.png; echo one | tee edited.txt > AGENTS.md; mkdir many; cd many; for n in $(seq %d); do echo $n > $n.txt; done",
			printText(smallBytes), smallFile, l.noisyPicture(), dshEntries)
		l.arrange(files)
		arrange := exec.CommandContext(l.ctx, "sh", "-ec", files)
		arrange.Dir = l.machine.Dir()
		l.must(arrange.Run())
		ours := l.startDSH(filepath.Join(l.bin, "dist", "gangway-dsh.tgz"), scope.Workspace, project)
		theirs := l.startDSH("", l.machine.Dir(), l.machine.Dir())

		unfelt, floors := within(stockDSH, 1), dshFloors(theirs)
		var rows []row
		for _, work := range []struct {
			name string
			goal goal
			make func(dshSession) sampler
		}{
			{"true", speedOf(stockDSH, 3), fixedCall("bash", `"exitCode":0`, arguments{"command": "true", "description": "Do nothing"})},
			{"list-1000", speedOf(stockDSH, 30), dshSession.list},
			{"read-4k", unfelt, fixedCall("read", `"totalLines":64`, arguments{"file_path": smallFile})},
			{"read-image-64k", unfelt, fixedCall("read_image", `"width":256`, arguments{"file_path": "a.png"})},
			{"write-4k", unfelt, dshSession.write},
			{"edit", unfelt, dshSession.edit},
			{"glob", unfelt, fixedCall("glob", "many/999.txt", arguments{"pattern": "99*.txt"})},
			{"grep", unfelt, fixedCall("grep", "many/999.txt", arguments{"pattern": "^999$"})},
			{"str-replace-editor", unfelt, dshSession.strReplace},
			{"job-output", unfelt, dshSession.awaitJob},
			{"job-list", unfelt, fixedCall("job_list", `"completed"`, arguments{})},
			{"job-kill", unfelt, dshSession.killJob},
			{"instructions", within(stockDSH, 3), dshSession.seekInstructions},
		} {
			name, samplers := "dsh-"+work.name, []sampler{work.make(ours), work.make(theirs)}
			floor, hasFloor := floors[work.name]
			if hasFloor {
				samplers = append(samplers, floor.sampler)
			}
			times := l.medians(dshRounds, samplers...)
			if rows = append(rows, work.goal.row(name, "ms", times[0], times[1])); hasFloor {
				rows = append(rows, work.goal.floor(name, floor.is, times[2], times[1]))
			}
		}
		return rows
	}}}
}

type dshFloor struct {
	is string
	sampler
}

// dshFloors are the least that some of the tools can take through any bridge, by the work's name.
func dshFloors(stock dshSession) map[string]dshFloor {
	l, trip := stock.lab, timed(stock.echo(stock.stay("cat")))
	andTrip := func(parts ...sampler) sampler {
		return func() float64 {
			took := trip()
			for _, part := range parts {
				took += part()
			}
			return took
		}
	}
	// This session has no jobs to list, so all of the time is DSH's own.
	idle := stock
	idle.session.Name = "idle"
	emptyCall := fixedCall("job_list", "[]", arguments{})(idle)
	bare := func(words ...string) sampler {
		return timed(func() {
			cmd := exec.CommandContext(l.ctx, words[0], words[1:]...)
			cmd.Dir = l.machine.Dir()
			l.must(cmd.Run())
		})
	}
	return map[string]dshFloor{
		"true": {"an empty tool call, a bare bash, and one echo", andTrip(emptyCall, bare("bash", "--norc", "-c", "true"))},
		"glob": {
			"an empty tool call, the distro's rg, and one echo",
			andTrip(emptyCall, bare("rg", "--no-config", "--files", "--hidden", "--no-ignore", "--glob=99*.txt", ".")),
		},
		"job-kill": {"stock DSH, and one echo", andTrip(stock.killJob())},
	}
}

// noisyPicture is a PNG of 64 KiB, in base64.
func (l *lab) noisyPicture() string {
	picture := image.NewGray(image.Rect(0, 0, 256, 256))
	_, _ = rand.NewChaCha8([32]byte{}).Read(picture.Pix) // It never fails.
	var encoded bytes.Buffer
	l.must(png.Encode(&encoded, picture))
	return base64.StdEncoding.EncodeToString(encoded.Bytes())
}

// dshSession is a conversation in a DSH of its own.
type dshSession struct {
	*lab
	instance *dsh.Instance
	session  dsh.Session
	// linux is the folder as the session's tools spell it.
	linux string
}

func (l *lab) startDSH(plugin, folder, linux string) dshSession {
	profile, err := dsh.NewProfile(l.ctx, dsh.Options{Plugin: plugin, Log: os.Stderr})
	l.must(err)
	l.cleanups = append(l.cleanups, profile.Close)
	instance, err := profile.Start(l.ctx, dsh.Machine{Env: l.machine.Env(), Dir: l.machine.Dir()})
	l.must(err)
	l.cleanups = append(l.cleanups, func() error {
		instance.Close()
		return nil
	})
	s := dshSession{l, instance, dsh.Session{Folder: folder, Mode: protocol.WorkspaceWrite}, linux}
	s.openStep()
	return s
}

// openStep has the calls made within a step, as a model's are.
func (s dshSession) openStep() { s.ask("openStep", arguments{"session": s.session}, nil) }

// seekInstructions makes the look-ups with which DSH begins each step in a repository.
func (s dshSession) seekInstructions() sampler {
	var paths []string
	for name := range strings.FieldsSeq(".git AGENTS.md CLAUDE.md AGENTS.local.md CLAUDE.local.md") {
		paths = append(paths, s.session.Folder+"/"+name)
	}
	return func() float64 {
		var found int
		took := s.ask("seek", arguments{"paths": paths}, &found)
		expect(s.lab, "the number of files found", found, 1)
		return took
	}
}

func (s dshSession) ask(op string, params, result any) float64 {
	took, err := s.instance.Ask(s.ctx, op, params, result)
	s.must(err)
	return float64(took) / float64(time.Millisecond)
}

// use calls a tool, whose value must hold some JSON text.
func (s dshSession) use(tool, holds string, given arguments) float64 {
	took, _ := s.valueOf(tool, holds, given)
	return took
}

func (s dshSession) valueOf(tool, holds string, given arguments) (took float64, value []byte) {
	var outcome dsh.ToolOutcome
	took = s.ask("call", dsh.ToolCall{Session: s.session, Name: tool, Arguments: given}, &outcome)
	if !strings.Contains(string(outcome.Value), holds) {
		s.must(fmt.Errorf("%s in %s gave no %s: %s", tool, s.session.Folder, holds, outcome.Text))
	}
	return took, outcome.Value
}

func fixedCall(tool, holds string, given arguments) func(dshSession) sampler {
	return func(s dshSession) sampler { return func() float64 { return s.use(tool, holds, given) } }
}

// list goes to DSH's file service, since no tool lists a folder.
func (s dshSession) list() sampler {
	return func() float64 {
		var count int
		took := s.ask("countEntries", arguments{"path": s.session.Folder + "/many"}, &count)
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

// strReplace edits with the tool that the preset minimal has.
func (s dshSession) strReplace() sampler {
	s.use("write", "operation", arguments{"file_path": "replaced.txt", "content": "one"})
	s.session.Name, s.session.Preset = "minimal", "minimal"
	s.openStep()
	file := s.linux + "/replaced.txt"
	s.use("str_replace_editor", "one", arguments{"command": "view", "path": file})
	from, to := "two", "one"
	return func() float64 {
		from, to = to, from
		return s.use("str_replace_editor", "edited", arguments{"command": "str_replace", "path": file, "old_str": from, "new_str": to})
	}
}

func (s dshSession) startJob(command string) (took float64, id string) {
	var job struct {
		ID string `json:"jobId"`
	}
	took, value := s.valueOf("bash", "jobId", arguments{"command": command, "description": "Start a job", "run_in_background": true})
	s.must(json.Unmarshal(value, &job))
	return took, job.ID
}

// awaitJob times a job from its start until job_output has told of its end.
func (s dshSession) awaitJob() sampler {
	return func() float64 {
		took, id := s.startJob("echo printed")
		return took + s.use("job_output", `"text":"printed`, arguments{"job_id": id, "wait": true})
	}
}

// killJob times the end of a job that is known to be running.
func (s dshSession) killJob() sampler {
	return func() float64 {
		_, id := s.startJob("echo running; exec sleep 300")
		for printed := []byte{}; !bytes.Contains(printed, []byte(`"text":"running`)); {
			_, printed = s.valueOf("job_output", `"status":"running"`, arguments{"job_id": id, "wait": true, "timeout_ms": 2})
		}
		return s.use("job_kill", "cancellation-requested", arguments{"job_id": id}) +
			s.use("job_output", `"killed"`, arguments{"job_id": id, "wait": true})
	}
}
