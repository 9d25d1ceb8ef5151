package child_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/impl/child"
)

const roleVariable = "CHILD_TEST_ROLE"

// The test program plays the processes of a tree too. They all share one stdout.
func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "":
		os.Exit(m.Run())
	case "failing":
		os.Exit(7)
	case "host":
		_, _ = child.Start(playing("leaf", os.Stdout))
	case "parent":
		_ = playing("leaf", os.Stdout).Start()
	case "leaf":
		fmt.Println("ready")
	}
	time.Sleep(time.Minute) // until it is killed
}

func TestChild(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "child")
}

func playing(role string, stdout *os.File) *exec.Cmd {
	self, _ := os.Executable()
	command := exec.Command(self)
	command.Env, command.Stdout = append(os.Environ(), roleVariable+"="+role), stdout
	return command
}

var _ = Describe("a child", func() {
	var ours, theirs *os.File

	BeforeEach(func() {
		var err error
		ours, theirs, err = os.Pipe()
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(ours.Close)
	})

	// watchTree waits for the leaf, and gives a channel that closes when no process of the tree is left.
	watchTree := func() <-chan struct{} {
		Expect(theirs.Close()).To(Succeed())
		Expect(bufio.NewReader(ours).ReadString('\n')).To(Equal("ready\n"))
		gone := make(chan struct{})
		go func(output io.Reader) {
			_, _ = io.Copy(io.Discard, output)
			close(gone)
		}(ours)
		return gone
	}

	It("gives its exit status", func(ctx context.Context) {
		Expect(child.Run(ctx, playing("failing", theirs))).To(MatchError("exit status 7"))
	})

	It("is ended with what it started", func() {
		process, err := child.Start(playing("parent", theirs))
		Expect(err).NotTo(HaveOccurred())
		gone := watchTree()
		over, cancel := context.WithCancel(context.Background())
		cancel()
		Expect(process.End(over)).NotTo(Succeed())
		Eventually(gone, 20*time.Second).Should(BeClosed())
	})

	It("does not outlive a host that is killed", func() {
		host := playing("host", theirs)
		Expect(host.Start()).To(Succeed())
		gone := watchTree()
		Expect(host.Process.Kill()).To(Succeed())
		Expect(host.Wait()).NotTo(Succeed())
		Eventually(gone, 20*time.Second).Should(BeClosed())
	})
})
