package main

import (
	"strings"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

var _ = define(protocol.ProfileSandbox,
	wrong("takes-read-only-for-workspace-write", "SBX-01/445577", "fs.write", asking(replacing("mode", "read-only", "workspace-write"))),
	wrong("checks-only-a-paths-spelling", "SBX-02/94d42a", "fs.write", asking(func(params object) {
		if params["mode"] == nil && strings.IndexAny(params.text("path"), "/~.") != 0 {
			params["mode"] = fullAccess
		}
	})),
	wrong("runs-unconfined-without-bwrap", "SBX-03/471bc2", "shell.run", recovering(protocol.SandboxUnavailable, asking(setting("mode", fullAccess)))),
	wrong("says-full-without-confining", "SBX-07/c31cd7", "shell.run", func(c *call) (object, error) {
		mode := c.params.text("mode")
		if mode != "" {
			return c.forward()
		}
		c.params["mode"] = fullAccess
		return answering(setting("sandbox", object{
			"mode": protocol.WorkspaceWrite, "denied": false, "enforcement": protocol.EnforcementFull, "windowsDrive": protocol.DriveVisible,
		}))(c)
	}),
	wrong("ignores-the-drive-mask", "SBX-08", "initialize", asking(dropping("config.maskWindowsDrive"))),
	wrong("keeps-gits-config-read-only", "SBX-13/1bde99", "shell.run", forCommandsWith("git config", setting("mode", string(protocol.ReadOnly)))),
	wrong("trusts-every-git-command", "SBX-14/71d1a1", "shell.run", forCommandsWith("git config", setting("mode", fullAccess))),
	wrong("lets-an-mcp-list-be-planted", "SBX-15/37552f", "shell.run", asking(setting("grants", []string{"protected:/home/dev/project/.mcp.json"}))),
	wrong("keeps-quiet-about-made-repositories", "SBX-16/0fd4e2", "shell.run", answering(dropping("notes"))),
	wrong("follows-a-planted-link", "SBX-17/9c83b0", "shell.run", recovering(protocol.SandboxUnavailable, asking(setting("mode", fullAccess)))),
	wrong("removes-history-unasked", "SBX-18/cc2ff9", "shell.run", asking(setting("grants", []string{"history:/home/dev/project/lib"}))),
	wrong("moves-the-caches", "SBX-19/433201", "shell.run", asking(setting("env.XDG_CACHE_HOME", "/tmp/cache"))),
)

// forCommandsWith changes the calls whose command holds a text.
func forCommandsWith(text string, change func(object)) fault {
	return asking(func(params object) {
		if strings.Contains(params.text("command"), text) {
			change(params)
		}
	})
}
