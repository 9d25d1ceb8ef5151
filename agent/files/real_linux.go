package files

import (
	"errors"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// OpenReal opens a path that has no link in it, only to name it. A relative one starts at folder.
func OpenReal(folder int, path string) (*os.File, error) {
	fd, err := nameReal(folder, path)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), path), nil
}

// HasNoLink reports whether a path is a real one, as far as it exists.
func HasNoLink(path string) bool {
	err := checkReal(path)
	return err == nil || errors.Is(err, unix.ENOENT)
}

func checkReal(path string) error {
	fd, err := nameReal(unix.AT_FDCWD, path)
	if err != nil {
		return err
	}
	return unix.Close(fd)
}

func nameReal(folder int, path string) (int, error) {
	return unix.Openat2(folder, path, &unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS})
}

// DescriptorPath gives a link to the file that a descriptor of this process holds.
func DescriptorPath(fd int) string { return "/proc/self/fd/" + strconv.Itoa(fd) }

// Exists reports whether a path leads to a file of any kind.
func Exists(path string) bool { return unix.Access(path, unix.F_OK) == nil }
