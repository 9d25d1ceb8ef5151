package workspace

import (
	"context"
	"strings"

	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// StoreText is an unguarded Write for a caller that shows no diff. Bringing back the text before and
// after would be most of the work for a large file.
func (c *Core) StoreText(ctx context.Context, params protocol.PathParams, text string) (protocol.MutationResult, error) {
	start := min(len(text), wire.ChunkBytes/2)
	var rest wire.Streams
	if start < len(text) {
		rest.In = strings.NewReader(text[start:])
	}
	return mutated(onFile(ctx, c, wire.Write, params, wire.WriteRequest{Start: []byte(text[:start]), KeepBOM: true}, rest))
}
