package search

import (
	"bytes"
	"errors"
	"path"
	"path/filepath"
	"strings"

	"github.com/gangway-wsl/gangway/agent/charset"
	"github.com/gangway-wsl/gangway/impl/paths"
)

// maxRecordBytes has room for a path, and for all of a line that is shown.
const maxRecordBytes = 64 << 10

// results takes rg's output record by record, and stops rg once it has enough. A long record is cut.
type results[T any] struct {
	separator byte
	limit     int
	folder    string
	onDrive   bool
	parse     func(record []byte) (T, bool)
	// isUnfinished, if set, says that the separator which follows is a part of the record.
	isUnfinished func(record []byte) bool

	items     []T
	truncated bool
	partial   []byte
}

var errEnough = errors.New("enough results")

func (r *results[T]) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		record, after, whole := bytes.Cut(rest, []byte{r.separator})
		r.partial = append(r.partial, record[:min(len(record), maxRecordBytes-len(r.partial))]...)
		if !whole {
			break
		}
		if r.isUnfinished != nil && len(r.partial) < maxRecordBytes && r.isUnfinished(r.partial) {
			rest, r.partial = after, append(r.partial, r.separator)
			continue
		}
		if item, ok := r.parse(r.partial); ok {
			if r.truncated = len(r.items) == r.limit; r.truncated {
				return 0, errEnough
			}
			r.items = append(r.items, item)
		}
		rest, r.partial = after, r.partial[:0]
	}
	return len(data), nil
}

// Reset lets a search that lost its link start again.
func (r *results[T]) Reset() { r.items, r.partial = nil, nil }

func (r *results[T]) absolute(printed string) string {
	// Only the host's rg on Windows starts a path so, and there a backslash is never part of a name.
	if strings.HasPrefix(printed, `.\`) {
		printed = filepath.ToSlash(printed)
	}
	// The host's rg sees the stand-ins that a drive keeps for the characters which Windows forbids.
	if r.onDrive && !charset.IsASCII(printed) && !strings.Contains(printed, `\`) {
		if ref, err := (paths.Host{}).Parse(`\` + printed); err == nil {
			printed = ref.Rest
		}
	}
	return path.Join(r.folder, charset.ShowName(printed))
}
