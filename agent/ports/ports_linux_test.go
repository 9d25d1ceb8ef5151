package ports

import (
	"net"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

func TestPorts(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "ports")
}

func listen() (net.Listener, int) {
	GinkgoHelper()
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(func() { _ = listener.Close() })
	return listener, listener.Addr().(*net.TCPAddr).Port
}

var _ = Describe("the listening ports", func() {
	It("have their address and process, and leave out connections", func() {
		listener, port := listen()
		connection, err := net.Dial("tcp4", listener.Addr().String())
		Expect(err).NotTo(HaveOccurred())
		defer connection.Close()
		list, err := List()
		Expect(err).NotTo(HaveOccurred())
		Expect(list).To(ContainElement(protocol.Port{Port: port, Address: "127.0.0.1", Pid: os.Getpid(), Process: "ports.test"}))
		Expect(list).NotTo(ContainElement(SatisfyAll(HaveField("Pid", os.Getpid()), Not(HaveField("Port", port)))))
	})

	It("are the same from sock_diag and from /proc", func() {
		_, port := listen()
		fromProc, err := readTable("/proc/net/tcp")
		Expect(err).NotTo(HaveOccurred())
		var ours socket
		Expect(fromProc).To(ContainElement(Satisfy(func(s socket) bool { return int(s.Port()) == port }), &ours))
		Expect(askKernel(unix.AF_INET)).To(ContainElement(ours))
	})

	DescribeTable("are read from /proc in its own byte order", func(text, want string) {
		Expect(parseAddress(text).String()).To(Equal(want))
	},
		Entry(nil, "0100007F:1F90", "127.0.0.1:8080"),
		Entry(nil, "00000000000000000000000001000000:0016", "[::1]:22"),
		Entry(nil, "0000000000000000FFFF00000100007F:0050", "127.0.0.1:80"),
	)

	It("are summed up afresh only when the summary is too old", func() {
		kept, fresh := &Summary{MaxAge: time.Hour}, &Summary{}
		before := kept.String()
		_, port := listen()
		Expect(kept.String()).To(Equal(before))
		Expect(strings.Split(fresh.String(), ",")).To(ContainElement(strconv.Itoa(port)))
	})
})
