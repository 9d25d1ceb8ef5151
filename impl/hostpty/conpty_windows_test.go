package hostpty_test

import (
	"fmt"
	"os"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"golang.org/x/sys/windows"

	"github.com/gangway-wsl/gangway/impl/hostpty"
)

const greetingVariable = "HOSTPTY_TEST_GREETING"

// The test program is the shell too. It opens its console by name, since Wine 8, unlike Windows,
// gives a program on a pseudoconsole no standard handles.
func TestMain(m *testing.M) {
	greeting := os.Getenv(greetingVariable)
	if greeting == "" {
		os.Exit(m.Run())
	}
	keys, _ := os.OpenFile("CONIN$", os.O_RDWR, 0)
	screen, _ := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	folder, _ := os.Getwd()
	fmt.Fprintln(screen, greeting+"@"+folder)
	var status int
	_, _ = fmt.Fscan(keys, &status)
	os.Exit(status)
}

func TestConPTY(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(30 * time.Second)
	RunSpecs(t, "hostpty")
}

func ignoresCtrlC() bool { return windows.RtlGetCurrentPeb().ProcessParameters.ConsoleFlags&1 != 0 }

var _ = Describe("a pseudoconsole", func() {
	var (
		screen *gbytes.Buffer
		pty    hostpty.PTY
		status chan int
	)

	BeforeEach(func() {
		self, err := os.Executable()
		Expect(err).NotTo(HaveOccurred())
		_, _, _ = windows.NewLazySystemDLL("kernel32.dll").NewProc("SetConsoleCtrlHandler").Call(0, 1)
		Expect(ignoresCtrlC()).To(BeTrue())
		screen, status = gbytes.NewBuffer(), make(chan int, 1)
		pty, err = hostpty.Start(hostpty.Spec{
			Program: self, Dir: `C:\Windows`, Env: []string{greetingVariable + "=ahoy"}, Rows: 24, Cols: 80, KillGrace: time.Second,
		}, screen)
		Expect(err).NotTo(HaveOccurred())
		go func(pty hostpty.PTY, status chan<- int) {
			code, _ := pty.Wait()
			status <- code
		}(pty, status)
		Eventually(screen).Should(gbytes.Say(`(?i)ahoy@C:\\Windows`))
	})

	It("takes keys, shows output and gives the exit status", func() {
		Expect(pty.Write([]byte("7\r"))).Error().NotTo(HaveOccurred())
		Eventually(status).Should(Receive(Equal(7)))
	})

	// Wine 8 delivers no Ctrl-C on a pseudoconsole, so this looks at the flag that a program inherits.
	It("does not pass on a host's ignoring of Ctrl-C", func() {
		Expect(ignoresCtrlC()).To(BeFalse())
		pty.End()
		Eventually(status).Should(Receive())
	})

	It("ends its program when it is hung up", func() {
		pty.End()
		Eventually(status).Should(Receive())
	})
})
