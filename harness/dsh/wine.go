package dsh

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
)

// wineHost is a machine of the wine target.
type wineHost interface {
	Command(words []string) []string
	ShowShare(context.Context) error
}

// DSH's home is on C:, so that the distro can open the files in it, but not at .dsh, where scenarios put files. Wine shows a Linux link as a plain
// folder, so DSH and the plugin must reach DSH's packages by one path, or each would load its own copy of them.
const (
	wineHome     = windowsUser + `\` + wineHomeName
	wineHomeName = "dsh-home"
	wineModules  = windowsUser + `\node_modules`
	// wineDir is a machine's Dir.
	wineDir = windowsUser + `\Desktop`
	// lacksFile is where driver/wine.ts lists what a plugin asked for, and Wine only pretends to have.
	lacksFile = "lacks"
)

var errWineUnconfined = errors.New("a plugin cannot be confined under Wine. If you trust it, add --dsh-unconfined, which runs it with your own rights")

// onZ spells a file of this machine as a Windows program sees it.
func onZ(file string) string { return "Z:" + filepath.ToSlash(file) }

// moveHome takes the instance's home along, since a machine's drive goes with the machine.
func (i *Instance) moveHome(to string) error {
	if err := os.Rename(i.home, to); err != nil {
		return err
	}
	i.home = to
	return nil
}

// settleOnWine readies a machine for the instance.
func (i *Instance) settleOnWine(ctx context.Context, machine Machine) error {
	modules, _, _ := strings.Cut(i.profile.script, "/@deepseek-ai/")
	link, home := filepath.Join(machine.profileDir, "node_modules"), filepath.Join(machine.profileDir, wineHomeName)
	// A DSH that is ending may have written to the home's place.
	return errors.Join(machine.wine.ShowShare(ctx), os.RemoveAll(link), os.Symlink(modules, link), os.RemoveAll(home), i.moveHome(home))
}

// parkedHome is on the same file system as the machines' drives, and outlasts them.
func (i *Instance) parkedHome() string {
	return filepath.Join(i.machine.Load().machinesDir, filepath.Base(i.folder))
}

// wineEnvironment changes what an instance would get on Linux. What Wine itself adds is known once DSH is ready.
func (i *Instance) wineEnvironment(env map[string]string) error {
	for _, name := range []string{"PATH", "USERPROFILE", "TMPDIR", "HOME"} {
		delete(env, name)
	}
	p, home := i.profile, strings.ReplaceAll(wineHome, `\`, "/")
	folders, err := json.Marshal([]string{home + "/profiles/web/node_modules/" + p.Name, home + "/.agent-presets"})
	maps.Copy(env, map[string]string{
		"DSH_HOME": wineHome, "NODE_COMPILE_CACHE": onZ(p.compiled()), "TMPDIR": env["WINEPREFIX"],
		// These become TEMP and TMP. DSH keeps its spill folder there, which must move with it.
		"WINETEMP": wineHome + `\tmp`, "WINETMP": wineHome + `\tmp`,
		"CONFORM_PLATFORM": "win32", "CONFORM_PLUGIN_FOLDERS": string(folders), "CONFORM_LACKS": onZ(filepath.Join(i.folder, lacksFile)),
	})
	maps.Copy(env, i.fromWine)
	return err
}

// noteWineVariables keeps those of DSH's variables that it was not given, for when it moves to another machine.
func (i *Instance) noteWineVariables(has map[string]string) {
	i.fromWine = maps.Clone(has)
	for _, variable := range i.cmd.Env {
		if name, _, _ := strings.Cut(variable, "="); name != "PATH" { // Wine has a PATH of its own.
			delete(i.fromWine, name)
		}
	}
}

// takeWineLacks gives each lack once.
func (i *Instance) takeWineLacks() []string {
	file := filepath.Join(i.folder, lacksFile)
	listed, _ := os.ReadFile(file) // Mostly there is none.
	_ = os.Remove(file)
	return linesOf(string(listed))
}

// launchOnWine starts the Windows Node. That inherits no descriptor but the standard ones, so the driver calls
// back on loopback, and shows by a secret that it is the driver.
func (i *Instance) launchOnWine(ctx context.Context, machine Machine) error {
	log, err := os.Create(filepath.Join(i.folder, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	env, envErr := i.environment(machine)
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err = errors.Join(err, envErr); err != nil {
		return err
	}
	defer listener.Close()
	p, secret := i.profile, rand.Text()
	_, script, _ := strings.Cut(p.script, "/@deepseek-ai/")
	words := []string{p.windowsNode, "--import", "file:///" + onZ(filepath.Join(p.Folder, "driver", "wine.ts")), wineModules + `\@deepseek-ai\` + script, "web"}
	if p.patch != "" {
		words = append(words, "--patch", onZ(p.patch))
	}
	words = machine.wine.Command(append(words, "--patch", onZ(filepath.Join(i.folder, "driver.yml")), "--no-open", "--port", "0"))
	i.cmd = exec.Command(words[0], words[1:]...)
	i.cmd.Dir, i.cmd.Stdout, i.cmd.Stderr = machine.Dir, log, log
	i.cmd.Env = []string{"PATH=" + os.Getenv("PATH"), fmt.Sprintf("CONFORM_LINE=%d/%s", listener.Addr().(*net.TCPAddr).Port, secret)}
	for name, value := range env {
		i.cmd.Env = append(i.cmd.Env, name+"="+value)
	}
	if err := i.cmd.Start(); err != nil {
		return err
	}
	go func() {
		_ = i.cmd.Wait() // The status is in ProcessState.
		_ = listener.Close()
		close(i.exited)
	}()
	defer context.AfterFunc(ctx, func() { _ = i.cmd.Process.Kill() })()
	for {
		line, err := listener.AcceptTCP()
		if err != nil {
			return i.whyEnded()
		}
		// The driver says no more until it is asked, so nothing stays in this reader.
		if shown, _ := bufio.NewReader(line).ReadString('\n'); shown == secret+"\n" {
			i.channel = newChannel(line, line, i.whyEnded)
			return nil
		}
		_ = line.Close()
	}
}
