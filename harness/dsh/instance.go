package dsh

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	imitation "github.com/gangway-wsl/gangway/fakes/dsh"
	"github.com/gangway-wsl/gangway/fakes/model"
	"github.com/gangway-wsl/gangway/fakes/wsl/share"
	"github.com/gangway-wsl/gangway/harness/dsh/install"
	"github.com/gangway-wsl/gangway/harness/rig"
)

// exitGrace is how long DSH may take to dispose of its plugins.
const exitGrace = 6 * time.Second

// userSettings has the first visit's notice seen, and the mock model take images, without which read_image refuses.
const userSettings = `ui-onboarding:
  welcomeNoticeVersion: 2026-08-13.1
llm-deepseek:
  models: [{id: deepseek-v4-flash, name: DeepSeek-V4-Flash, inputModalities: [text, image]}]
`

// Machine is the Windows side that DSH runs on.
type Machine struct {
	Env []string `json:"env"`
	Dir string   `json:"dir"`

	// A plugin that is confined or told of Windows needs these too. machinesDir holds the files of this machine and of the next.
	profileDir, machinesDir string
	share                   func(share.Request) share.Reply
	// wine is nil on other targets.
	wine wineHost
}

// Instance is one running `dsh web`, with the driver in it and a mock for its model.
type Instance struct {
	*channel
	// URL is the address of DSH's page. Login leads there too, and lets a browser in where DSH has a login.
	URL, Login string
	// rows and presets are the plugin's, by ID.
	rows, presets []string

	profile *Profile
	model   *model.Model
	machine atomic.Pointer[Machine]
	// folder holds what the harness keeps for it, and the home, which DSH may change.
	folder, home string
	loopback     loopback
	cmd          *exec.Cmd
	exited       chan struct{}
	// fromWine are the variables that Wine gives a program.
	fromWine map[string]string
}

// Start boots DSH, and waits until its plugins have loaded. The caller closes the instance.
func (p *Profile) Start(ctx context.Context, machine Machine) (_ *Instance, err error) {
	i := &Instance{profile: p, exited: make(chan struct{})}
	i.machine.Store(&machine)
	if i.folder, err = os.MkdirTemp(p.Folder, "dsh-"); err != nil {
		return nil, err
	}
	if i.home = filepath.Join(i.folder, "home"); p.options.Wine {
		i.home = i.parkedHome()
	}
	if i.model, err = model.Start(); err != nil {
		return nil, err
	}
	if p.options.Confined {
		err = i.loopback.open(i.folder, i.model.URL)
	}
	if err = cmp.Or(err, i.furnish()); err == nil {
		err = i.launch(ctx, machine)
	}
	if err != nil {
		i.loopback.close()
		return nil, errors.Join(err, i.model.Close())
	}
	var ready struct {
		URL     string            `json:"url"`
		Login   string            `json:"login"`
		Rows    []string          `json:"rows"`
		Presets []string          `json:"presets"`
		Env     map[string]string `json:"env"`
	}
	if _, err := i.Ask(ctx, "ready", object{"preset": p.preset}, &ready); err != nil {
		// A plugin that fails to load ends DSH, whose last words say why.
		select {
		case <-i.alive.Done():
			err = context.Cause(i.alive)
		case <-time.After(exitGrace):
			err = fmt.Errorf("DSH did not start (%w), and said:\n%s", err, i.said())
		}
		i.Close()
		return nil, err
	}
	i.URL, i.Login, i.rows, i.presets = ready.URL, ready.Login, ready.Rows, ready.Presets
	if p.options.Wine {
		i.noteWineVariables(ready.Env)
	}
	return i, nil
}

// furnish gives the instance a home of its own, since DSH writes to its profile's folder as it boots.
func (i *Instance) furnish() error {
	p := i.profile
	config := object{"plugin": p.Name, "presets": p.presets}
	if p.options.Confined {
		config["loopback"] = &i.loopback
	}
	script := filepath.Join(p.Folder, "driver", "driver.ts")
	if p.options.Wine {
		script = "file:///" + onZ(script)
	}
	rows := []object{{"insert": []object{{"id": "conform-driver", "name": script, "config": config}}}}
	if p.isImitation() {
		rows = append(rows, object{"insert": []object{{"id": "imitation", "name": filepath.Join(p.imitation(), imitation.Row)}}})
	}
	for id, config := range p.manifest.Config {
		rows = append(rows, object{"id": id, "config": config})
	}
	patch, patchErr := json.Marshal(rows) // JSON is YAML
	bundles, bundlesErr := p.root.ReadFile(p.inside(filepath.Join(p.Web(), packageName)))
	web := filepath.Join(i.home, "profiles", "web")
	err := errors.Join(patchErr, bundlesErr,
		os.MkdirAll(web, 0o755), os.Mkdir(filepath.Join(i.home, "tmp"), 0o755), os.MkdirAll(p.compiled(), 0o755),
		os.WriteFile(filepath.Join(web, packageName), bundles, 0o644),
		os.Symlink(filepath.Join(p.Web(), "node_modules"), filepath.Join(web, "node_modules")),
		os.WriteFile(filepath.Join(i.folder, "driver.yml"), patch, 0o644),
		os.WriteFile(filepath.Join(i.home, "settings.yaml"), []byte(userSettings), 0o644))
	if err != nil || p.options.Wine {
		return err
	}
	return os.Symlink(filepath.Join(p.Web(), "..", "node_modules"), filepath.Join(web, "..", "node_modules"))
}

// compiled is Node's cache of compiled code. One that a confined plugin could write must serve no later run.
func (p *Profile) compiled() string {
	if p.options.Confined {
		return filepath.Join(p.Folder, "compiled")
	}
	return filepath.Join(p.tools.Cache, "compiled")
}

const (
	windowsUser = `C:\Users\` + rig.User
	windowsTemp = windowsUser + `\AppData\Local\Temp`
)

// environment keeps DSH on loopback and in its own folders, whatever the user's variables say.
func (i *Instance) environment(machine Machine) (map[string]string, error) {
	p := i.profile
	env := map[string]string{"DEEPSEEK_API_KEY": "for-the-mock-model"}
	for _, variable := range p.admitted(machine.Env) {
		if name, value, _ := strings.Cut(variable, "="); !strings.HasPrefix(name, "DSH_") || strings.HasPrefix(name, "DSH_WSL_") {
			env[name] = value
		}
	}
	env["DSH_HOME"], env["HOME"], env["USERPROFILE"], env["TMPDIR"] = i.home, i.home, i.home, filepath.Join(i.home, "tmp")
	env["DSH_TELEMETRY_DISABLED"], env["DEEPSEEK_BASE_URL"], env["DEEPSEEK_SEARCH_BASE_URL"] = "1", i.model.URL, i.model.URL
	env["NODE_COMPILE_CACHE"], env["PATH"] = p.compiled(), p.systemRoot()+string(os.PathListSeparator)+env["PATH"]
	// With no display DSH picks folders in the page.
	for _, name := range []string{"DISPLAY", "WAYLAND_DISPLAY"} {
		delete(env, name)
	}
	if p.options.Wine {
		return env, i.wineEnvironment(env)
	}
	if p.Name == "" {
		return env, nil
	}
	folders, err := json.Marshal([]string{p.installed(), filepath.Join(i.home, ".agent-presets")})
	env["CONFORM_PLUGIN_FOLDERS"], env["CONFORM_PLATFORM"] = string(folders), "linux"
	if p.posesAsWindows() {
		maps.Copy(env, map[string]string{
			"CONFORM_PLATFORM": "win32", "CONFORM_SYSTEM_ROOT": p.systemRoot(), "OS": "Windows_NT", "USERNAME": rig.User,
			"SystemRoot": `C:\Windows`, "SYSTEMROOT": `C:\Windows`, "windir": `C:\Windows`, "WINDIR": `C:\Windows`,
			"SystemDrive": "C:", "ProgramFiles": `C:\Program Files`, "USERPROFILE": windowsUser,
			"APPDATA": windowsUser + `\AppData\Roaming`, "LOCALAPPDATA": windowsUser + `\AppData\Local`, "TEMP": windowsTemp,
		})
		err = errors.Join(err, os.MkdirAll(filepath.Join(machine.profileDir, "AppData", "Local", "Temp"), 0o755))
	}
	return env, err
}

// launch starts Node. The driver finds its lines to the harness on the descriptors from 3 on.
func (i *Instance) launch(ctx context.Context, machine Machine) error {
	if i.profile.options.Wine {
		if err := i.settleOnWine(ctx, machine); err != nil {
			return err
		}
		return i.launchOnWine(ctx, machine)
	}
	log, logErr := os.Create(filepath.Join(i.folder, "log"))
	driverIn, requests, inErr := os.Pipe()
	answers, driverOut, outErr := os.Pipe()
	shareEnds, shareErr := i.serveShare()
	env, envErr := i.environment(machine)
	given := slices.Concat([]*os.File{driverIn, driverOut}, shareEnds, []*os.File{i.loopback.page})
	defer closeAll(append(given, log)...)
	if err := errors.Join(logErr, inErr, outErr, shareErr, envErr); err != nil {
		closeAll(requests, answers)
		return err
	}
	p := i.profile
	words := []string{p.tools.Node, "--import", filepath.Join(p.Folder, "driver", "windows.ts")}
	if p.isImitation() {
		words = append(words, "--import", filepath.Join(p.imitation(), imitation.Preload))
	}
	words = append(words, p.script, "web")
	if p.patch != "" {
		words = append(words, "--patch", p.patch)
	}
	words = append(words, "--patch", filepath.Join(i.folder, "driver.yml"), "--no-open", "--port", strconv.Itoa(i.loopback.PagePort))
	i.cmd = p.command(context.Background(), cell{
		readable: append([]string{filepath.Join(p.Folder, "driver"), p.home(), p.source(), i.folder}, p.programs...),
		writable: []string{i.home, p.compiled(), machine.machinesDir},
	}, words...)
	i.cmd.Dir, i.cmd.Stdout, i.cmd.Stderr, i.cmd.ExtraFiles = machine.Dir, log, log, given
	for name, value := range env {
		i.cmd.Env = append(i.cmd.Env, name+"="+value)
	}
	if err := i.cmd.Start(); err != nil {
		closeAll(requests, answers)
		return err
	}
	go func() {
		_ = i.cmd.Wait() // The status is in ProcessState.
		close(i.exited)
	}()
	i.channel = newChannel(requests, answers, i.whyEnded)
	return nil
}

func (i *Instance) whyEnded() error {
	<-i.exited
	return fmt.Errorf("DSH ended (%s), and said:\n%s", i.cmd.ProcessState, i.said())
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close() // A nil one only says so.
	}
}

// serveShare passes DSH's calls to the share of the machine that it is on. It gives DSH's ends of three pipes:
// one for requests, one for replies, and one for the reply to a request that blocks, which has the ID 0.
func (i *Instance) serveShare() ([]*os.File, error) {
	requests, theirRequests, requestsErr := os.Pipe()
	theirReplies, replies, repliesErr := os.Pipe()
	theirAwaited, awaited, awaitedErr := os.Pipe()
	go func() {
		defer closeAll(requests, replies, awaited)
		blocking, other := &lineWriter{out: awaited}, &lineWriter{out: replies}
		for decoder := jsontext.NewDecoder(requests); ; {
			var request share.Request
			if json.UnmarshalDecode(decoder, &request) != nil {
				return
			}
			out := other
			if request.ID == 0 {
				out = blocking
			}
			go func() { out.send(i.machine.Load().share(request)) }()
		}
	}()
	return []*os.File{theirRequests, theirReplies, theirAwaited}, errors.Join(requestsErr, repliesErr, awaitedErr)
}

// said is the end of DSH's output, less the stack frames that would bury its message.
func (i *Instance) said() string {
	log, _ := os.ReadFile(filepath.Join(i.folder, "log"))
	lines := slices.DeleteFunc(strings.Split(string(log), "\n"), func(line string) bool {
		return strings.HasPrefix(strings.TrimSpace(line), "at ") || strings.HasPrefix(line, "dsh web: http")
	})
	return install.Tail([]byte(strings.Join(lines, "\n")))
}

// Close ends DSH, and removes its home.
func (i *Instance) Close() {
	i.hangUp()
	select {
	case <-i.exited:
	case <-time.After(exitGrace):
		_ = i.cmd.Process.Kill()
		<-i.exited
	}
	i.loopback.close()
	_ = i.model.Close()
	_ = os.RemoveAll(i.home)
	_ = os.RemoveAll(i.folder) // Closing the profile tries again, and reports.
}
