package cli_test

import (
	"strings"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
)

// dangerousStandIn is a command that the guard refuses, and that only prints.
const dangerousStandIn = `if false; then mkfs.ext4 /dev/sdz; fi; echo stand-in r""an`

// takingTurns is a command that writes to each of its outputs in turn.
const takingTurns = `for i in {1..200}; do echo out; echo err >&2; done`

// ending is how a script ends: the status of its last command, all its stdout, and a part of its stderr.
type ending struct {
	status int
	out    string
	says   string
}

// expectEnding runs a script with no terminal, in a folder on drive C:. Any command that fails ends it.
func expectEnding(script string, want ending) {
	shell := hostShell("-ec", `mkdir "$GANGWAY_PROFILE_DIR/app"; cd "$GANGWAY_PROFILE_DIR/app"; `+script)
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	session, err := gexec.Start(shell, GinkgoWriter, GinkgoWriter)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(func() { session.Kill() })
	Eventually(session).Should(gexec.Exit(want.status))
	Expect(string(session.Out.Contents())).To(Equal(want.out))
	if said := string(session.Err.Contents()); want.says == "" {
		Expect(said).To(BeEmpty())
	} else {
		Expect(said).To(ContainSubstring(want.says))
	}
}

var _ = DescribeTable("gangway exec, in a script", expectEnding,
	Entry("works in the current folder", `gangway exec -- 'pwd; echo hi >a'; cat a`, ending{out: "/mnt/c/Users/dev/app\nhi\n"}),
	Entry("passes its streams and status through", `echo in | gangway exec -- 'cat; echo err >&2; exit 7'`, ending{7, "in\n", "err\n"}),
	Entry("keeps the order of both outputs in one file", `gangway exec -- '`+takingTurns+`' >log 2>&1; cat log`, ending{out: strings.Repeat("out\nerr\n", 200)}),
	Entry("keeps the outputs apart in two files", `gangway exec -- 'echo out; echo err >&2' >a 2>b; grep . a b`, ending{out: "a:out\nb:err\n"}),
	Entry("takes several arguments literally", `gangway exec -- printf '%s|' 'a b' '$HOME' "it's" ''`, ending{out: "a b|$HOME|it's||"}),
	Entry("gives 128 more than a signal", `gangway exec -- 'kill -KILL $$'`, ending{status: 137}),
	Entry("gives 124 after a timeout", `gangway exec --timeout 100ms -- sleep 300`, ending{124, "", "ended after 100ms"}),
	Entry("gives 125 if nothing could run", `gangway exec -d Nope -- true`, ending{125, "", "DISTRO_NOT_FOUND"}),
	Entry("says what the sandbox denied", `gangway exec -w '~' -- 'git init -q p && cd p && echo hi >a && rg hi; touch /etc/x'`,
		ending{1, "a:hi\n", "denied writing /etc/x; only a wider mode allows it\ngangway: the command ran under the mode workspace-write"}),
	Entry("only reads, when started in the profile folder", `cd ..; gangway exec -- touch a`, ending{1, "", "under the mode read-only"}),
	Entry("writes there when told to", `cd ..; gangway exec -w . -- touch a; ls a`, ending{out: "a\n"}),
	Entry("is never root with nobody to ask", `echo y | gangway exec --root -- id`, ending{125, "", "APPROVAL_UNAVAILABLE"}),
	Entry("is root with full access", `gangway exec --root --mode danger-full-access -- id -un`, ending{out: "root\n"}),
	Entry("refuses a dangerous command", `gangway exec -- '`+dangerousStandIn+`'`, ending{125, "", "--allow-dangerous"}),
)

var _ = DescribeTable("gangway's file commands", expectEnding,
	Entry("keep every byte", `printf '\xff\0\r\n' | gangway write -w '~' new/a; gangway read -w '~' new/a`, ending{out: "\xff\x00\r\n"}),
	Entry("edit one match", `echo one two >a; gangway edit a --old two --new ''; cat a`, ending{out: "one \n"}),
	Entry("edit several only with --all", `echo a a >a; gangway edit a --old a --new b || gangway edit a --old a --new c --all; cat a`,
		ending{0, "c c\n", "FS_AMBIGUOUS_EDIT"}),
	Entry("never take a missing --new for nothing", `echo a >a; gangway edit a --old a`, ending{2, "", `"new" not set`}),
	Entry("are not kept out by a staging file that root left", `gangway write -w '~' a <<<one
		wsl.exe -u root -e install -m 600 /dev/null /home/dev/.gangway-af63dc4c8601ec8c.tmp </dev/null
		gangway edit -w '~' a --old one --new two; gangway read -w '~' a`, ending{out: "two\n"}),
	Entry("search with context, in any letter case", `printf 'a\nB\nc\nd\n' >f; gangway search -i -C1 b | cut -d/ -f6-`, ending{out: "app/f-1-a\napp/f:2:B\napp/f-3-c\n"}),
	Entry("say what a search has skipped", `echo a >.f; gangway search a`, ending{1, "", "--hidden"}),
	Entry("stay in the workspace", `gangway write ../a </dev/null`, ending{1, "", "FS_SANDBOX_DENIED"}),
	Entry("list names so that none steers the terminal", `mkdir a; touch $'b\e[2J'; gangway ls`, ending{out: "a/\n\"b\\x1b[2J\"\n"}),
	Entry("spell a path as the other side does", `gangway path /home/dev; gangway path 'C:\x y'`,
		ending{out: `\\wsl.localhost\Ubuntu\home\dev` + "\n/mnt/c/x y\n"}),
	Entry("go to the distro of a share path", `echo hi | gangway write -d Debian -w '~' a; share='\\wsl$\Debian\home\dev\a'
		gangway path "$share"; gangway read "$share"; gangway search hi "$share"`, ending{out: "/home/dev/a\nhi\n/home/dev/a:1:hi\n"}),
	Entry("are confined there too", `gangway write '\\wsl$\Debian\home\dev\a' </dev/null`, ending{1, "", "FS_SANDBOX_DENIED"}),
	Entry("stay in a distro that was named", `gangway ls -d Ubuntu '\\wsl$\Debian\etc'`, ending{1, "", "FS_OUTSIDE_DISTRO"}),
	Entry("stay in the distro of a workspace that was named", `gangway ls -w '~' '\\wsl$\Debian\etc'`, ending{1, "", "FS_OUTSIDE_DISTRO"}),
)

var _ = DescribeTable("gangway's own settings", expectEnding,
	Entry("apply once they are set", `gangway settings set mode read-only; gangway settings mode; gangway exec -- touch a`,
		ending{1, "read-only\n", "under the mode read-only"}),
	Entry("take a word for each item of a list", `gangway settings set writableRoots '~/a b' /srv; gangway settings get writableroots`,
		ending{out: `["~/a b","/srv"]` + "\n"}),
	Entry("come in a fixed order as JSON", `gangway settings --json | grep -oP '^  "\K\w+' | LC_ALL=C sort -c`, ending{}),
	Entry("save nothing that would be refused", `gangway settings set killGraceMs soon || gangway settings killGraceMs`, ending{0, "3000\n", "killGraceMs"}),
	Entry("can mend a file that keeps Gangway from starting", `mkdir ../.gangway; echo '{"mdoe": 1, "maxEntries": 5}' >../.gangway/config.json
		gangway settings unset mdoe; gangway settings maxEntries`, ending{out: "5\n"}),
	Entry("name the encoding of legacy files", `printf '\xc4\xe3\n' >a; gangway settings set legacyEncoding gbk; gangway edit a --old 你 --new 好; cat a`,
		ending{out: "\xba\xc3\n"}),
)

var _ = DescribeTable("gangway mcp add", expectEnding,
	Entry("saves an entry that names no project", `gangway mcp add cursor -d Debian; grep args ../.cursor/mcp.json`,
		ending{0, `      "args": ["mcp", "--distro=Debian"]` + "\n", "Restart cursor"}),
	Entry("only prints when told to", `gangway mcp add codex --print | grep -c mcp_servers.wsl; test ! -e ../.codex`, ending{0, "1\n", "config.toml"}),
	Entry("needs a project for a client that opens none", `gangway mcp add claude-desktop`, ending{1, "", "-w"}),
)

var _ = DescribeTable("gangway's commands that manage WSL", expectEnding,
	Entry("stop a distro only with --yes", `gangway distro stop Debian || gangway distro stop Debian --yes; gangway distros`,
		ending{0, "NAME    STATE    VERSION\nUbuntu  running  2  default\nDebian  stopped  2\n", "add --yes"}),
	Entry("change the default", `gangway distro set-default Debian; gangway exec -- printenv WSL_DISTRO_NAME`, ending{out: "Debian\n"}),
	Entry("export to the current folder", `gangway distro export Debian d.tar --yes &>/dev/null; tar -tf d.tar | grep -c 'etc/passwd$'`, ending{out: "1\n"}),
	Entry("set a key, and read it back", `gangway config set memory 4GB >/dev/null; gangway config get memory; cat ../.wslconfig`,
		ending{out: "4GB\n[wsl2]\nmemory=4GB\n"}),
	Entry("save nothing in a dry run", `gangway config set memory 4GB --dry-run | grep '^+m'; gangway config get memory`,
		ending{1, "+memory=4GB\n", "WSL uses its default"}),
	Entry("refuse a value that WSL would not read", `gangway config set memory 4gb`, ending{1, "", "INVALID_VALUE"}),
	Entry("find a distro's key in its wsl.conf", `gangway config set -d Debian boot.systemd true >/dev/null; gangway read -d Debian /etc/wsl.conf | grep systemd`,
		ending{out: "systemd=true\n"}),
	Entry("pass a distro that has its tools", `gangway doctor | grep -c ' ok '`, ending{out: "3\n"}),
	Entry("fail one that lacks a tool, with the remedy", `wsl.exe -u root --cd / -e rm /usr/bin/rg; set -o pipefail; gangway doctor | grep -o 'install -y ripgrep'`,
		ending{status: 1, out: "install -y ripgrep\n"}),
	Entry("show a distro's status", `gangway status -d Debian | cut -d' ' -f1 | xargs`, ending{out: "Distro Uptime Memory Swap Disk Load Processes\n"}),
)

var _ = DescribeTable("a command's timers are as exact as Linux has them", expectEnding,
	Entry("when it is confined", `gangway exec -- cat /proc/self/timerslack_ns`, ending{out: "50000\n"}),
	Entry("with full access", `gangway exec --mode danger-full-access -- cat /proc/self/timerslack_ns`, ending{out: "50000\n"}),
)

var _ = DescribeTable("gangway serve", expectEnding,
	Entry("refuses a second initialize", serve(initialize, initialize), ending{out: "INVALID_MESSAGE\n"}),
	Entry("refuses the id of a call that still runs", serve(initialize, sleep, sleep), ending{out: "INVALID_MESSAGE\n"}),
	Entry("refuses a flag that no call would obey", `gangway serve --mode read-only </dev/null`, ending{2, "", "takes no --mode"}),
)

const (
	initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":1}}`
	sleep      = `{"jsonrpc":"2.0","id":2,"method":"shell.run","params":{"command":"sleep 300"}}`
)

// serve gives a script that sends some lines, and prints the code of the second answer.
func serve(lines ...string) string {
	return `coproc gangway serve; printf '%s\n' '` + strings.Join(lines, `' '`) + `' >&${COPROC[1]}
		read -r <&${COPROC[0]}; read -r <&${COPROC[0]}; grep -oP '"code":"\K\w+' <<<"$REPLY"`
}
