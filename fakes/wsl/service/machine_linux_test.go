package service_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"

	"github.com/creack/pty"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"

	"github.com/gangway-wsl/gangway/fakes/wsl"
)

var _ = Describe("The channel", func() {
	It("carries arguments, input, both outputs and the status, and is no launch", func() {
		input := bytes.Repeat([]byte{0, 255}, 1<<20)
		Expect(ubuntu.Run(ctx, wsl.Script{Text: `cat; echo "$(id -un) $1" >/dev/stderr; exit 67`, Args: []string{"a 'b"}, Stdin: input})).
			To(Equal(wsl.Result{Stdout: input, Stderr: []byte("dev a 'b\n"), Status: 67}))
		Expect(ubuntu.Run(ctx, wsl.Script{Text: "id -u; kill -9 $$", Root: true})).To(Equal(wsl.Result{Stdout: []byte("0\n"), Status: 137}))
		Expect(machine.Launches()).To(BeEmpty())
	})

	It("leaves background processes alive, where launches see them", func() {
		pid := sh(ubuntu, "sleep 300 & printf $!")
		Eventually(commandLines).Should(Equal([]string{"sleep 300"}))
		Expect(launched("-e cat /proc/" + pid + "/comm")).To(Equal("sleep\n"))
	})

	It("ends a script that is cancelled", func() {
		cancellable, cancel := context.WithCancel(ctx)
		ended := make(chan error, 1)
		go func() {
			_, err := ubuntu.Run(cancellable, wsl.Script{Text: "sleep 300; true"})
			ended <- err
		}()
		Eventually(commandLines).Should(ContainElement("sleep 300"))
		cancel()
		Eventually(ended).Should(Receive(MatchError(context.Canceled)))
		Eventually(commandLines).Should(BeEmpty())
	})

	It("reaches a stopped distro without starting it", func() {
		Expect(ubuntu.Stop(ctx)).To(Succeed())
		sh(ubuntu, "echo text > note")
		Expect(machine.Distros(ctx)).To(ContainElement(wsl.DistroStatus{Name: "Ubuntu", State: wsl.Stopped, Version: 2, Default: true}))
		Expect(launched("~ -e cat note")).To(Equal("text\n"))
		Expect(machine.Distros(ctx)).To(ContainElement(wsl.DistroStatus{Name: "Ubuntu", State: wsl.Running, Version: 2, Default: true, Starts: 1}))
	})
})

var _ = Describe("A machine", func() {
	It("shares no file, process or port with another", func() {
		const listen = `python3 -c 'import socket, os, time
s = socket.create_server(("127.0.0.1", 8000)); socket.create_connection(("127.0.0.1", 8000))
if not os.fork(): time.sleep(300)'`
		sh(ubuntu, "touch ~/a /tmp/a /mnt/c/a /mnt/wsl/a; "+listen)
		other := newMachine().Distro("")
		Expect(other.Processes(ctx)).To(BeEmpty())
		Expect(sh(other, "ls ~/a /tmp/a /mnt/c/a /mnt/wsl/a 2>/dev/null; "+listen)).To(BeEmpty())
	})

	It("keeps root's files from dev", func() {
		Expect(ubuntu.Run(ctx, wsl.Script{Text: "touch /etc/x || touch /usr/bin/x || ls /root"})).To(HaveField("Status", Not(BeZero())))
	})

	It("gives a command three descriptors, and no ignored signal", func() {
		Expect(launched(`-e sh -c "ls /proc/$$/fd; grep SigIgn /proc/$$/status"`)).To(Equal("0\n1\n2\nSigIgn:\t0000000000000000\n"))
	})

	It("shares a drive's files between the host and dev, also when it is added late", func() {
		sh(ubuntu, "true")
		drive, err := machine.Drive(ctx, "d")
		Expect(err).NotTo(HaveOccurred())
		file := filepath.Join(drive, "项目")
		Expect(os.WriteFile(file, []byte("host\n"), 0o600)).To(Succeed())
		sh(ubuntu, "echo dev >> /mnt/d/项目")
		Expect(os.ReadFile(file)).To(BeEquivalentTo("host\ndev\n"))
		Expect(machine.Env()).To(ContainElement(MatchRegexp("^GANGWAY_DRIVES=C=.*:D=" + drive + "$")))
	})

	It("has a flavour with no bash or GNU tools, where bwrap works", func() {
		Expect(machine.SetDistros(ctx, wsl.DistroSpec{Name: "Alpine", Flavour: wsl.Busybox})).To(Succeed())
		Expect(launched("-- command -v bash git; readlink /bin/ls; bwrap --ro-bind / / echo ok | rg o")).To(Equal("busybox\nok\n"))
	})

	It("records each launch", func() {
		launched("-d debian -u root -e true")
		launched("-l")
		Eventually(start(launcher("--nope"))).Should(gexec.Exit(255))
		Expect(machine.Launches()).To(HaveExactElements(
			And(HaveField("Verb", "run"), HaveField("Distro", "Debian"), HaveField("User", "root")),
			And(HaveField("Verb", "list"), HaveField("Distro", "")),
			HaveField("String()", "wsl.exe --nope (exit -1)")))
	})

	It("takes no damaged archive for a distro", func() {
		command := launcher(`--import Copy C:\copy -`)
		command.Stdin = bytes.NewReader(bytes.Repeat([]byte("rubbish"), 1000))
		Eventually(start(command)).Should(gexec.Exit(255))
		Expect(machine.Distros(ctx)).To(HaveLen(2))
	})

	It("passes a terminal through, with its size and Ctrl-C", func() {
		command := launcher(`-e sh -c "trap 'echo interrupted; exit 0' INT; trap 'stty size' WINCH; stty size; while :; do sleep 300 & wait; done"`)
		terminal, err := pty.StartWithSize(command, &pty.Winsize{Rows: 30, Cols: 100})
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(terminal.Close)
		screen := gbytes.BufferReader(terminal)
		Eventually(screen).Should(gbytes.Say("30 100"))
		Expect(pty.Setsize(terminal, &pty.Winsize{Rows: 40, Cols: 120})).To(Succeed())
		Eventually(screen).Should(gbytes.Say("40 120"))
		Expect(terminal.WriteString("\x03")).Error().NotTo(HaveOccurred())
		Eventually(screen).Should(gbytes.Say("interrupted"))
		Expect(command.Wait()).To(Succeed())
	})

	It("leaves no launcher, file or descriptor when it is closed", func() {
		descriptors := func() ([]os.DirEntry, error) { return os.ReadDir("/proc/self/fd") }
		before, _ := descriptors()
		machine = newMachine()
		launched("-e true")
		sh(machine.Distro(""), "sleep 301 &")
		session := start(launcher(`-e sh -c "echo up; sleep 300"`))
		Eventually(session).Should(gbytes.Say("up"))
		Expect(machine.Close()).To(Succeed())
		Eventually(session).Should(gexec.Exit())
		Expect(machine.Folder()).NotTo(BeAnExistingFile())
		Eventually(descriptors).Should(WithTransform(func(open []os.DirEntry) int { return len(open) }, BeNumerically("<=", len(before))))
	})
})
