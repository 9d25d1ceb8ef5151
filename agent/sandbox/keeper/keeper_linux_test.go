package keeper_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/agent/sandbox/keeper"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == keeper.Verb {
		if keeper.Serve() != nil {
			os.Exit(1)
		}
		return
	}
	m.Run()
}

func TestKeeper(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "agent/sandbox/keeper")
}

var _ = Describe("a running sandbox", func() {
	var (
		folder string
		sh     func(command string) string
		mount  func(keeper.Mount) *keeper.Mounted
		empty  *keeper.Folder
	)

	BeforeEach(func() {
		folder, _ = filepath.EvalSymlinks(GinkgoT().TempDir())
		Expect(os.MkdirAll(folder+"/data/secret", 0o700)).To(Succeed())
		Expect(os.WriteFile(folder+"/data/secret/key", []byte("dummy"), 0o600)).To(Succeed())
		k, err := keeper.Start(true)
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(k.Close)
		empty, err = k.NewFolder()
		Expect(err).NotTo(HaveOccurred())
		Expect(errors.Join(os.Mkdir(empty.Path+"/secret", 0o700), os.WriteFile(empty.Path+"/key", nil, 0o600))).To(Succeed())
		bwrap, err := exec.LookPath("bwrap")
		Expect(err).NotTo(HaveOccurred())
		output, theirOutput, _ := os.Pipe()
		theirInput, input, _ := os.Pipe()
		DeferCleanup(input.Close)
		Expect(k.Spawn([]string{
			bwrap, "--unshare-user", "--cap-drop", "ALL", "--ro-bind", "/", "/", "--dev", "/dev", "--tmpfs", "/run", "--remount-ro", "/run", "sh", "-c", "exec sh <&3 2>/dev/null",
		}, os.Environ(), theirOutput, theirOutput, theirInput)).To(Succeed())
		Expect(theirOutput.Close()).To(Succeed())
		said := bufio.NewReader(output)
		sh = func(command string) string {
			_, _ = io.WriteString(input, fmt.Sprintf("cd %s; { %s; } 2>/dev/null; printf @\n", folder, command))
			text, err := said.ReadString('@')
			Expect(err).NotTo(HaveOccurred(), text)
			return strings.TrimSpace(strings.TrimSuffix(text, "@"))
		}
		namespace, err := os.Open("/proc/" + sh("echo $$") + "/ns/mnt")
		Expect(err).NotTo(HaveOccurred())
		mount = func(m keeper.Mount) *keeper.Mounted {
			made, err := k.Mount(namespace, []keeper.Mount{m})
			Expect(err).NotTo(HaveOccurred())
			return made[0]
		}
	})

	hide := func(path string) *keeper.Mounted {
		return mount(keeper.Mount{Kind: keeper.Stored, Path: folder + path, Source: empty.Source + "/" + filepath.Base(path)})
	}

	It("has a network of its own", func() {
		Expect(sh("grep -c : /proc/net/dev")).To(Equal("1"))
	})

	It("loses sight of a folder or a file, and gets it back", func() {
		for _, path := range []string{"/data/secret", "/data/secret/key"} {
			hidden := hide(path)
			Expect(sh("cat data/secret/key")).To(BeEmpty())
			Expect(hidden.Remove()).To(Succeed())
			Expect(sh("cat data/secret/key")).To(Equal("dummy"))
		}
		Expect(hide("/absent/key")).To(BeNil())
	})

	It("can write an opened folder, where what was hidden stays hidden, until that is taken back", func() {
		hide("/data/secret")
		opened := mount(keeper.Mount{Kind: keeper.Open, Path: folder + "/data", Writable: true})
		Expect(sh("touch data/a data/secret/b; ls data/a data/secret/*")).To(Equal("data/a"))
		Expect(opened.Remove()).To(Succeed())
		Expect(sh("touch data/b; ls data/b data/secret/*")).To(BeEmpty())
	})

	It("is shown files in a read-only folder of its own", func() {
		mount(keeper.Mount{Kind: keeper.Show, Path: "/run/a/b/key", Source: folder + "/data/secret/key", MakePoint: true})
		Expect(os.WriteFile(empty.Path+"/text", []byte(" text"), 0o600)).To(Succeed())
		mount(keeper.Mount{Kind: keeper.Stored, Path: "/run/a/text", Source: empty.Source + "/text", MakePoint: true})
		Expect(sh("touch /run/c; cat /run/a/b/key /run/a/text; ls /run/c")).To(Equal("dummy text"))
	})
})
