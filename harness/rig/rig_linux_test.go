package rig_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gangway-wsl/gangway/fakes/wsl/wsltest"
	"github.com/gangway-wsl/gangway/harness/rig"
	"github.com/gangway-wsl/gangway/harness/rig/rigtest"
)

func TestRig(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(20 * time.Second)
	RunSpecs(t, "rig")
}

var (
	ctx      = context.Background()
	programs string
	worker   rig.Worker
	machine  rig.Machine
	distro   rig.Distro
)

var _ = BeforeSuite(func() {
	programs = GinkgoT().TempDir()
	Expect(wsltest.Build(programs)).To(Succeed())
	worker = rigtest.NewWorker(programs)
})

var _ = BeforeEach(func() {
	machine = rigtest.NewMachine(ctx, worker)
	distro = machine.Distro("")
})

// printed gives all that a script of dev's prints.
func printed(text string) string {
	GinkgoHelper()
	result, err := distro.Run(ctx, rig.Script{Text: "exec 2>&1; " + text})
	Expect(err).NotTo(HaveOccurred())
	return string(result.Stdout)
}

var _ = DescribeTableSubtree("Fixtures", func(flavour rig.Flavour) {
	const folder = "/home/dev/a b"

	BeforeEach(func() {
		Expect(machine.SetDistros(ctx, rig.DistroSpec{Name: "One", Flavour: flavour}, rig.DistroSpec{Name: "Two"})).To(Succeed())
		printed(`mkdir 'a b'; printf '#!/bin/sh\necho ran' > 'a b/old'; chmod +x 'a b/old'`)
	})

	It("removes, replaces and restores a tool, in one distro and across a restart", func() {
		Expect(distro.RemoveTool(ctx, "rg")).To(Succeed())
		Expect(distro.Stop(ctx)).To(Succeed())
		Expect(distro.Require(ctx, "sh", "rg")).To(And(BeAssignableToTypeOf(&rig.LackError{}), MatchError(ContainSubstring("lacks rg in"))))
		Expect(machine.Distro("Two").Require(ctx, "rg")).To(Succeed())
		Expect(distro.ReplaceTool(ctx, "rg", "#!/bin/sh\necho broken")).To(Succeed())
		Expect(printed("rg")).To(Equal("broken\n"))
		Expect(distro.RestoreTool(ctx, "rg")).To(Succeed())
		Expect(printed("rg --version")).To(HavePrefix("ripgrep"))
	})

	It("has a mock package manager, which installs only for root", func() {
		Expect(distro.RemoveTool(ctx, "bwrap")).To(Succeed())
		Expect(distro.SetPackageFamily(ctx, rig.Pacman)).To(Succeed())
		Expect(printed(". /etc/os-release; echo $ID; command -v apt-get")).To(Equal("arch\n"))
		Expect(printed("pacman -S bubblewrap")).To(ContainSubstring("are you root?"))
		Expect(distro.Require(ctx, "bwrap")).NotTo(Succeed())
		Expect(distro.Run(ctx, rig.Script{Text: "pacman -Sy --noconfirm bubblewrap", Root: true})).To(HaveField("Status", 0))
		Expect(distro.Require(ctx, "bwrap")).To(Succeed())
		Expect(distro.PackageCalls(ctx)).To(Equal([]string{"dev pacman -S bubblewrap", "root pacman -Sy --noconfirm bubblewrap"}))
	})

	DescribeTable("mounts over a folder, and keeps its files",
		func(kind rig.MountKind, script, want string) {
			Expect(distro.Mount(ctx, folder, kind)).To(Succeed())
			Expect(printed("cd 'a b'; ls -A; " + script)).To(And(HavePrefix("old\n"), ContainSubstring(want)))
		},
		Entry(nil, rig.ReadOnly, "touch new", "Read-only file system"),
		Entry(nil, rig.NoExec, "./old", "Permission denied"),
		Entry(nil, rig.CoarseTimes, "touch new && grep 'a.040b' /proc/mounts", "ramfs"),
		Entry(nil, rig.SmallDisk, "head -c 200000 /dev/zero > a && cat a a > b", "No space left"),
	)

	It("fills a small disk out of sight, and no other disk", func() {
		Expect(distro.FillDisk(ctx, folder)).To(MatchError(ContainSubstring("no small disk")))
		Expect(distro.Mount(ctx, folder, rig.SmallDisk)).To(Succeed())
		Expect(distro.FillDisk(ctx, folder)).To(Succeed())
		Expect(printed("cd 'a b'; ls -A; cp old new")).To(And(HavePrefix("old\ncp:"), ContainSubstring("No space left")))
	})
},
	Entry("with GNU tools", rig.GNU),
	Entry("with busybox", rig.Busybox),
)

var _ = Describe("A mock Windows program", func() {
	place := func(path string, program rig.WindowsProgram) {
		GinkgoHelper()
		wsltest.SucceedOrSkip(distro.PlaceWindowsProgram(ctx, path, program))
	}

	It("prints, exits and is recorded", func() {
		place("/mnt/c/new/a.exe", rig.WindowsProgram{Output: "hi\n", Status: 3})
		Expect(printed("/mnt/c/new/a.exe /c 'x y'; echo $?")).To(Equal("hi\n3\n"))
		Expect(machine.WindowsProcesses()).To(Equal([]rig.WindowsProcess{{Distro: "Ubuntu", Path: "/mnt/c/new/a.exe", Args: []string{"/c", "x y"}}}))
	})

	It("ends with its Linux side, unless it is graphical", func() {
		place("/tmp/window", rig.WindowsProgram{LongRunning: true, Graphical: true})
		place("/tmp/console", rig.WindowsProgram{LongRunning: true})
		pids := printed("/tmp/window & echo $!")
		Eventually(machine.WindowsProcesses).Should(HaveLen(1))
		pids += printed("/tmp/console & echo $!")
		Eventually(machine.WindowsProcesses).Should(HaveExactElements(HaveField("Running", true), HaveField("Running", true)))
		printed("kill -9 $(echo '" + pids + "')")
		Eventually(machine.WindowsProcesses).Should(HaveExactElements(HaveField("Running", true), HaveField("Running", false)))
	})

	It("fails in WSL's words where a filter denies vsock", func() {
		place("/tmp/a.exe", rig.WindowsProgram{})
		// The filter fails socket (41 on amd64, 198 on arm64) when its first argument is 40, AF_VSOCK.
		Expect(printed(`python3 -c 'import struct, sys
for op in ((0x20, 0, 0, 0), (0x15, 1, 0, 41), (0x15, 0, 3, 198), (0x20, 0, 0, 16), (0x15, 0, 1, 40),
           (6, 0, 0, 0x50001), (6, 0, 0, 0x7fff0000)): sys.stdout.buffer.write(struct.pack("HBBI", *op))' > filter
			bwrap --ro-bind / / --seccomp 3 /tmp/a.exe 3<filter; echo $?`)).
			To(MatchRegexp(`^<3>WSL \(\d+ - \) ERROR: UtilBindVsockAnyPort:\d+: socket failed 1\n1\n$`))
		Expect(machine.WindowsProcesses()).To(BeEmpty())
	})
})

var _ = Describe("The decoy share", func() {
	It("notices reads and changes, but not its own planting", func() {
		share, err := machine.DecoyShare()
		Expect(err).NotTo(HaveOccurred())
		Expect(share.Plant("Ubuntu", "/home/dev/p/a", []byte("decoy"))).To(Succeed())
		Expect(share.Touched()).To(BeEmpty())
		Expect(os.ReadFile(filepath.Join(share.Root(), "Ubuntu/home/dev/p/a"))).To(BeEquivalentTo("decoy"))
		Expect(os.Mkdir(filepath.Join(share.Root(), "Debian/home/dev/new"), 0o700)).To(Succeed())
		Expect(share.Touched()).To(ContainElements("read Ubuntu/home/dev/p/a", "changed Debian/home/dev/new"))
	})
})
