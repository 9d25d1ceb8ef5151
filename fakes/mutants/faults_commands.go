package main

import (
	"strings"

	"github.com/gangway-wsl/gangway/spec/protocol"
	"github.com/gangway-wsl/gangway/spec/shellword"
)

var _ = define(protocol.ProfileCommands,
	wrong("misreads-exit-code-67", "RUN-01/1a4cd3", "shell.run", answering(func(ran object) {
		if ran["exitCode"] == 67.0 {
			ran["exitCode"] = 1
		}
	})),
	wrong("trims-output", "RUN-01/082ee0", "shell.run", answering(rewriting("stdout.text", strings.TrimSpace))),
	wrong("runs-in-the-root-without-its-workdir", "RUN-02/845676", "shell.run", recovering(protocol.WorkdirMissing, asking(setting("workdir", "/")))),
	wrong("leaks-rc-output", "RUN-03/68b7fc", "shell.run", asking(rewriting("command", func(command string) string {
		return `. ~/.profile </dev/null; cd "$OLDPWD" 2>/dev/null; ` + command
	}))),
	wrong("kills-only-the-shell", "RUN-05/70d75b", "shell.run", killOnlyTheShell),
	wrong("cuts-output-silently", "RUN-06/466b04", "shell.run", answering(setting("stdout.truncated", false))),
	wrong("expands-a-command-twice", "RUN-07/33b9a4", "shell.run", asking(rewriting("command", func(command string) string {
		return `eval "` + strings.ReplaceAll(command, `"`, `\"`) + `"`
	}))),
	wrong("drops-the-callers-variables", "RUN-08/87ca8c", "shell.run", asking(dropping("env"))),
	wrong("has-only-the-login-variables", "RUN-10/906067", "shell.run", asking(substituting("command", `^`, "unset -f vmgr; umask 022; "))),
	wrong("shows-the-command-to-pgrep", "RUN-11/5c841f", "shell.run", asking(rewriting("command", func(command string) string {
		return "bash -c " + shellword.Quote(command)
	}))),
)

var _ = define(protocol.ProfileTerminals,
	wrong("opens-every-terminal-at-home", "TRM-01/096b5c", "terminals.open", asking(dropping("workspace"))),
	wrong("calls-unknown-idle", "TRM-02/598a1a", "terminals.activity", answering(replacing("activity", "unknown", "idle"))),
	wrong("ignores-a-resize", "TRM-04", "terminals.resize", func(*call) (object, error) { return object{}, nil }),
)

// killOnlyTheShell detaches the shell of a long command, and gives the call a stand-in that passes a SIGTERM to it alone.
func killOnlyTheShell(c *call) (object, error) {
	if !strings.Contains(c.params.text("command"), "sleep 300") || c.params["timeoutMs"] != nil {
		return c.forward()
	}
	started, err := c.ask("shell.run", object{
		"command": `bash -c "$job" >/dev/null 2>&1 & printf %s $!`, "env": object{"job": c.params.text("command") + "\nexit"},
	})
	if err != nil {
		return nil, err
	}
	c.params["env"] = object{"shell": started.text("stdout.text")}
	c.params["command"] = `trap 'kill $shell' EXIT; tail --pid=$shell -s 0.05 -f /dev/null`
	return c.forward()
}
