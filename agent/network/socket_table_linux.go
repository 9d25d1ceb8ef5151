package network

import (
	"cmp"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Socket is a Unix socket that listens on a file.
type Socket struct {
	Inode uint64 // it rises with each new socket
	Path  string
}

// SocketTable gives them oldest first. It also has those of other distros, which are no sockets here.
func SocketTable() (sockets []Socket) {
	const inode, path = 6, 7
	for line := range strings.Lines(readSocketTable()) {
		if accepting := strings.Contains(line, " 00010000 "); !accepting || !strings.Contains(line, " /") || strings.Contains(line, " /proc/") {
			continue
		}
		if fields := strings.Fields(line); len(fields) > path && fields[path][0] == '/' {
			number, _ := strconv.ParseUint(fields[inode], 10, 64) // the kernel wrote it
			sockets = append(sockets, Socket{number, strings.TrimSuffix(line[strings.Index(line, " /")+1:], "\n")})
		}
	}
	slices.SortFunc(sockets, func(a, b Socket) int { return cmp.Compare(a.Inode, b.Inode) })
	return sockets
}

// kernelTable stays open, since each command reads it and opening it takes as long.
var kernelTable struct {
	sync.Mutex
	file *os.File
}

func readSocketTable() string {
	kernelTable.Lock()
	defer kernelTable.Unlock()
	if kernelTable.file == nil {
		kernelTable.file, _ = os.Open("/proc/net/unix") // without it the hidden folders still hide
	}
	text, _ := io.ReadAll(io.NewSectionReader(kernelTable.file, 0, math.MaxInt64))
	return string(text)
}

// ListeningSockets gives the real paths of the SocketTable.
func ListeningSockets() (paths []string) {
	for _, socket := range SocketTable() {
		if path, err := filepath.EvalSymlinks(socket.Path); err == nil {
			paths = append(paths, path)
		}
	}
	return paths
}
