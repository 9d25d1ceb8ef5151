package guest

import (
	"errors"
	"fmt"
	"math"
	"os"
	"os/signal"
	"path"
	"slices"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/fakes/wsl/batch"
	"github.com/gangway-wsl/gangway/fakes/wsl/link"
)

// What the host puts where a VM's root, who is nobody in particular, can reach it.
const (
	stagedInit    = "/run/init"
	stagedGoRoot  = "/run/goroot"
	stagedDisks   = "/run/" + link.DisksFolder
	stagedWindows = "/run/" + link.WindowsFolder
	// stagedFUSE is missing on a machine that has no FUSE for us.
	stagedFUSE = "/run/fuse"
	// vmScratch is where each VM mounts a tmpfs of its own.
	vmScratch = "/run/vm"
)

type host struct {
	folder string
	ids    idMaps
}

// restoreReservedSignals undoes what glibc's posix_spawn, and so make, leaves behind: the two signals
// that it keeps for threads are ignored, and os/signal does not touch them.
func restoreReservedSignals() {
	const sigIgn, maskBytes = 1, 8
	for _, number := range []uintptr{32, 33} {
		var current, standard [4]uint64 // the kernel's struct sigaction, whose first member is the handler
		_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, number, 0, uintptr(unsafe.Pointer(&current)), maskBytes, 0, 0)
		if current[0] == sigIgn {
			_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, number, uintptr(unsafe.Pointer(&standard)), 0, maskBytes, 0, 0)
		}
	}
}

// runHost takes its folder and the Go toolchain to lend, which may be empty.
func runHost(args []string) error {
	// With handlers in place, children start with default dispositions even if we were started under nohup.
	signal.Notify(make(chan os.Signal, 1), unix.SIGHUP, unix.SIGINT, unix.SIGTERM)
	restoreReservedSignals()
	unix.Umask(0o022)
	if os.Getenv(link.BatchVariable) == "true" {
		batch.Enter()
	}
	// Whatever the user's shell left open must not reach the distros.
	if err := unix.CloseRange(doorFD, math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC); err != nil {
		return fmt.Errorf("the fake needs Linux 5.12 or later: %w", err)
	}
	h := host{folder: args[0]}
	conn, err := link.Dial(path.Join(h.folder, link.HostSocket))
	if err != nil {
		return err
	}
	defer conn.Close() // Last, since it tells the service that all is gone.
	defer h.cleanUp()
	err = h.stage(args[1])
	conn.Answer(nil, err)
	if err == nil {
		link.Door{Conn: conn}.Serve(func(_ link.Op, call int) { go answer(call, h.runVM) })
	}
	return err
}

func (h *host) stage(goRoot string) (err error) {
	if h.ids, err = planIDs(h.folder); err != nil {
		return err
	}
	var b builder
	b.do("detaching from the machine's mounts", func() error { return unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, "") })
	unmaskProc()
	b.mount("proc", "/proc", unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC, "")
	b.mount("tmpfs", "/run", 0, "mode=755")
	b.folder(vmScratch, 0o755)
	b.copyProgram("/proc/self/exe", stagedInit)
	stageFUSE(&b)
	if goRoot != "" {
		b.lend(goRoot, stagedGoRoot)
	}
	disks := path.Join(h.folder, link.DisksFolder)
	b.folder(disks, 0o755)
	b.do("handing over "+disks, func() error { return os.Chown(disks, h.ids.users[0].HostID, h.ids.groups[0].HostID) })
	b.bind(disks, stagedDisks, 0)
	b.folder(stagedWindows, 0o755)
	b.do("sharing the drives", func() error { return h.ids.shareWithDev(path.Join(h.folder, link.WindowsFolder), stagedWindows) })
	return b.err
}

// stageFUSE provides a FUSE device that any user may open, as WSL's is. Where the machine's own is
// for root alone, the host makes a node in its private /run, and leaves the machine's as it is.
func stageFUSE(b *builder) {
	const device, everyone = "/dev/fuse", 0o666
	var node unix.Stat_t
	probe, err := os.OpenFile(device, os.O_RDWR, 0)
	if err != nil || errors.Join(unix.Stat(device, &node), probe.Close()) != nil {
		return
	}
	if node.Mode&everyone == everyone {
		b.bind(device, stagedFUSE, 0)
	} else if unix.Mknod(stagedFUSE, unix.S_IFCHR, int(node.Rdev)) == nil {
		b.do("opening up "+stagedFUSE, func() error { return os.Chmod(stagedFUSE, everyone) })
	}
}

// unmaskProc removes what a container engine lays over parts of /proc, where the engine has not been told not to.
// The kernel allows no new /proc, and so no bwrap, while any part is covered.
func unmaskProc() {
	for _, entry := range slices.Backward(mountTable()) {
		if strings.HasPrefix(entry.point, "/proc/") {
			_ = unix.Unmount(entry.point, unix.MNT_DETACH)
		}
	}
}

func (h *host) runVM(machine string, door []int) (any, []int, error) {
	pid, err := startRole(stagedInit, link.RoleVM, door[0], &syscall.SysProcAttr{
		Cloneflags:                 unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWNET,
		UidMappings:                h.ids.users,
		GidMappings:                h.ids.groups,
		GidMappingsEnableSetgroups: true,
		Credential:                 &syscall.Credential{},
	}, machine)
	if err == nil {
		_, _, err = reap(pid)
	}
	return nil, nil, errors.Join(err,
		os.RemoveAll(path.Join(h.folder, link.DisksFolder, machine)),
		os.RemoveAll(path.Join(h.folder, link.WindowsFolder, machine)))
}

// cleanUp deletes what the machines left, which belongs to ids that the user cannot touch.
func (h *host) cleanUp() {
	_ = unix.Kill(-1, unix.SIGKILL) // We are pid 1, so this reaches only our own VMs.
	for {
		if _, _, err := reap(-1); err != nil {
			break
		}
	}
	_ = os.RemoveAll(path.Join(h.folder, link.DisksFolder))
	_ = os.RemoveAll(path.Join(h.folder, link.WindowsFolder))
}
