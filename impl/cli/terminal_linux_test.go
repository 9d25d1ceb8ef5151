package cli_test

import (
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/creack/pty"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
)

var (
	keyboard *os.File
	screen   *gbytes.Buffer
)

func openTerminal() {
	shell := hostShell("-i")
	var err error
	keyboard, err = pty.StartWithSize(shell, &pty.Winsize{Rows: 30, Cols: 200})
	Expect(err).NotTo(HaveOccurred())
	screen = gbytes.NewBuffer()
	go func(to io.Writer, from io.Reader) { _, _ = io.Copy(to, from) }(screen, keyboard)
	DeferCleanup(func() {
		// After a failure something else may have the keyboard. Killing the leader hangs that up.
		defer time.AfterFunc(15*time.Second, func() { _ = shell.Process.Kill() }).Stop()
		press("exit 0\r")
		Expect(shell.Wait()).To(Succeed())
	})
	shows("host> ")
}

func press(keys string) {
	GinkgoHelper()
	Expect(keyboard.WriteString(keys)).To(Equal(len(keys)))
}

func shows(texts ...string) {
	GinkgoHelper()
	for _, text := range texts {
		Eventually(screen).Should(gbytes.Say("%s", regexp.QuoteMeta(text)))
	}
}

func enter(line string, texts ...string) {
	GinkgoHelper()
	press(line + "\r")
	shows(texts...)
}

var _ = Describe("gangway, at a terminal", func() {
	BeforeEach(openTerminal)

	It("opens a shell that follows the window, passes Ctrl-C on, and gives the terminal back", func() {
		enter(`modes=$(stty -g); gangway shell -w '~'`, "dev@", "$ ")
		enter("stty size", "30 200\r\n")
		Expect(pty.Setsize(keyboard, &pty.Winsize{Rows: 41, Cols: 180})).To(Succeed())
		enter(`until [ "$(stty size)" != "30 200" ]; do sleep 0.02; done; stty size`, "41 180\r\n")
		enter(`sh -c 'echo as""leep; exec sleep 300'`, "asleep")
		press("\x03")
		shows("$ ")
		enter(`exit $(($? - 100))`, "host> ")
		enter(`echo "status $?"; [ "$(stty -g)" = "$modes" ] && echo rest""ored`, "status 30", "restored", "host> ")
	})

	It("confines a shell that is given a mode", func() {
		enter(`gangway shell -w '~' --mode read-only`, "dev@", "$ ")
		enter("touch mine; exit", "Read-only file system", "host> ")
	})

	It("watches until Ctrl-C", func() {
		enter(`gangway watch -w '~' --json 2>&1 | { read -r ready && wsl.exe -e mkdir /home/dev/new </dev/null; cat; }`,
			`{"kind":"created","path":"/home/dev/new"}`)
		press("\x03")
		shows("host> ")
	})

	It("runs a command as root after a yes, and never after a no or a piped yes", func() {
		enter(`gangway exec -w '~' --root -- 'echo "ran as $(id -un)"'`, "[y/N] ")
		enter("y", "ran as root", "host> ")
		enter(`echo y | gangway exec -w '~' --root -- touch /refused; echo "status $?"`, "[y/N] ")
		enter("", "APPROVAL_REJECTED", "status 125", "host> ")
		enter(`gangway read -w '~' /refused`, "FS_NOT_FOUND", "host> ")
	})

	It("asks before a dangerous command, and confines it all the same", func() {
		enter(`gangway exec -w '~' --allow-dangerous -- '`+dangerousStandIn+`; touch /etc/x'`, "[y/N] ")
		enter("yes", "stand-in ran", "Read-only file system", "host> ")
	})

	It("shows a command's two outputs in the order in which it wrote them", func() {
		enter(`gangway exec -w '~' -- '`+takingTurns+`'`, strings.Repeat("out\r\nerr\r\n", 200), "host> ")
	})

	It("keeps a redirected stderr off the screen", func() {
		enter(`cd "$GANGWAY_PROFILE_DIR"; gangway exec -w '~' -- 'echo o""ut; echo e""rr >&2' 2>log; echo "log: $(<log)"`, "out\r\nlog: err\r\n", "host> ")
	})

	It("asks before it stops a distro", func() {
		enter(`gangway distro stop Debian`, "[y/N] ")
		enter("n", "Nothing was done", "host> ")
		enter(`gangway distros; gangway distro stop Debian`, "Debian  running", "[y/N] ")
		enter("y", "host> ")
		enter(`gangway distros`, "Debian  stopped", "host> ")
	})

	It("ends a command at Ctrl-C", func() {
		enter(`gangway exec -w '~' -- 'echo as""leep; sleep 300'`, "asleep")
		press("\x03")
		shows("host> ")
		enter(`echo "status $?"`, "status 130", "host> ")
	})

	It("serves the console until Ctrl-C", func() {
		enter(`gangway ui`, "Ctrl-C ends the console")
		address := regexp.MustCompile(`(http://127\.0\.0\.1:\d+/\S+)\r`)
		Eventually(screen.Contents).Should(MatchRegexp("%s", address))
		console := string(address.FindSubmatch(screen.Contents())[1])
		Expect(http.Get(console)).To(And(HaveHTTPStatus(http.StatusOK), HaveHTTPBody(HavePrefix("<!doctype html>"))))
		press("\x03")
		shows("host> ")
		Expect(http.Get(console)).Error().To(HaveOccurred())
	})

	It("searches, with grep's statuses", func() {
		enter(`printf 'one\ntwo\ntwo\n' | gangway write -w '~' a.txt; gangway search -w '~' 't.o' a.txt --limit 1`,
			"/home/dev/a.txt:2:two\r\n", "the first 1", "host> ")
		enter(`gangway search -w '~' --files '*.txt'`, "/home/dev/a.txt\r\n", "host> ")
		enter(`gangway search -w '~' three a.txt; echo "status $?"`, "status 1", "host> ")
		enter(`gangway search -w '~' '('; echo "status $?"`, "SEARCH_INVALID_PATTERN", "status 2", "host> ")
	})

	It("lists ports", func() {
		enter(`gangway ports`, "Nothing listens in Ubuntu", "host> ")
		enter(`gangway ports -d Debian --json`, `"distro": "Debian"`, `"ports": []`, "host> ")
	})

	It("completes distros and modes", func() {
		enter(`gangway __complete exec -d ''`, "Debian\trunning", "host> ")
		enter(`gangway __complete exec --mode ''`, "read-only\r\nworkspace-write\r\n", "host> ")
	})
})
