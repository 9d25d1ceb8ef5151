package workspace

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// maxPageLines is the most lines that one call gives.
const maxPageLines = 2000

// onFile has the agent perform an operation on the file that params names.
func onFile[Q, R any](ctx context.Context, c *Core, op wire.Op[Q, R], params protocol.PathParams, request Q, streams wire.Streams) (s site, reply R, err error) {
	defer fileFailures.rename(&err)
	if !op.Code.OnlyReads() && strings.HasSuffix(params.Path, "/") {
		return s, reply, protocol.Errorf(protocol.FSNotRegularFile, "%s ends in a slash, and so names a folder; name a file", params.Path)
	}
	if s, err = c.enterFile(ctx, params); err == nil {
		reply, err = op.Call(ctx, s.agent, s.target, request, streams)
	}
	return s, reply, err
}

// Resolve identifies a file, which need not exist.
func (c *Core) Resolve(ctx context.Context, params protocol.PathParams) (protocol.ResolveResult, error) {
	s, realPath, err := onFile(ctx, c, wire.Resolve, params, wire.None{}, wire.Streams{})
	if err != nil {
		return protocol.ResolveResult{}, err
	}
	// The key is only a name, so it needs no share that works, and is the same in every session.
	key, err := s.distro.SharePath(realPath, `\\wsl.localhost`)
	return protocol.ResolveResult{Distro: s.distro.Name, Path: s.target.Path, RealPath: realPath, Key: key}, err
}

// Stat describes a file.
func (c *Core) Stat(ctx context.Context, params protocol.PathParams) (protocol.StatResult, error) {
	return c.stat(ctx, params, wire.StatRequest{})
}

// Lstat describes a file, or a link itself.
func (c *Core) Lstat(ctx context.Context, params protocol.PathParams) (protocol.StatResult, error) {
	return c.stat(ctx, params, wire.StatRequest{NoFollow: true})
}

func (c *Core) stat(ctx context.Context, params protocol.PathParams, request wire.StatRequest) (protocol.StatResult, error) {
	s, found, err := onFile(ctx, c, wire.Stat, params, request, wire.Streams{})
	result := protocol.StatResult{Distro: s.distro.Name}
	if found.Type != "" {
		result.Info = &protocol.FileInfo{Type: found.Type, Size: found.Size, Version: found.Version}
	}
	return result, err
}

// List describes the entries of a folder.
func (c *Core) List(ctx context.Context, params protocol.PathParams) (protocol.ListResult, error) {
	s, listing, err := onFile(ctx, c, wire.List, params, wire.None{}, wire.Streams{})
	return protocol.ListResult{Distro: s.distro.Name, RealPath: listing.RealPath, Entries: listing.Entries}, err
}

// gathered collects a file that is read whole. Joining its pieces once costs half of what a buffer
// that keeps growing does.
type gathered []string

func (g *gathered) Write(piece []byte) (int, error) {
	*g = append(*g, string(piece))
	return len(piece), nil
}

// Reset lets a read start again after its link was lost.
func (g *gathered) Reset() { *g = nil }

func (g *gathered) String() string { return strings.Join(*g, "") }

// ReadText gives a whole text file.
func (c *Core) ReadText(ctx context.Context, params protocol.PathParams) (protocol.ReadTextResult, error) {
	var content gathered
	read, err := c.read(ctx, params, wire.ReadRequest{Text: true, MaxBytes: c.config.MaxReadBytes}, &content)
	return protocol.ReadTextResult{Distro: read.Distro, Text: content.String(), Version: read.Version}, err
}

// ReadBytes gives a whole file.
func (c *Core) ReadBytes(ctx context.Context, params protocol.ReadBytesParams) (protocol.ReadBytesResult, error) {
	if params.MaxBytes < 0 {
		return protocol.ReadBytesResult{}, protocol.Errorf(protocol.InvalidParams, "maxBytes cannot be negative")
	}
	var content gathered
	limit := min(cmp.Or(params.MaxBytes, c.config.MaxReadBytes), c.config.MaxReadBytes)
	read, err := c.read(ctx, params.PathParams, wire.ReadRequest{MaxBytes: limit}, &content)
	return protocol.ReadBytesResult{Distro: read.Distro, Bytes: []byte(content.String()), Version: read.Version}, err
}

// StreamText writes a text file of any size to out.
func (c *Core) StreamText(ctx context.Context, params protocol.PathParams, out io.Writer) (protocol.StreamTextResult, error) {
	return c.read(ctx, params, wire.ReadRequest{Text: true}, out)
}

// StreamBytes writes the exact bytes of a file of any size to out.
func (c *Core) StreamBytes(ctx context.Context, params protocol.PathParams, out io.Writer) error {
	_, err := c.read(ctx, params, wire.ReadRequest{}, out)
	return err
}

func (c *Core) read(ctx context.Context, params protocol.PathParams, request wire.ReadRequest, out io.Writer) (protocol.StreamTextResult, error) {
	s, reply, err := onFile(ctx, c, wire.Read, params, request, wire.Streams{Out: out})
	if err == nil && len(reply.Rest) > 0 {
		_, err = out.Write(reply.Rest)
	}
	return protocol.StreamTextResult{Distro: s.distro.Name, Version: reply.Version}, err
}

// ReadLines gives one page of a text file of any size.
func (c *Core) ReadLines(ctx context.Context, params protocol.ReadLinesParams) (protocol.ReadLinesResult, error) {
	if params.Offset < 0 || params.Limit < 0 || params.Limit > maxPageLines {
		return protocol.ReadLinesResult{}, protocol.Errorf(protocol.InvalidParams,
			"offset counts from 1, and limit must be from 1 to %d", maxPageLines)
	}
	request := wire.LinesRequest{Offset: cmp.Or(params.Offset, 1), Limit: cmp.Or(params.Limit, maxPageLines)}
	s, page, err := onFile(ctx, c, wire.ReadLines, params.PathParams, request, wire.Streams{})
	return protocol.ReadLinesResult{Distro: s.distro.Name, Lines: page.Lines, TotalLines: page.Total, Version: page.Version}, err
}
