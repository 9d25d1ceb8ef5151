package server

import (
	"context"

	"golang.org/x/sys/unix"

	"github.com/gangway-wsl/gangway/agent/files"
	"github.com/gangway-wsl/gangway/agent/wire"
)

type runFunc func(context.Context, wire.RunRequest, wire.Streams) (wire.RunReply, error)

// work gives the handlers that act on the distro, with whatever rights this process has.
func work(settings wire.Settings, fence func(string) error, run runFunc) wire.Mux {
	writer := &files.Writer{NewFileMode: 0o600, MaxEditBytes: settings.MaxEditBytes, Fence: fence}
	if settings.UmaskNewFiles {
		umask := unix.Umask(0)
		unix.Umask(umask)
		writer.NewFileMode = 0o666 &^ uint32(umask)
	}
	mux := wire.Mux{}
	wire.Resolve.Serve(mux, func(_ context.Context, call wire.Call, _ wire.None) (string, error) {
		return files.Resolve(call.Path)
	})
	wire.Stat.Serve(mux, func(_ context.Context, call wire.Call, request wire.StatRequest) (wire.StatReply, error) {
		return files.Stat(call.Path, request)
	})
	wire.List.Serve(mux, func(_ context.Context, call wire.Call, _ wire.None) (wire.Listing, error) {
		return files.List(call.Path)
	})
	wire.Read.Serve(mux, func(ctx context.Context, call wire.Call, request wire.ReadRequest) (wire.ReadReply, error) {
		return files.Read(ctx, call.Path, request, call.Out)
	})
	wire.ReadLines.Serve(mux, func(ctx context.Context, call wire.Call, request wire.LinesRequest) (wire.LinesReply, error) {
		return files.ReadLines(ctx, call.Path, request)
	})
	wire.Write.Serve(mux, func(ctx context.Context, call wire.Call, request wire.WriteRequest) (wire.Mutation, error) {
		return writer.Write(ctx, call.Path, request, call.In)
	})
	wire.Edit.Serve(mux, func(ctx context.Context, call wire.Call, request wire.EditRequest) (wire.Mutation, error) {
		return writer.Edit(ctx, call.Path, request)
	})
	wire.Sweep.Serve(mux, func(ctx context.Context, call wire.Call, none wire.None) (wire.None, error) {
		return none, writer.Sweep(ctx, call.Path)
	})
	serveWatch(mux, settings.MountRoot)
	serveRun(mux, wire.Run, run)
	serveRun(mux, wire.Inspect, run)
	serveNewest(mux, run)
	return mux
}

func serveRun(mux wire.Mux, op wire.Op[wire.RunRequest, wire.RunReply], run runFunc) {
	op.Serve(mux, func(ctx context.Context, call wire.Call, request wire.RunRequest) (wire.RunReply, error) {
		return run(ctx, request, call.Streams)
	})
}

func serveNewest(mux wire.Mux, run runFunc) {
	wire.InspectNewest.Serve(mux, func(ctx context.Context, call wire.Call, request wire.NewestRequest) (wire.RunReply, error) {
		newest := &wire.Newest{Folder: request.Run.Dir, Limit: request.Limit}
		reply, err := run(ctx, request.Run, wire.Streams{In: call.In, Out: newest, Err: call.Err})
		if err == nil {
			_, err = newest.WriteTo(call.Out)
		}
		return reply, err
	})
}
