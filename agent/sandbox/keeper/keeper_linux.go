package keeper

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"

	"golang.org/x/sys/unix"
)

// Verb is the argument with which the agent's binary must call Serve.
const Verb = "keeper"

const linkFd = 3

// Keeper is the agent's end of a keeper.
type Keeper struct {
	mu   sync.Mutex
	link *os.File
	lost atomic.Bool
}

// capabilities count only in the keeper's own user namespace. The last three are what an overlay
// needs of whoever mounted it.
var capabilities = []uintptr{
	unix.CAP_SYS_ADMIN, unix.CAP_SYS_CHROOT, unix.CAP_NET_ADMIN, unix.CAP_NET_BIND_SERVICE,
	unix.CAP_DAC_OVERRIDE, unix.CAP_CHOWN, unix.CAP_FOWNER,
}

// Start starts a keeper, and leaves it to the process's reaper. It stays in the distro's mount
// namespace, so it always sees the distro's mounts as they are. Root's gets no user namespace,
// which would disown other users' files.
func Start(ownNetwork bool) (*Keeper, error) {
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	defer unix.Close(ends[1])
	link := os.NewFile(uintptr(ends[0]), "keeper")
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return nil, errors.Join(err, link.Close())
	}
	defer null.Close()
	how := &syscall.SysProcAttr{Setsid: true}
	if ownNetwork {
		how.Cloneflags = unix.CLONE_NEWNET
	}
	if uid, gid := os.Getuid(), os.Getgid(); uid != 0 {
		how.Cloneflags |= unix.CLONE_NEWUSER
		how.UidMappings = []syscall.SysProcIDMap{{ContainerID: uid, HostID: uid, Size: 1}}
		how.GidMappings = []syscall.SysProcIDMap{{ContainerID: gid, HostID: gid, Size: 1}}
		how.AmbientCaps = capabilities
	}
	_, err = syscall.ForkExec("/proc/self/exe", []string{os.Args[0], Verb}, &syscall.ProcAttr{
		Dir: "/", Env: []string{"GOMAXPROCS=2"}, Files: []uintptr{null.Fd(), null.Fd(), null.Fd(), uintptr(ends[1])}, Sys: how,
	})
	if err != nil {
		return nil, errors.Join(fmt.Errorf("creating a new namespace failed: %w", err), link.Close())
	}
	return &Keeper{link: link}, nil
}

// Alive reports whether the keeper can still be given tasks.
func (k *Keeper) Alive() bool {
	if k.lost.Load() {
		return false
	}
	hungUp := []unix.PollFd{{Fd: int32(k.link.Fd())}}
	ready, _ := unix.Poll(hungUp, 0)
	return ready <= 0
}

// Close makes the keeper exit. Its sandboxes and their mounts do not depend on it.
func (k *Keeper) Close() {
	k.mu.Lock()
	defer k.mu.Unlock()
	if !k.lost.Swap(true) {
		_ = unix.Shutdown(int(k.link.Fd()), unix.SHUT_RDWR)
	}
}

// Serve performs tasks, one at a time, until the agent hangs up.
func Serve() error {
	// Tasks change their thread's namespaces, and /proc/self is the first thread's.
	runtime.LockOSThread()
	unix.CloseOnExec(linkFd)
	link := os.NewFile(linkFd, "agent")
	for {
		var request packet
		files, err := receive(link, &request)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		reply, given := perform(request, files)
		err = send(link, reply, given)
		closeAll(files)
		closeAll(given)
		if err != nil {
			return err
		}
	}
}

// onOwnThread runs work on a thread that ends with it, and so may be left in any state.
func onOwnThread(work func() error) error {
	done := make(chan error)
	go func() {
		runtime.LockOSThread()
		if err := unix.Unshare(unix.CLONE_FS); err != nil {
			done <- err
			return
		}
		done <- work()
	}()
	return <-done
}

func closeAll(files []*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}
