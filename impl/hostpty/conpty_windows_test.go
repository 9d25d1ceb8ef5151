package hostpty_test

import (
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"

	"github.com/gangway-wsl/gangway/impl/hostpty"
)

func TestConPTY(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(30 * time.Second)
	RunSpecs(t, "hostpty")
}

var _ = Describe("a pseudoconsole", func() {
	var (
		screen *gbytes.Buffer
		pty    hostpty.PTY
		status chan int
	)

	BeforeEach(func() {
		var err error
		screen, status = gbytes.NewBuffer(), make(chan int, 1)
		pty, err = hostpty.Start(hostpty.Spec{
			Program: "cmd.exe", Dir: `C:\Windows`, Env: []string{"GREETING=ahoy"}, Rows: 24, Cols: 80, KillGrace: time.Second,
		}, screen)
		Expect(err).NotTo(HaveOccurred())
		go func(pty hostpty.PTY, status chan<- int) {
			code, _ := pty.Wait()
			status <- code
		}(pty, status)
		Eventually(screen).Should(gbytes.Say(`(?i)C:\\Windows>`))
	})

	It("takes keys, shows output and gives the exit status", func() {
		Expect(pty.Write([]byte("echo %GREETING%\r"))).Error().NotTo(HaveOccurred())
		Eventually(screen).Should(gbytes.Say("ahoy"))
		Expect(pty.Write([]byte("exit 7\r"))).Error().NotTo(HaveOccurred())
		Eventually(status).Should(Receive(Equal(7)))
	})

	It("ends its program when it is hung up", func() {
		pty.End()
		Eventually(status).Should(Receive())
	})
})
