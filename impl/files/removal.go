package files

import (
	"cmp"
	"context"

	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/impl/failure"
	"github.com/gangway-wsl/gangway/impl/site"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Delete removes a regular file, and gives the text that it had.
func (v Service) Delete(ctx context.Context, params protocol.DeleteParams) (protocol.DeleteResult, error) {
	s, done, err := onFile(ctx, v, ops.Delete, params.PathParams, ops.DeleteRequest{Version: params.Version}, wire.Streams{})
	return protocol.DeleteResult{Distro: s.Distro, Before: done.Before}, err
}

// Move renames a regular file within its distro.
func (v Service) Move(ctx context.Context, params protocol.MoveParams) (_ protocol.MutationResult, err error) {
	defer failure.OfFiles.Rename(&err)
	if err := cmp.Or(checkWrite(protocol.WriteParams{Text: new(""), Intent: params.Intent}), refuseFolder(params.To)); err != nil {
		return protocol.MutationResult{}, err
	}
	from, err := site.EnterFile(ctx, v.Sites, params.PathParams)
	if err != nil {
		return protocol.MutationResult{}, err
	}
	params.Distro = from.Distro
	to, err := site.EnterFile(ctx, v.Sites, protocol.PathParams{Scope: params.Scope, Path: params.To})
	if err != nil {
		return protocol.MutationResult{}, err
	}
	done, err := ops.Move.Call(ctx, from.Agent, from.Address, ops.MoveRequest{Version: params.Version, To: to.Path, Intent: params.Intent}, wire.Streams{})
	return mutated(to, done, err)
}
