package main

import (
	"slices"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

var _ = define(protocol.ProfileFiles,
	wrong("writes-in-place", "FS-04/c801fa", "fs.write", writeInPlace),
	wrong("drops-the-mode", "FS-05/29c9e6", "fs.edit", afterwards(`chmod 644 "$file"`)),
	wrong("replaces-a-link", "FS-05/9720eb", "fs.write", func(c *call) (object, error) {
		if _, err := c.shell(`[ ! -L "$file" ] || rm "$file"`, ""); err != nil {
			return nil, err
		}
		return c.forward()
	}),
	wrong("checks-then-creates", "FS-06/0fb8b9", "fs.write", checkFirst(protocol.CreateIfAbsent)),
	wrong("checks-the-version-too-early", "FS-07/490d3f", "fs.write", checkFirst(protocol.ReplaceIfVersion)),
	wrong("ignores-the-version", "FS-07/6c6064", "fs.edit", asking(dropping("version"))),
	wrong("replaces-every-match", "FS-08/f6d9c8", "fs.edit", asking(setting("replaceAll", true))),
	wrong("evens-out-line-ends", "FS-09/e0274e", "fs.edit", afterwards(`sed -i 's/\r$//' "$file"`)),
	wrong("reads-past-the-cap", "FS-10/56ded2", "fs.readBytes", asking(dropping("maxBytes"))),
	wrong("has-no-before-text", "FS-11/1dcfc9", "fs.edit", answering(func(done object) { done["before"] = nil })),
	wrong("overwrites-a-read-only-file", "FS-15/2a7964", "fs.edit", recovering(protocol.FSPermissionDenied, func(c *call) (object, error) {
		if _, err := c.shell(`chmod u+w "$file"`, ""); err != nil {
			return nil, err
		}
		return c.forward()
	})),
	wrong("drops-the-acl", "FS-15/67c02d", "fs.edit", afterwards(`cat "$file" > new && chmod --reference="$file" new && mv new "$file"`)),
	wrong("hides-a-limitation", "LIM-01/1651ca", "initialize", func(c *call) (object, error) {
		c.params.set("config.newFileMode", protocol.NewFilePrivate)
		return declaring(func(ids []any) []any { return slices.DeleteFunc(ids, func(id any) bool { return id == "LIM-01" }) })(c)
	}).reportedAs("hidden limitation"),
	wrong("declares-a-lifted-limitation", "LIM-04/84c555", "initialize", declaring(func(ids []any) []any {
		return append(ids, "LIM-04")
	})).reportedAs("stale declaration"),
)

var _ = define(protocol.ProfileSearch,
	wrong("greps-in-any-letter-case", "SRC-01/6e042c", "search.grep", asking(rewriting("pattern", func(pattern string) string {
		return "(?i)" + pattern
	}))),
	wrong("has-no-globstar", "SRC-03/fb7982", "search.glob", asking(replacing("pattern", "**", "*"))),
	wrong("cuts-matches-silently", "SRC-03/ded9cc", "search.grep", answering(setting("truncated", false))),
)

var _ = define(protocol.ProfileWatch,
	wrong("misses-deletions", "WCH-01/960c4a", "watch.changes", reporting(func(change object) bool { return change["kind"] != "deleted" })),
	wrong("watches-another-distros-path-here", "WCH-02/aae1b8", "watch.run", asking(replacing("path", `\Debian\`, `\Ubuntu\`))),
	wrong("overflows-silently", "WCH-03/48d80c", "watch.changes", reporting(func(change object) bool { return change["kind"] != "rescan" })),
)

// writeInPlace is right about everything but the way that an existing file gets its text.
func writeInPlace(c *call) (object, error) {
	old, err := c.ask("fs.readText", object{"path": c.params["path"]})
	if err != nil || c.params["intent"] != nil || c.params["text"] == nil {
		return c.forward()
	}
	if _, err = c.shell(`cat > "$file"`, c.params.text("text")); err != nil {
		return nil, err
	}
	where, err := c.ask("fs.resolve", object{"path": c.params["path"]})
	return object{
		"distro": old["distro"], "path": where["path"], "operation": "update", "version": old.text("version") + "+",
		"before": old["text"], "after": c.params["text"],
	}, err
}

// checkFirst looks at the file once, and then writes with no guard.
func checkFirst(kind protocol.IntentKind) fault {
	return func(c *call) (object, error) {
		if c.params["intent"] == nil || c.params.text("intent.kind") != string(kind) {
			return c.forward()
		}
		found, err := c.ask("fs.lstat", object{"path": c.params["path"]})
		if err == nil && found.text("info.version") == c.params.text("intent.version") {
			c.params.set("intent", nil)
		}
		return c.forward()
	}
}

func afterwards(command string) fault {
	return func(c *call) (object, error) {
		result, err := c.forward()
		if err == nil {
			_, err = c.shell(command, "")
		}
		return result, err
	}
}

func declaring(change func(ids []any) []any) fault {
	return answering(func(hello object) { hello["limitations"] = change(hello["limitations"].([]any)) })
}

func reporting(wanted func(change object) bool) fault {
	return pushing(func(batch object) bool {
		batch.keep("changes", wanted)
		return len(batch["changes"].([]any)) > 0
	})
}
