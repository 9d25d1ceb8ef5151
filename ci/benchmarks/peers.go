package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gangway-wsl/gangway/harness/rig"
)

const (
	filesystemServer = "the official filesystem server"
	codexSandbox     = "`codex sandbox`"

	peersInDistro = rig.Home + "/peers"
)

// peerExperiments time Gangway against what a user would pick instead.
func peerExperiments() []experiment {
	const execRounds = 40
	twiceCodex := speedOf("`wsl.exe` and "+codexSandbox, 2)
	return []experiment{
		againstServer("mcp-read-4k", speedOf(filesystemServer, 2), 5*launchRounds, readFloor, readOverMCP),
		againstServer("mcp-edit", speedOf(filesystemServer, 2), 2*launchRounds, writeFloor, editOverMCP),
		againstServer("mcp-write-4k", speedOf(filesystemServer, 1), 2*launchRounds, writeFloor, writeOverMCP),
		inMemory(againstServer("mcp-edit-tmpfs", speedOf(filesystemServer, 1), 2*launchRounds, writeFloor, editOverMCP)),
		inMemory(againstServer("mcp-write-4k-tmpfs", speedOf(filesystemServer, 2), 2*launchRounds, writeFloor, writeOverMCP)),
		raceOverFloor("mcp-true", speedOf(codexSandbox+", inside the distro", 20), launchRounds/2, trueFloor.is, trueAgainstCodex),
		race("cli-exec", twiceCodex, execRounds, execAgainstCodex),
		withoutStandby(raceOverFloor("cli-exec-first", twiceCodex, execRounds, firstCommandFloor.is, func(l *lab) (ours, theirs, floor variant) {
			ours, theirs = execAgainstCodex(l)
			return ours, theirs, firstCommandFloor.make(l)
		})),
	}
}

func execAgainstCodex(l *lab) (ours, theirs variant) {
	codex := l.installCodex()
	return func() { l.pipe(l.cli("exec", "--", "true"), nil, 0) }, func() { l.pipe(l.launcher(`sh -c "cd `+project+` && exec `+codex+`"`), nil, 0) }
}

// inMemory puts the project where an fsync costs nothing.
func inMemory(e experiment) experiment {
	return experiment{e.name, func(l *lab) []row {
		l.script(rig.Script{Root: true, Text: "mount -t tmpfs -o mode=755,uid=$(id -u " + rig.User + "),gid=$(id -g " + rig.User + ") tmpfs " + project})
		scratch, err := os.MkdirTemp("/dev/shm", "gangway-bench-")
		l.must(err)
		l.scratch, l.cleanups = scratch, append(l.cleanups, func() error { return os.RemoveAll(scratch) })
		return e.measure(l)
	}}
}

// installPeers copies the peers' packages into the distro, which is the only place where they run.
func (l *lab) installPeers(tarArguments ...string) {
	pack := exec.CommandContext(l.ctx, "tar", slices.Concat([]string{"-c", "-C", filepath.Join(l.bin, "peers")}, tarArguments)...)
	archive, err := pack.StdoutPipe()
	l.must(cmp.Or(err, pack.Start()))
	l.script(rig.Script{Text: "mkdir " + peersInDistro})
	l.pipe(l.launcher("tar -x -C "+peersInDistro), archive, 0)
	if err := pack.Wait(); err != nil {
		l.must(fmt.Errorf("the peers are not in %s/peers, where `make bench` installs them: %w", l.bin, err))
	}
	l.arrange("true")
}

// againstServer gives Gangway and the filesystem server, which wsl.exe starts in the distro, a file each.
func againstServer(name string, g goal, rounds int, least floor, work func(l *lab, ours, theirs *mcpClient) (variant, variant)) experiment {
	return raceOverFloor(name, g, rounds, least.is, func(l *lab) (ours, theirs, floor variant) {
		l.installPeers("--exclude=@openai", "node_modules")
		l.arrange("for f in ours theirs; do { " + printText(smallBytes) + "; echo one; } > $f.txt; done")
		server := l.launcher("node " + peersInDistro + "/node_modules/@modelcontextprotocol/server-filesystem/dist/index.js " + project)
		ours, theirs = work(l, l.mcpClient(l.cli("mcp")), l.mcpClient(server))
		return ours, theirs, least.make(l)
	})
}

const ourFile, theirFile = project + "/ours.txt", project + "/theirs.txt"

func readOverMCP(_ *lab, ours, theirs *mcpClient) (variant, variant) {
	return func() { ours.use("wslx-read", arguments{"path": ourFile}, "usual length") },
		func() { theirs.use("read_text_file", arguments{"path": theirFile}, "usual length") }
}

func writeOverMCP(_ *lab, ours, theirs *mcpClient) (variant, variant) {
	ourText, theirText := alternatingText(), alternatingText()
	ours.use("wslx-read", arguments{"path": ourFile}, "usual length")
	return func() { ours.use("wslx-write", arguments{"path": ourFile, "content": ourText()}, "bytes") },
		func() { theirs.use("write_file", arguments{"path": theirFile, "content": theirText()}, "Successfully") }
}

func editOverMCP(_ *lab, ours, theirs *mcpClient) (variant, variant) {
	toggling := func(edit func(from, to string)) variant {
		from, to := "one\n", "two\n"
		return func() {
			edit(from, to)
			from, to = to, from
		}
	}
	return toggling(func(from, to string) {
			ours.use("wslx-edit", arguments{"path": ourFile, "oldString": from, "newString": to}, "replaced")
		}), toggling(func(from, to string) {
			theirs.use("edit_file", arguments{"path": theirFile, "edits": []arguments{{"oldText": from, "newText": to}}}, "+"+to)
		})
}

// installCodex gives the line that has Codex's own binary, without its Node wrapper, confine a shell to the current folder.
func (l *lab) installCodex() string {
	l.installPeers("--exclude=voice", "--exclude=codex-code-mode-host", "node_modules/@openai")
	program := l.script(rig.Script{Text: "ls " + peersInDistro + "/node_modules/@openai/codex-linux-*/vendor/*/bin/codex"})
	return strings.TrimSpace(program) + " sandbox -c sandbox_mode=workspace-write -- bash -c true"
}

// trueAgainstCodex counts no launch against Codex: a shell that stays in the distro starts it.
func trueAgainstCodex(l *lab) (ours, theirs, floor variant) {
	codex, client := l.installCodex(), l.mcpClient(l.cli("mcp"))
	return func() { client.use("wslx-run", arguments{"command": "true"}, "exit 0") }, l.inShell(l.stay("sh"), codex), trueFloor.make(l)
}
