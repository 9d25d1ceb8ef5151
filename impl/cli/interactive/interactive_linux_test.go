// Package interactive_test uses the built command from a terminal, as a person does.
package interactive_test

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"testing"
	"time"

	"github.com/creack/pty"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"

	"github.com/gangway-wsl/gangway/fakes/wsl/wsltest"
)

func TestInteractive(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(30 * time.Second)
	RunSpecs(t, "interactive")
}

var (
	keyboard *os.File
	screen   *gbytes.Buffer
)

// The specs share one host shell, on one fake machine.
var _ = BeforeSuite(func() {
	programs := GinkgoT().TempDir()
	Expect(wsltest.Build(programs, "fakewsl", "../../../impl/cmd/gangway", "../../../agent/cmd/gangway-agent")).To(Succeed())
	agent := filepath.Join(programs, "gangway-agent")
	Expect(os.Rename(agent, agent+"-linux-"+runtime.GOARCH)).To(Succeed())
	shell := exec.Command(filepath.Join(programs, "fakewsl"), "run", "--backend", "local", "--", "bash", "--norc", "-i")
	shell.Env = append(os.Environ(), "PATH="+programs+":"+os.Getenv("PATH"), "PS1=host> ", "TERM=dumb", "HISTFILE=")
	var err error
	keyboard, err = pty.StartWithSize(shell, &pty.Winsize{Rows: 30, Cols: 200})
	Expect(err).NotTo(HaveOccurred())
	screen = gbytes.NewBuffer()
	go func() { _, _ = io.Copy(screen, keyboard) }()
	DeferCleanup(func() {
		// After a failure something else may have the keyboard. Killing the leader hangs that up.
		defer time.AfterFunc(15*time.Second, func() { _ = shell.Process.Kill() }).Stop()
		press("exit 0\r")
		Expect(shell.Wait()).To(Succeed())
	})
	shows("host> ")
})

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

var _ = Describe("gangway", func() {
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
