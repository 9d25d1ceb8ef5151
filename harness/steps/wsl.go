package steps

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/cucumber/godog"
	"github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"

	"github.com/gangway-wsl/gangway/harness/rig"
)

// These steps drive wsl.exe itself, with no implementation in between.
var _ = define(
	step("the launcher's folder is {text}", (*World).setLauncherFolder),
	step("the launcher's folder is on no drive", func(w *World) {
		w.must(w.machine.RequireFake(rig.MappedDrives))
		w.wslRuns().folder = string(filepath.Separator)
	}),
	step("the next launch is what starts the distro", func(w *World) {
		w.must(w.machine.RequireFake("a distro that the rig does not start first"))
	}),
	step("Windows uses the proxy {text}", func(w *World, url string) { w.must(w.machine.SetProxy(url)) }),
	step("the Windows profile's .wslconfig holds {text}", func(w *World, content string) {
		w.must(os.WriteFile(filepath.Join(w.machine.ProfileDir(), ".wslconfig"), []byte(content), 0o600))
	}),
	waiting(step("distros stop after {n} ms with no client", func(w *World, timeout int) {
		w.must(w.machine.SetIdleTimeout(time.Duration(timeout) * time.Millisecond))
	})),

	step("wsl.exe runs with {text}", func(w *World, line string) { w.runLauncher(line, nil) }),
	step("wsl.exe has run with {text}", func(w *World, line string) {
		w.runLauncher(line, nil)
		w.expectLauncherStatus("0")
	}),
	step("wsl.exe runs with {text} and the input {text}", func(w *World, line, input string) { w.runLauncher(line, []byte(input)) }),
	step("wsl.exe runs with {text} and that output as its input", func(w *World, line string) {
		w.runLauncher(line, w.lastLaunch().stdout.Contents())
	}),
	step("wsl.exe starts with {text}", func(w *World, line string) { w.startLauncher(line, true) }),
	step("wsl.exe starts with {text}, and nobody reads its output", func(w *World, line string) { w.startLauncher(line, false) }),
	step("the started launcher {is killed|ends}", func(w *World, how string) {
		started := w.wslRuns().started
		if how == "is killed" {
			w.must(started.Process.Kill())
		}
		w.finishLauncher(started)
	}),
	step("the started launcher has printed {text}{| in UTF-16}", func(w *World, text, encoding string) {
		w.soon(func() {
			w.Expect(string(w.wslRuns().started.stdout.Contents())).To(gomega.ContainSubstring(encodeAs(encoding, text)))
		})
	}),
	step("the started launcher is still running", func(w *World) {
		w.Expect(w.machine.Launches()).To(gomega.ContainElement(gomega.And(
			gomega.HaveField("PID", w.wslRuns().started.Process.Pid), gomega.HaveField("Ended", gomega.BeZero()))))
	}),
	step("Windows refuses to start the launcher", func(w *World) {
		w.Expect(w.lastLaunch().ProcessState.Success()).To(gomega.BeFalse(), "whether it succeeded")
		w.Expect(w.machine.Launches()).To(gomega.BeEmpty(), "the launches")
	}),
	step("WSL's distros are:", (*World).expectRegistry),
	step("WSL's distros are soon:", func(w *World, table *godog.Table) { w.soon(func() { w.expectRegistry(table) }) }),
)

// wslRuns is how a scenario's runs of wsl.exe are set up, and what became of them.
type wslRuns struct {
	folder        string
	last, started *wslRun
}

type wslRun struct {
	*exec.Cmd

	stdout, stderr *gbytes.Buffer
	wait           func() error
}

func (w *World) wslRuns() *wslRuns { return stateOf[wslRuns](w) }

func (w *World) lastLaunch() *wslRun {
	if w.wslRuns().last == nil {
		w.must(errors.New("no run of wsl.exe has ended yet"))
	}
	return w.wslRuns().last
}

func (w *World) setLauncherFolder(windowsPath string) {
	w.must(w.machine.RequireFake(rig.MappedDrives))
	letter, rest, _ := strings.Cut(windowsPath, `:\`)
	drive, err := w.machine.Drive(w.ctx, letter)
	w.must(err)
	w.wslRuns().folder = filepath.Join(drive, strings.ReplaceAll(rest, `\`, "/"))
	w.must(os.MkdirAll(w.wslRuns().folder, 0o755))
}

// translatesPaths matches a WSLENV that has WSL translate paths, which it does by its table of mounts.
var translatesPaths = regexp.MustCompile(`^WSLENV=.*/\w*[pl]`)

func (w *World) prepareLauncher(line string) *wslRun {
	if slices.ContainsFunc(w.bridge.variables, translatesPaths.MatchString) {
		w.must(w.machine.RequireFake(rig.MappedDrives))
	}
	command, err := w.machine.Launcher(w.ctx, line)
	w.must(err)
	prepared := &wslRun{command, gbytes.NewBuffer(), gbytes.NewBuffer(), sync.OnceValue(command.Wait)}
	command.Env, command.Stderr = append(command.Env, w.bridge.variables...), prepared.stderr
	if folder := w.wslRuns().folder; folder != "" {
		command.Dir = folder
	}
	return prepared
}

func (w *World) runLauncher(line string, input []byte) {
	run := w.prepareLauncher(line)
	run.Stdin, run.Stdout = bytes.NewReader(input), run.stdout
	w.must(run.Start())
	w.finishLauncher(run)
}

// startLauncher leaves stdin open. The launcher ends with the scenario at the latest.
func (w *World) startLauncher(line string, readOutput bool) {
	run := w.prepareLauncher(line)
	_, err := run.StdinPipe()
	w.must(err)
	if readOutput {
		run.Stdout = run.stdout
	} else {
		_, err = run.StdoutPipe()
	}
	w.must(errors.Join(err, run.Start()))
	context.AfterFunc(w.ctx, func() { _ = run.wait() })
	w.wslRuns().started = run
}

func (w *World) finishLauncher(run *wslRun) {
	if err := run.wait(); run.ProcessState == nil {
		w.must(err)
	}
	if w.ctx.Err() != nil {
		w.failf("wsl.exe was still running when time ran out")
	}
	w.wslRuns().last = run
}

func (w *World) expectRegistry(table *godog.Table) {
	distros, err := w.machine.Distros(w.ctx)
	w.must(err)
	records := make([]record, len(distros))
	for i, distro := range distros {
		records[i] = record{
			"name": distro.Name, "state": strings.ToLower(string(distro.State)),
			"version": strconv.Itoa(distro.Version), "default": yesOrNo(distro.Default),
		}
	}
	w.expectTable(table, records)
}
