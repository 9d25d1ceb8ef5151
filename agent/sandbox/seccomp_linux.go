package sandbox

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"runtime"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// filter gives the seccomp program that closes the way to Windows which no mount can hide: a vsock,
// made directly, through io_uring, or by the system call numbers of another ABI.
func filter() ([]byte, error) {
	const (
		numberOffset, architectureOffset, firstArgumentOffset = 0, 4, 16

		x32Bit = 0x40000000
	)
	native := map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}[runtime.GOARCH]
	refuse := bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)}
	allow := bpf.RetConstant{Val: unix.SECCOMP_RET_ALLOW}
	program, err := bpf.Assemble([]bpf.Instruction{
		bpf.LoadAbsolute{Off: architectureOffset, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: native, SkipTrue: 1},
		bpf.RetConstant{Val: unix.SECCOMP_RET_KILL_PROCESS}, // it could not even call exit

		bpf.LoadAbsolute{Off: numberOffset, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpGreaterOrEqual, Val: x32Bit, SkipTrue: 6},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: unix.SYS_IO_URING_SETUP, SkipTrue: 5},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: unix.SYS_IO_URING_ENTER, SkipTrue: 4},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: unix.SYS_IO_URING_REGISTER, SkipTrue: 3},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: unix.SYS_SOCKET, SkipFalse: 3},
		bpf.LoadAbsolute{Off: firstArgumentOffset, Size: 4}, // the low half, which is all that the kernel reads
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: unix.AF_VSOCK, SkipFalse: 1},
		refuse,
		allow,
	})
	if err != nil {
		return nil, err
	}
	var encoded bytes.Buffer
	err = binary.Write(&encoded, binary.NativeEndian, program)
	return encoded.Bytes(), err
}

// probe tries the ways out from inside a sandbox, and says whether all of them are shut.
func probe(interopFolders []string) protocol.Enforcement {
	socket, vsockErr := unix.Socket(unix.AF_VSOCK, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if vsockErr == nil {
		_ = unix.Close(socket)
	}
	_, _, ringErr := unix.Syscall(unix.SYS_IO_URING_SETUP, 0, 0, 0)
	shut := errors.Is(vsockErr, unix.EPERM) && ringErr == unix.EPERM && os.Getpid() == 1
	for _, folder := range interopFolders {
		if _, err := os.Lstat(folder); err == nil {
			entries, err := os.ReadDir(folder)
			shut = shut && err == nil && len(entries) == 0
		}
	}
	if shut {
		return protocol.EnforcementFull
	}
	return protocol.EnforcementPartial
}
