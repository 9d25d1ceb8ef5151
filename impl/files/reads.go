// Package files reads and changes files in a distro.
package files

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/gangway-wsl/gangway/agent/budget"
	"github.com/gangway-wsl/gangway/agent/charset"
	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/impl/config"
	"github.com/gangway-wsl/gangway/impl/failure"
	"github.com/gangway-wsl/gangway/impl/site"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Service does so as the user whom Sites lets in.
type Service struct {
	Sites    site.Entrance
	Settings *config.Config
}

// MaxPageLines is the most lines that one call gives.
const MaxPageLines = 2000

// onFile has the agent perform an operation on the file that params names.
func onFile[Q, R any](ctx context.Context, v Service, op wire.Op[Q, R], params protocol.PathParams, request Q, streams wire.Streams) (s site.Site, reply R, err error) {
	defer failure.OfFiles.Rename(&err)
	if err := refuseFolder(params.Path); err != nil && !op.Code.OnlyReads() {
		return s, reply, err
	}
	if s, err = site.EnterFile(ctx, v.Sites, params); err == nil {
		reply, err = op.Call(ctx, s.Agent, s.Address, request, streams)
		err = Suggest(ctx, s, err)
	}
	return s, reply, err
}

func refuseFolder(path string) error {
	if strings.HasSuffix(path, "/") {
		return protocol.Errorf(protocol.FSNotRegularFile, "%s ends in a slash, and so names a folder; name a file", path)
	}
	return nil
}

func enter(ctx context.Context, v Service, params protocol.PathParams) (_ site.Site, err error) {
	defer failure.OfFiles.Rename(&err)
	return site.EnterFile(ctx, v.Sites, params)
}

// Resolve identifies a file, which need not exist.
func (v Service) Resolve(ctx context.Context, params protocol.PathParams) (protocol.ResolveResult, error) {
	s, realPath, err := onFile(ctx, v, ops.Resolve, params, wire.None{}, wire.Streams{})
	if err != nil {
		return protocol.ResolveResult{}, err
	}
	return resolved(s, realPath)
}

func resolved(s site.Site, realPath string) (protocol.ResolveResult, error) {
	// The key is only a name, so it needs no share that works, and is the same in every session.
	realPath = charset.ShowName(realPath)
	key, err := s.Paths().SharePath(realPath, `\\wsl.localhost`)
	return protocol.ResolveResult{Distro: s.Distro, Path: s.Path, RealPath: realPath, Key: key}, err
}

// Stat describes a file.
func (v Service) Stat(ctx context.Context, params protocol.PathParams) (protocol.StatResult, error) {
	return v.stat(ctx, params, ops.StatRequest{})
}

// Lstat describes a file, or a link itself.
func (v Service) Lstat(ctx context.Context, params protocol.PathParams) (protocol.StatResult, error) {
	return v.stat(ctx, params, ops.StatRequest{NoFollow: true})
}

func (v Service) stat(ctx context.Context, params protocol.PathParams, request ops.StatRequest) (protocol.StatResult, error) {
	s, found, err := onFile(ctx, v, ops.Stat, params, request, wire.Streams{})
	return described(s, found), err
}

func described(s site.Site, found ops.StatReply) protocol.StatResult {
	result := protocol.StatResult{Distro: s.Distro}
	if found.Type != "" {
		result.Info = &protocol.FileInfo{Type: found.Type, Size: found.Size, Version: found.Version}
	}
	return result
}

// List describes the entries of a folder.
func (v Service) List(ctx context.Context, params protocol.PathParams) (protocol.ListResult, error) {
	s, listing, err := onFile(ctx, v, ops.List, params, wire.None{}, wire.Streams{})
	for i := range listing.Entries {
		entry := &listing.Entries[i]
		entry.Name, entry.RealPath = charset.ShowName(entry.Name), charset.ShowName(entry.RealPath)
	}
	return protocol.ListResult{Distro: s.Distro, RealPath: charset.ShowName(listing.RealPath), Entries: listing.Entries}, err
}

// holder is the memory for a file that is read whole. Its Reset lets a read start again after its link was lost.
type holder interface {
	io.Writer
	Grow(int)
	Reset()
}

// readWhole reads a file into memory. For a large one, it first asks the size, waits for room in the
// budget, and sets aside just that much.
func (v Service) readWhole(ctx context.Context, params protocol.PathParams, request ops.ReadRequest, content holder) (protocol.StreamTextResult, error) {
	small := request
	small.MaxBytes = min(request.MaxBytes, budget.FreeBytes)
	read, err := v.read(ctx, params, small, content)
	if protocol.CodeOf(err) != protocol.FSTooLarge || small == request {
		return read, err
	}
	content.Reset()
	if found, err := v.Stat(ctx, params); err == nil && found.Info != nil && found.Info.Size <= request.MaxBytes {
		release, err := budget.Take(ctx, found.Info.Size)
		if failure.OfFiles.Rename(&err); err != nil {
			return read, err
		}
		defer release()
		content.Grow(int(found.Info.Size))
	}
	return v.read(ctx, params, request, content)
}

// ReadText gives a whole text file.
func (v Service) ReadText(ctx context.Context, params protocol.PathParams) (protocol.ReadTextResult, error) {
	var content strings.Builder
	read, err := v.readWhole(ctx, params, ops.ReadRequest{Text: true, MaxBytes: v.Settings.MaxReadBytes}, &content)
	return protocol.ReadTextResult{Distro: read.Distro, Text: content.String(), Version: read.Version}, err
}

// ReadBytes gives a whole file, or a range of one.
func (v Service) ReadBytes(ctx context.Context, params protocol.ReadBytesParams) (protocol.ReadBytesResult, error) {
	if params.MaxBytes < 0 {
		return protocol.ReadBytesResult{}, protocol.Errorf(protocol.InvalidParams, "maxBytes cannot be negative")
	}
	if params.Offset != 0 || params.Length != nil {
		return v.readBytesAt(ctx, params)
	}
	content := bytes.NewBuffer([]byte{})
	limit := min(cmp.Or(params.MaxBytes, v.Settings.MaxReadBytes), v.Settings.MaxReadBytes)
	read, err := v.readWhole(ctx, params.PathParams, ops.ReadRequest{MaxBytes: limit}, content)
	return protocol.ReadBytesResult{Distro: read.Distro, Bytes: content.Bytes(), Version: read.Version}, err
}

func (v Service) readBytesAt(ctx context.Context, params protocol.ReadBytesParams) (protocol.ReadBytesResult, error) {
	switch {
	case params.Length == nil || *params.Length < 0 || params.Offset < 0:
		return protocol.ReadBytesResult{}, protocol.Errorf(protocol.InvalidParams, "a range needs a length, and neither that nor its offset can be negative")
	case *params.Length > v.Settings.MaxReadBytes:
		return protocol.ReadBytesResult{}, protocol.Errorf(protocol.FSTooLarge, "a range can have at most %d bytes; read it in parts", v.Settings.MaxReadBytes)
	}
	s, read, err := v.readRange(ctx, params.PathParams, params.Offset, *params.Length)
	return protocol.ReadBytesResult{Distro: s.Distro, Bytes: read.Bytes, Version: read.Version}, err
}

// StreamText writes a text file of any size to out.
func (v Service) StreamText(ctx context.Context, params protocol.PathParams, out io.Writer) (protocol.StreamTextResult, error) {
	return v.read(ctx, params, ops.ReadRequest{Text: true}, out)
}

// StreamBytes writes the exact bytes of a file of any size to out.
func (v Service) StreamBytes(ctx context.Context, params protocol.PathParams, out io.Writer) error {
	_, err := v.read(ctx, params, ops.ReadRequest{}, out)
	return err
}

func (v Service) read(ctx context.Context, params protocol.PathParams, request ops.ReadRequest, out io.Writer) (protocol.StreamTextResult, error) {
	s, reply, err := onFile(ctx, v, ops.Read, params, request, wire.Streams{Out: out})
	if err == nil && len(reply.Rest) > 0 {
		_, err = out.Write(reply.Rest)
	}
	return protocol.StreamTextResult{Distro: s.Distro, Version: reply.Version}, err
}

// ReadRange gives at most length bytes of any file, from offset. A negative offset counts from its end.
func (v Service) ReadRange(ctx context.Context, params protocol.PathParams, offset, length int64) (ops.RangeReply, error) {
	if length < 0 || length > config.MaxFileBytes {
		return ops.RangeReply{}, protocol.Errorf(protocol.InvalidParams, "a range must be from 0 to %d bytes long", config.MaxFileBytes)
	}
	_, reply, err := v.readRange(ctx, params, offset, length)
	return reply, err
}

func (v Service) readRange(ctx context.Context, params protocol.PathParams, offset, length int64) (site.Site, ops.RangeReply, error) {
	release, err := budget.Take(ctx, length)
	if failure.OfFiles.Rename(&err); err != nil {
		return site.Site{}, ops.RangeReply{}, err
	}
	defer release()
	return onFile(ctx, v, ops.ReadRange, params, ops.RangeRequest{Offset: offset, Length: length}, wire.Streams{})
}

// FindLine says where a line of any file starts, and how many it has.
func (v Service) FindLine(ctx context.Context, params protocol.PathParams, line int) (ops.LinePlace, error) {
	_, place, err := onFile(ctx, v, ops.FindLine, params, line, wire.Streams{})
	return place, err
}

// ReadLines gives one page of a UTF-8 file of any size.
func (v Service) ReadLines(ctx context.Context, params protocol.ReadLinesParams) (protocol.ReadLinesResult, error) {
	if params.Offset < 0 || params.Limit < 0 || params.Limit > MaxPageLines {
		return protocol.ReadLinesResult{}, protocol.Errorf(protocol.InvalidParams,
			"offset counts from 1, and limit must be from 1 to %d", MaxPageLines)
	}
	request := ops.LinesRequest{Offset: cmp.Or(params.Offset, 1), Limit: cmp.Or(params.Limit, MaxPageLines)}
	s, page, err := onFile(ctx, v, ops.ReadLines, params.PathParams, request, wire.Streams{})
	return protocol.ReadLinesResult{Distro: s.Distro, Lines: slices.Collect(page.Lines()), TotalLines: page.Total, Version: page.Sight.Version}, err
}
