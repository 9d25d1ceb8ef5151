package main_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"

	"github.com/gangway-wsl/gangway/fakes/wsl/wsltest"
)

func TestFakeWSL(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(30 * time.Second)
	RunSpecs(t, "fakewsl")
}

var programs string

var _ = BeforeSuite(func() {
	programs = GinkgoT().TempDir()
	Expect(wsltest.Build(programs, "fakes/wsl/cmd/fakewsl")).To(Succeed())
})

var _ = Describe("fakewsl run", func() {
	var scratch string
	var env []string

	BeforeEach(func() {
		var err error
		scratch, err = os.MkdirTemp("/var/tmp", "scratch-")
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(os.RemoveAll, scratch)
		env = append(os.Environ(), "FAKEWSL_TMPDIR="+scratch)
	})

	run := func(args ...string) *gexec.Session {
		command := exec.Command(filepath.Join(programs, "fakewsl"), append([]string{"run"}, args...)...)
		command.Env, command.SysProcAttr = env, &syscall.SysProcAttr{Setpgid: true}
		session, err := gexec.Start(command, GinkgoWriter, GinkgoWriter)
		Expect(err).NotTo(HaveOccurred())
		return session
	}

	// remains lists the files in the scratch folder, and the processes that were started for it.
	remains := func() []string {
		found, _ := filepath.Glob(scratch + "/*")
		lines, _ := filepath.Glob("/proc/[0-9]*/cmdline")
		for _, file := range lines {
			if line, _ := os.ReadFile(file); strings.Contains(string(line), scratch) {
				found = append(found, string(line))
			}
		}
		return found
	}

	It("passes arguments and the status through, and cleans up before it exits", func() {
		session := run("--backend", "local", "--", "wsl.exe", "--cd", "/tmp", "-e", "sh", "-c", `echo "$0"; exit 7`, `a "b" \`)
		Eventually(session).Should(gexec.Exit(7))
		Expect(session.Out.Contents()).To(BeEquivalentTo("a \"b\" \\\n"))
		Expect(remains()).To(BeEmpty())
	})

	DescribeTable("leaves nothing behind after a signal to its process group",
		func(signal syscall.Signal) {
			const daemon = `mkdir -m 0 /root/locked; setsid sh -c 'echo up; sleep 300; true' "$0" & wait`
			session := run("--backend", "local", "wsl.exe", "-u", "root", "--cd", "/", "-e", "sh", "-c", daemon, scratch)
			Eventually(session).Should(gbytes.Say("up"))
			Expect(remains()).NotTo(BeEmpty())
			Expect(syscall.Kill(-session.Command.Process.Pid, signal)).To(Succeed())
			Eventually(session).Should(gexec.Exit())
			Eventually(remains).Should(BeEmpty())
		},
		Entry("Ctrl-C", syscall.SIGINT),
		Entry("kill -9", syscall.SIGKILL),
	)

	Context("with no engine that works", func() {
		BeforeEach(func() {
			tools := GinkgoT().TempDir()
			Expect(os.WriteFile(tools+"/podman", []byte("#!/bin/sh\necho out of order >&2; exit 1\n"), 0o700)).To(Succeed())
			env = append(env, "PATH="+tools+":"+os.Getenv("PATH"), "DOCKER_HOST=unix://"+tools+"/none.sock", "XDG_CACHE_HOME="+tools)
		})

		It("falls back to local namespaces, and says why", func() {
			session := run("true")
			Eventually(session).Should(gexec.Exit(0))
			Expect(session.Err).To(gbytes.Say("using local namespaces: .*podman did not start: out of order"))
		})

		It("fails if containers were asked for", func() {
			Eventually(run("--backend", "container", "true")).Should(gexec.Exit(125))
			Expect(remains()).To(BeEmpty())
		})
	})

	DescribeTable("names what is wrong",
		func(status int, message string, args ...string) {
			session := run(args...)
			Eventually(session).Should(gexec.Exit(status))
			Expect(session.Err).To(gbytes.Say(message))
		},
		Entry("no command", 125, "Usage:"),
		Entry("an unknown backend", 125, "use auto, container or local", "--backend", "cloud", "true"),
		Entry("an unknown command", 127, "no-such-command", "--backend", "local", "no-such-command"),
	)
})
