package watch

import (
	"bytes"
	"encoding/binary"
	"slices"

	"golang.org/x/sys/unix"
)

// lister reads folders through buffers that it keeps. On a large tree, what os.ReadDir allocates for
// each name costs as much as the kernel's own work.
type lister struct {
	records [32 << 10]byte
	entries []entry
}

func (l *lister) list(folder int) ([]entry, error) {
	// The offsets in a linux_dirent64.
	const lengthAt, typeAt, nameAt = 16, 18, 19
	l.entries = l.entries[:0]
	for {
		size, err := unix.Getdents(folder, l.records[:])
		if err == unix.EINTR {
			continue
		}
		if size <= 0 {
			return slices.Clone(l.entries), err
		}
		for rest := l.records[:size]; len(rest) > 0; rest = rest[binary.NativeEndian.Uint16(rest[lengthAt:]):] {
			name, _, _ := bytes.Cut(rest[nameAt:], []byte{0})
			found := entry{name: string(name), isFolder: rest[typeAt] == unix.DT_DIR}
			if rest[typeAt] == unix.DT_UNKNOWN {
				var stat unix.Stat_t
				found.isFolder = unix.Fstatat(folder, found.name, &stat, unix.AT_SYMLINK_NOFOLLOW) == nil && stat.Mode&unix.S_IFMT == unix.S_IFDIR
			}
			if found.name != "." && found.name != ".." {
				l.entries = append(l.entries, found)
			}
		}
	}
}
