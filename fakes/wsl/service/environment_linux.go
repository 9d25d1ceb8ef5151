package service

import (
	"net/url"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/gangway-wsl/gangway/fakes/wsl/winpath"
)

const linuxPath = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:/usr/games:/usr/local/games"

var hostTypes = map[string]string{"amd64": "x86_64", "arm64": "aarch64"}

// translator turns Windows paths into Linux ones, and remembers those that it could not.
type translator struct {
	winpath.Table
	failed []string
}

func (t *translator) toLinux(windows, fallback string) string {
	linux, ok := t.ToLinux(windows)
	if !ok {
		t.failed = append(t.failed, windows)
		return fallback
	}
	return linux
}

func (t *translator) listToLinux(entries []string) []string {
	var translated []string
	for _, entry := range entries {
		if linux := t.toLinux(entry, ""); linux != "" {
			translated = append(translated, linux)
		}
	}
	return translated
}

// linuxEnvironment is the part of a command's environment that owes nothing to its launcher.
func (i *instance) linuxEnvironment() []string {
	env := []string{"HOSTTYPE=" + hostTypes[runtime.GOARCH], "LANG=en_US.UTF-8", "TERM=xterm-256color", "PATH=" + linuxPath}
	if wslg := i.config.MountRoot + "wslg"; i.config.GUIApplications {
		env = append(env, "DISPLAY=:0", "WAYLAND_DISPLAY=wayland-0", "XDG_RUNTIME_DIR="+wslg+"/runtime-dir",
			"PULSE_SERVER=unix:"+wslg+"/PulseServer", "WSL2_GUI_APPS_ENABLED=1")
	}
	return append(env, i.identity()...)
}

func (i *instance) identity() []string {
	return []string{"NAME=" + i.hostname(), "WSL_DISTRO_NAME=" + i.name}
}

// environment lists variables in order of rising precedence. The relay adds those of the user.
func (c *client) environment(running *instance, paths *translator) []string {
	env := running.linuxEnvironment()
	if proxy := read(c.machine, &c.machine.proxy); proxy != "" && !isLocalhost(proxy) {
		env = append(env, "http_proxy="+proxy, "HTTP_PROXY="+proxy, "https_proxy="+proxy, "HTTPS_PROXY="+proxy)
	}
	env = append(env, c.sharedVariables(paths)...)
	base, _ := lookUp(env, "PATH")
	path := []string{base, "/usr/lib/wsl/lib"}
	if running.config.AppendWindowsPath {
		path = append(path, paths.listToLinux(c.windowsPath())...)
	}
	return append(append(env, "PATH="+strings.Join(path, ":")), running.identity()...)
}

// windowsPath is the machine's PATH, after those folders of the launcher's own that lie on a drive.
func (c *client) windowsPath() []string {
	own, _ := lookUp(c.Env, "PATH")
	var entries []string
	for _, folder := range filepath.SplitList(own) {
		if onDrive := c.machine.drivePath(folder); onDrive != folder {
			entries = append(entries, onDrive)
		}
	}
	entries = append(entries, read(c.machine, &c.machine.windowsPath)...)
	return slices.DeleteFunc(entries, func(entry string) bool { return !winpath.IsAbsolute(entry) })
}

// sharedVariables are those that WSLENV lists, as NAME or NAME/FLAGS.
func (c *client) sharedVariables(paths *translator) []string {
	list, _ := lookUp(c.Env, "WSLENV")
	shared := []string{"WSLENV=" + list}
	for entry := range strings.SplitSeq(list, ":") {
		name, flags, _ := strings.Cut(entry, "/")
		outboundOnly := strings.Contains(flags, "w") && !strings.Contains(flags, "u")
		if name == "" || outboundOnly || strings.Trim(flags, "pluw") != "" {
			continue
		}
		value, _ := lookUp(c.Env, name)
		if value != "" && strings.Contains(flags, "l") {
			value = strings.Join(paths.listToLinux(strings.Split(value, ";")), ":")
		} else if value != "" && strings.Contains(flags, "p") {
			value = paths.toLinux(c.machine.drivePath(value), "")
		}
		shared = append(shared, name+"="+value)
	}
	return shared
}

func isLocalhost(proxy string) bool {
	address, err := url.Parse(proxy)
	return err == nil && slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, address.Hostname())
}
