package service

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/gangway-wsl/gangway/fakes/wsl"
	"github.com/gangway-wsl/gangway/fakes/wsl/grammar"
	"github.com/gangway-wsl/gangway/fakes/wsl/link"
	"github.com/gangway-wsl/gangway/fakes/wsl/prose"
	"github.com/gangway-wsl/gangway/fakes/wsl/winpath"
)

// run launches a command, and returns the launcher's exit status.
func (c *client) run(ctx context.Context, command grammar.Command) (int, error) {
	m := c.machine
	d, err := m.find(command.Distro, command.DistroID)
	if err != nil {
		return 0, err
	}
	if err := c.checkWindowsDir(command); err != nil {
		return 0, err
	}
	running, warnings, err := d.join(ctx)
	if err != nil {
		return 0, err
	}
	paths := translator{Table: m.pathTable(running)}
	spawn := c.describe(command, d, running, &paths)
	c.warn(warnings, paths.failed)
	call, fds, err := running.spawn(ctx, link.OpSpawn, spawn)
	if err != nil {
		d.leave()
		return lostUnlessFault(err)
	}
	const streams = 4
	c.attach(fds[:streams]...)
	cleanUp := []func(){call.Close, d.leave}
	if spawn.Interop {
		cleanUp = append(cleanUp, m.serveInterop(running, fds[streams], c).Close)
	}
	exit, err := awaitExit(ctx, call)
	go func() {
		// A daemon that the command left holds the relay, and so the distro, unless the launcher was killed.
		if <-c.gone; c.lastReport == link.Exiting {
			call.AwaitHangUp()
		}
		for _, step := range cleanUp {
			step()
		}
	}()
	if err != nil {
		return lostUnlessFault(err)
	}
	return interpret(exit)
}

// lostUnlessFault tells a relay that went away, which is a lost link, from one that reported an error.
func lostUnlessFault(err error) (int, error) {
	if _, reported := errors.AsType[link.RemoteError](err); reported {
		return 0, err
	}
	return statusLostLink, nil
}

func interpret(exit link.Exit) (int, error) {
	switch exit.Status {
	case link.ExitNoUser:
		return 0, prose.UserNotFound.Fail("Wsl/WSL_E_USER_NOT_FOUND")
	case link.ExitNoTTY:
		return 0, prose.TTYLimit.Fail("Wsl/WSL_E_TTY_LIMIT")
	default:
		return exit.Status, nil
	}
}

// checkWindowsDir does what the launcher does with a drive path after --cd: it goes there itself.
func (c *client) checkWindowsDir(command grammar.Command) error {
	if _, _, onDrive := winpath.CutDrive(command.Dir); !onDrive {
		return nil
	}
	folder := c.machine.hostPath(command.Dir, c.Dir)
	_, err := os.Stat(folder + "/")
	return fileFailure(folder, err)
}

func (c *client) describe(command grammar.Command, d *distro, running *instance, paths *translator) link.Spawn {
	m := c.machine
	dir := command.Dir
	if dir == "" {
		dir = paths.toLinux(m.drivePath(c.Dir), "~")
	} else if !command.DirIsLinux() {
		dir = paths.toLinux(dir, "~")
	}
	return link.Spawn{
		User:         command.User,
		DefaultUsers: d.defaultUsers(running),
		Dir:          dir, Argv: command.Argv, ShellCommand: command.ShellCommand, Login: command.Login,
		Env: c.environment(running, paths), Umask: running.config.Umask,
		Terminal: true, Consoles: c.Consoles, Interop: running.config.Interop,
	}
}

// warn writes both kinds of warning: Windows' in the launcher's encoding, and Linux's always in UTF-8.
func (c *client) warn(windowsSide []prose.Text, untranslated []string) {
	m := c.machine
	injected := read(m, &m.warnings)
	if slices.Contains(injected, wsl.ProxyWarning) || isLocalhost(read(m, &m.proxy)) {
		windowsSide = append(windowsSide, prose.LocalhostProxy.With())
	}
	if slices.Contains(injected, wsl.TranslateWarning) {
		untranslated = append(untranslated, `Z:\network\tools`)
	}
	var text []byte
	if silenced, _ := lookUp(c.Env, "WSL_DISABLE_WARNINGS"); silenced != "1" {
		for _, warning := range windowsSide {
			text = append(text, prose.Encode(c.utf8, "wsl: "+warning.In(c.language))...)
		}
	}
	for _, path := range untranslated {
		text = append(text, "wsl: Failed to translate '"+path+"'\n"...)
	}
	if len(text) > 0 {
		c.order(link.Order{Stderr: text})
	}
}
