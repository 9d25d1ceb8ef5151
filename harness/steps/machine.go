package steps

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cucumber/godog"
	"github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/harness/rig"
)

var _ = define(
	step("the installed distros are:", (*World).installDistros),
	step("no distro is installed", func(w *World) { w.replaceDistros() }),
	step("the distro has only busybox", func(w *World) {
		w.must(w.machine.SetDistros(w.ctx, rig.DistroSpec{Name: rig.DefaultDistro, Flavour: rig.Busybox}))
		w.session = newSession()
	}),
	step("{word} is newly installed", func(w *World, name string) {
		w.must(w.machine.AddDistro(w.ctx, rig.DistroSpec{Name: name}))
	}),
	waiting(step("{word} {stops|restarts|freezes|thaws|is unregistered}", (*World).changeDistro)),
	waiting(step("{word} takes {n} ms to start", func(w *World, name string, delay int) {
		w.must(w.machine.Distro(name).SetStartDelay(time.Duration(delay) * time.Millisecond))
	})),
	step("{word} is now running", func(w *World, name string) {
		w.expectText("the state of "+name, string(w.statusOf(name).State), string(rig.Running))
	}),
	step("{word} was never started", func(w *World, name string) {
		w.Expect(w.statusOf(name).Starts).To(gomega.BeZero(), "how often a launch started %s", name)
	}),

	step("wsl.conf holds {text}", (*World).configureDistro),
	step("the automount root is {text}", func(w *World, root string) {
		w.configureDistro("[automount]\nroot = " + root + "\n")
		w.session.mountRoot = root
	}),
	step("the login shell is {text}", (*World).changeShell),
	step("the distro has {texts}", func(w *World, tools []string) { w.must(w.distro().Require(w.ctx, tools...)) }),
	step("the distro lacks {texts}", func(w *World, tools []string) {
		for _, tool := range tools {
			w.must(w.distro().RemoveTool(w.ctx, tool))
		}
	}),
	step("the distro's {text} only runs {text}", func(w *World, tool, command string) {
		w.must(w.distro().ReplaceTool(w.ctx, tool, shellScript(command)))
	}),
	step("the user installs {text}", func(w *World, tool string) { w.must(w.distro().RestoreTool(w.ctx, tool)) }),

	step("Windows is set to {en-US|zh-CN|de-DE}", func(w *World, language string) {
		w.must(w.machine.SetLanguage(rig.Language(language)))
	}),
	step("the Windows PATH contains {text}", func(w *World, folder string) {
		w.must(w.machine.AddWindowsPath(folder))
	}),
	step("WSL is {in order|absent|only the Store stub|without its service}", func(w *World, state string) {
		w.must(w.machine.SetInstallation(map[string]rig.Installation{
			"in order":            rig.Installed,
			"absent":              rig.Absent,
			"only the Store stub": rig.Stub,
			"without its service": rig.ServiceOff,
		}[state]))
	}),
)

func (w *World) installDistros(table *godog.Table) {
	records := recordsOf(table)
	specs := make([]rig.DistroSpec, len(records))
	for i, row := range records {
		specs[i] = rig.DistroSpec{
			Name:    row["name"],
			Default: row["default"] == "yes",
			Stopped: row["state"] == "stopped",
			WSL1:    row["version"] == "1",
		}
	}
	w.replaceDistros(specs...)
}

func (w *World) replaceDistros(specs ...rig.DistroSpec) {
	w.leaveWorkspace()
	w.must(w.machine.SetDistros(w.ctx, specs...))
}

func (w *World) changeDistro(name, change string) {
	w.workspace()
	distro := w.machine.Distro(name)
	switch change {
	case "stops":
		w.must(distro.Stop(w.ctx))
	case "restarts":
		w.must(distro.Stop(w.ctx))
		w.must(distro.Start(w.ctx))
	case "freezes":
		w.must(distro.Freeze(w.ctx))
	case "thaws":
		w.must(distro.Thaw(w.ctx))
	default:
		w.must(distro.Unregister(w.ctx))
	}
}

func (w *World) statusOf(name string) rig.DistroStatus {
	all, err := w.machine.Distros(w.ctx)
	w.must(err)
	i := slices.IndexFunc(all, func(status rig.DistroStatus) bool { return status.Name == name })
	if i < 0 {
		w.must(fmt.Errorf("no distro is named %s", name))
	}
	return all[i]
}

// configureDistro writes /etc/wsl.conf, which WSL reads only at a start.
func (w *World) configureDistro(content string) {
	file := w.locate("/etc/wsl.conf")
	w.arrange(at(file, `printf %s "$2" > "$1"`, content).asRoot())
	w.changeDistro(file.distro, "restarts")
}

// changeShell takes a path, or the name of a shell that the distro must have.
func (w *World) changeShell(shell string) {
	if !strings.HasPrefix(shell, "/") {
		w.must(w.distro().Require(w.ctx, shell))
		shell = strings.TrimSpace(w.arrange(at(w.workspace(), `command -v "$2"`, shell)))
	}
	const rewrite = `sed -i "/^$2:/s|[^:]*\$|$3|" "$1"`
	w.arrange(at(w.locate("/etc/passwd"), rewrite, rig.User, shell).asRoot())
}
