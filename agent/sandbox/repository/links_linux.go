package repository

import (
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/agent/files"
)

// Follow gives the real path that a name leads to, or would if it existed, and the links on the way.
// The folder from which a relative name starts must be a real path.
func Follow(folder, name string) (realPath string, links []string) {
	const maxLinks = 40
	if realPath = folder; path.IsAbs(name) {
		if realPath = "/"; path.Clean(name) == name && files.HasNoLink(name) {
			return name, nil
		}
	}
	for rest := strings.Split(name, "/"); len(rest) > 0; {
		part := rest[0]
		next := path.Join(realPath, part)
		if rest = rest[1:]; part != "" && part != "." && part != ".." && len(links) < maxLinks {
			if target, err := os.Readlink(next); err == nil {
				links, rest = append(links, next), slices.Concat(strings.Split(target, "/"), rest)
				if next = realPath; path.IsAbs(target) {
					next = "/"
				}
			}
		}
		realPath = next
	}
	return realPath, links
}

// read gives a regular file's content. It uses few system calls, since a workspace can have thousands of repositories.
func read(file string, limit int64) (content []byte, stat unix.Stat_t, err error) {
	fd, err := unix.Open(file, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC|unix.O_NOCTTY, 0)
	if err != nil {
		return nil, stat, err
	}
	defer unix.Close(fd)
	switch err = unix.Fstat(fd, &stat); {
	case err != nil:
		return nil, stat, err
	case stat.Mode&unix.S_IFMT == unix.S_IFDIR:
		return nil, stat, unix.EISDIR
	case stat.Mode&unix.S_IFMT != unix.S_IFREG || stat.Size > limit:
		return nil, stat, unix.EFBIG
	}
	content = make([]byte, stat.Size)
	size, err := unix.Read(fd, content)
	return content[:max(size, 0)], stat, err
}

// pathIn gives the path that a file such as commondir holds.
func pathIn(file string) string {
	content, _, _ := read(file, 1<<20)
	text, _, _ := strings.Cut(string(content), "\x00")
	return strings.TrimRight(text, "\r\n")
}
