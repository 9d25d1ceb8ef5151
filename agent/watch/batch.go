package watch

import "github.com/gangway-wsl/gangway/spec/protocol"

const maxBatch = 1000

// batch gathers the changes that are known at one moment.
type batch struct {
	send    func([]protocol.Change) error
	err     error
	changes []protocol.Change
	// fresh holds the paths whose latest change already tells the caller to read them.
	fresh map[string]bool
}

func (b *batch) add(change protocol.Change) {
	if change.Kind == protocol.PathChanged && b.fresh[change.Path] {
		return
	}
	if b.fresh == nil {
		b.fresh = map[string]bool{}
	}
	b.fresh[change.Path] = change.Kind != protocol.PathDeleted
	if b.changes = append(b.changes, change); len(b.changes) == maxBatch {
		b.flush()
	}
}

func (b *batch) flush() {
	if len(b.changes) > 0 && b.err == nil {
		b.err = b.send(b.changes)
	}
	b.changes, b.fresh = nil, nil
}
