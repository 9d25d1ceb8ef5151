package main

import (
	"strings"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

var _ = define(protocol.ProfileDistros,
	wrong("lists-only-running-distros", "DST-01/1527f5", "distros.list", answering(func(list object) {
		list.keep("distros", func(distro object) bool { return distro["state"] == "running" })
	})),
	wrong("ignores-refresh", "DST-02/ea1dd5", "distros.list", asking(dropping("refresh"))),
	wrong("ignores-the-named-distro", "DST-03/5f3afb", "shell.run", asking(dropping("distro"))),
	wrong("answers-from-the-wrong-distro", "DST-04/4f8de2", "fs.readLines", asking(replacing("workspace", `\Debian\`, `\Ubuntu\`))),
	wrong("starts-a-stopped-distro", "DST-05/30b1e4", "distros.identity", func(c *call) (object, error) {
		return c.ask("distros.warm", object{})
	}),
)

var _ = define(protocol.ProfilePaths,
	wrong("assumes-mnt", "PTH-02/75eff0", "paths.convert", answering(replacing("linux", "/win/", "/mnt/"))),
	wrong("forgets-a-drive-projects-distro", "PTH-03/1ba3a6", "workspaces.connect", func(c *call) (object, error) {
		return c.ask("paths.convert", c.params)
	}),
	wrong("reads-another-distros-path-here", "PTH-05/a713d7", "fs.readLines", asking(replacing("path", `\Debian\`, `\Ubuntu\`))),
	wrong("folds-letter-case", "PTH-06/ec9cda", "fs.write", asking(rewriting("path", strings.ToLower))),
)

var _ = define(protocol.ProfileResident,
	wrong("launches-for-every-read", "AGT-01/aca416", "fs.readLines", func(c *call) (object, error) {
		if _, err := c.proxy.exchange(firstOwnID+c.id, "distros.list", object{"refresh": true}); err != nil {
			return nil, err
		}
		return c.forward()
	}),
	wrong("runs-a-command-twice", "AGT-04/9d9864", "shell.run", recovering(protocol.OutcomeUnknown, asking(setting("timeoutMs", 500)))),
	wrong("makes-an-edit-twice", "AGT-04/aac370", "fs.edit", recovering(protocol.OutcomeUnknown, (*call).forward)),
	wrong("installs-unasked", "AGT-08", "doctor.run", asking(setting("install", true))),
)

var _ = define(protocol.ProfilePorts,
	wrong("misses-ipv6", "PRT-01/17c041", "ports.list", answering(func(found object) {
		found.keep("ports", func(port object) bool { return !strings.Contains(port.text("address"), ":") })
	})),
	wrong("never-refreshes-the-ports", "PRT-01/b0443f", "initialize", asking(setting("config.portsRefreshMs", 3_600_000))),
)
