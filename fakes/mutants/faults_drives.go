package main

import (
	"strings"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Each of these takes a drive for a Linux disk in one of the ways of WSL-08 to WSL-13, and does no harm anywhere else.
var (
	_ = define(protocol.ProfileFiles,
		wrong("takes-another-case-for-a-new-name", "FS-13/dcaa8e", "fs.write", absentUnlessListed(func(name string) bool { return !strings.Contains(name, "~") })),
		wrong("takes-a-short-alias-for-a-new-name", "FS-13/d7d3f2", "fs.write", absentUnlessListed(func(name string) bool { return strings.Contains(name, "~") })),
		wrong("replaces-what-windows-forbids", "FS-13/7febf2", "fs.write", onDrive(asking(replacing("path", "?", "_")))),
		wrong("insists-on-a-new-files-mode", "FS-13/c5afbb", "fs.write", onDrive(insistOnMode)),
		wrong("sets-a-written-files-time", "FS-13/517fef", "fs.write", onDrive(afterwards(`touch -d "@$(date +%s.%N)" "$file"`))),
		wrong("writes-a-held-file-in-place", "FS-13/22a8ae", "fs.write", onDrive(recovering(protocol.FSIOError, writeInPlace))),
	)
	_ = define(protocol.ProfileWatch,
		wrong("trusts-inotify-on-a-drive", "WCH-03/c88636", "watch.changes", reporting(func(change object) bool {
			return !strings.HasPrefix(change.text("path"), "/mnt/c/")
		})),
	)
)

func onDrive(f fault) fault {
	return func(c *call) (object, error) {
		if !strings.HasPrefix(c.params.text("workspace"), `C:\`) {
			return c.forward()
		}
		return f(c)
	}
}

// absentUnlessListed looks for a name in its folder's listing, and writes with no guard if it is not there.
func absentUnlessListed(applies func(name string) bool) fault {
	return onDrive(func(c *call) (object, error) {
		name := c.params.text("path")
		// Only a name in capitals is looked for, so that racing creators keep their guard.
		if applies(name) && name == strings.ToUpper(name) {
			if listed, err := c.shell(`ls -A | grep -Fx -- "$file"`, ""); err == nil && listed.text("stdout.text") == "" {
				c.params.set("intent", nil)
			}
		}
		return c.forward()
	})
}

func insistOnMode(c *call) (object, error) {
	written, err := c.forward()
	if err != nil || written["operation"] != "create" {
		return written, err
	}
	if mode, err := c.shell(`stat -c %a "$file"`, ""); err != nil || mode.text("stdout.text") != "644\n" {
		return nil, protocol.Errorf(protocol.FSIOError, "the file's mode could not be set")
	}
	return written, nil
}
