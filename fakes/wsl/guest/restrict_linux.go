package guest

import (
	"bytes"
	"errors"
	"os"
	"path"
	"strconv"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/fakes/wsl/link"
)

// absent marks an argument that a system call does not have.
const absent = -1

// refusal says which arguments of a system call name its file, and how a drive refuses it.
type refusal struct {
	folder, name int
	// flags, if present, must be set for the call to be refused.
	flags int
	errno unix.Errno
}

var refusals = map[int32]refusal{
	unix.SYS_FCHMOD:    {0, absent, absent, unix.EPERM},
	unix.SYS_FCHMODAT:  {0, 1, absent, unix.EPERM},
	unix.SYS_FCHMODAT2: {0, 1, absent, unix.EPERM},
	unix.SYS_FCHOWN:    {0, absent, absent, unix.EPERM},
	unix.SYS_FCHOWNAT:  {0, 1, absent, unix.EPERM},
	unix.SYS_LINKAT:    {2, 3, absent, unix.EPERM},
	unix.SYS_RENAMEAT2: {2, 3, 4, unix.EINVAL},
}

// notification is the kernel's seccomp_notif.
type notification struct {
	id       uint64
	tid, _   uint32
	call     int32
	_        uint32
	_        uint64
	argument [6]uint64
}

// verdict is the kernel's seccomp_notif_resp.
type verdict struct {
	id    uint64
	_     int64
	errno int32
	flags uint32
}

// restrictDrives has the kernel ask us about those calls, for this thread and all that it starts.
// A filter alone cannot see paths, and would refuse them in the home folder too.
func restrictDrives() error {
	filter := []unix.SockFilter{{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}}
	for _, table := range []map[int32]refusal{refusals, olderRefusals} {
		for call := range table {
			filter = append(filter,
				unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: uint32(call), Jf: 1},
				unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_USER_NOTIF})
		}
	}
	filter = append(filter, unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW})
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	// Without the second flag, any signal would fail a waiting call with EINTR.
	const flags = unix.SECCOMP_FILTER_FLAG_NEW_LISTENER | unix.SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV
	listener, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return errno
	}
	go judgeCalls(listener)
	return nil
}

func judgeCalls(listener uintptr) {
	for {
		var asked notification
		_, _, errno := unix.Syscall(unix.SYS_IOCTL, listener, unix.SECCOMP_IOCTL_NOTIF_RECV, uintptr(unsafe.Pointer(&asked)))
		if errno == unix.EINTR || errno == unix.ENOENT {
			continue
		} else if errno != 0 {
			return
		}
		reply := asked.judge()
		_, _, _ = unix.Syscall(unix.SYS_IOCTL, listener, unix.SECCOMP_IOCTL_NOTIF_SEND, uintptr(unsafe.Pointer(&reply)))
	}
}

func (n *notification) judge() verdict {
	rule, known := refusals[n.call]
	if !known {
		rule = olderRefusals[n.call]
	}
	if rule.flags == absent || n.argument[rule.flags] != 0 {
		file := n.file(rule)
		for _, drive := range driveMounts() {
			if strings.HasPrefix(file+"/", drive.Linux+"/") {
				return verdict{id: n.id, errno: -int32(rule.errno)}
			}
		}
	}
	return verdict{id: n.id, flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE}
}

// file is the path that a call is about. It avoids /proc/PID/fd and mem, which a sandboxed caller may have closed.
func (n *notification) file(rule refusal) string {
	var name string
	if rule.name != absent {
		name = n.readString(uintptr(n.argument[rule.name]))
	}
	if number, viaProc := strings.CutPrefix(name, "/proc/self/fd/"); viaProc {
		number, name, _ = strings.Cut(number, "/")
		fd, _ := strconv.Atoi(number)
		return path.Join(n.descriptorPath(fd), name)
	}
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	if rule.folder != absent && int32(n.argument[rule.folder]) != unix.AT_FDCWD {
		return path.Join(n.descriptorPath(int(int32(n.argument[rule.folder]))), name)
	}
	folder, _ := os.Readlink("/proc/" + strconv.Itoa(int(n.tid)) + "/cwd")
	return path.Join(folder, name)
}

func (n *notification) readString(address uintptr) string {
	text := make([]byte, unix.PathMax)
	local := []unix.Iovec{{Base: &text[0], Len: unix.PathMax}}
	_, _ = unix.ProcessVMReadv(int(n.tid), local, []unix.RemoteIovec{{Base: address, Len: unix.PathMax}}, 0)
	text, _, _ = bytes.Cut(text, []byte{0})
	return string(text)
}

func (n *notification) descriptorPath(fd int) string {
	process, openErr := unix.PidfdOpen(readStatus(int(n.tid)).number("Tgid"), 0)
	copied, copyErr := unix.PidfdGetfd(process, fd, 0)
	defer link.CloseAll(process, copied)
	if errors.Join(openErr, copyErr) != nil {
		return ""
	}
	target, _ := os.Readlink("/proc/self/fd/" + strconv.Itoa(copied))
	return target
}
