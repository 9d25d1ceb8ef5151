package main

import (
	"crypto/rand"
	"strings"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

var _ = define(protocol.ProfileTools,
	wrong("ignores-a-tools-distro", "TOL-01/c4791c", "tools.call", asking(dropping("arguments.distro"))),
	wrong("always-reads-the-first-page", "TOL-02/6cbdd0", "tools.call", asking(dropping("arguments.offset"))),
	wrong("repeats-a-tasks-output", "TOL-04/2e4027", "tools.call", asking(func(params object) {
		if params.text("arguments.action") == "output" {
			params.set("arguments.cursor", 0)
		}
	})),
	wrong("serves-mcp-with-full-access", "TOL-06/6321ae", "mcp.command", asking(setting("mode", fullAccess))),
	wrong("forgets-what-was-read", "TOL-07/e6312e", "tools.call", inTool("wslx-write", asking(func(params object) { params["session"] = rand.Text() }))),
	wrong("writes-back-with-lf", "TOL-08/5d5b61", "tools.call", inTool("wslx-write", asking(setting("arguments.lineEnds", "lf")))),
	wrong("guesses-an-encoding", "TOL-08/3950db", "tools.call", inTool("wslx-read", asking(setting("arguments.encoding", "windows-1252")))),
	wrong("shows-bad-bytes-all-alike", "TOL-08/a0bf32", "tools.call", answering(substituting("text", `<0x..>`, "\uFFFD"))),
	wrong("drops-pictures", "TOL-08/d7fc3f", "tools.call", answering(dropping("image"))),
	wrong("reads-the-head-for-the-tail", "TOL-09/f0b88e", "tools.call", asking(dropping("arguments.tail"))),
	wrong("skips-files-silently", "TOL-10/833d3c", "tools.call", inTool("wslx-search", answering(substituting("text", `(?m)^\[Hidden.*`, "")))),
	wrong("sees-the-cr-before-a-line-end", "TOL-10/7b30a9", "tools.call", asking(substituting("arguments.pattern", `\$$`, `(?:\r\r)?$$`))),
	wrong("ends-what-outlasts-its-call", "TOL-11/395370", "tools.call", asking(dropping("arguments.onTimeout"))),
	wrong("gives-all-of-a-file-at-once", "TOL-11/84e388", "tools.call", inTool("wslx-read", func(c *call) (object, error) {
		return c.ask("fs.readText", object{"path": c.params.text("arguments.path")})
	})),
	wrong("refuses-numbers-as-text", "TOL-12/8c76e1", "tools.call", asking(substituting("arguments.offset", `$`, "?"))),
	wrong("ignores-the-clients-open-folder", "TOL-13/e00298", "mcp.command", asking(func(params object) {
		if params["workspace"] == nil {
			params["workspace"] = "~"
		}
	})),
)

var _ = define(protocol.ProfilePermissions,
	wrong("is-root-with-nobody-to-ask", "PRM-01/c37985", "tools.call", recovering(protocol.ApprovalUnavailable, asking(setting("mode", fullAccess)))),
	wrong("finds-danger-in-a-commit-message", "PRM-02/577509", "permissions.danger", func(c *call) (object, error) {
		return answering(func(judged object) {
			if strings.Contains(c.params.text("command"), "reboot") {
				judged["reason"] = "it reboots"
			}
		})(c)
	}),
	wrong("drops-a-wider-escalation", "PRM-04/ab017b", "permissions.escalation", answering(replacing("verdict", "wider", "redundant"))),
)

// inTool is a fault of one tool alone.
func inTool(name string, f fault) fault {
	return func(c *call) (object, error) {
		if c.params["name"] == name {
			return f(c)
		}
		return c.forward()
	}
}
