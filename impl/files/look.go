package files

import (
	"bytes"
	"context"
	"sync"

	"github.com/gangway-wsl/gangway/agent/budget"
	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/impl/failure"
	"github.com/gangway-wsl/gangway/impl/site"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Look is Resolve, Stat and a small read, in one trip to the distro. Only a failure to resolve is an error.
func (v Service) Look(ctx context.Context, params protocol.LookParams) (look protocol.LookResult, err error) {
	defer failure.OfFiles.Rename(&err)
	s, err := site.EnterFile(ctx, v.Sites, params.PathParams)
	if err != nil {
		return look, err
	}
	var (
		beside      sync.WaitGroup
		content     = bytes.NewBuffer([]byte{})
		readVersion string
	)
	beside.Go(func() {
		if found, err := ops.Stat.Call(ctx, s.Agent, s.Address, ops.StatRequest{}, wire.Streams{}); err == nil {
			look.Stat = new(described(s, found))
		}
	})
	if params.Text || params.Bytes {
		beside.Go(func() {
			request := ops.ReadRequest{Text: params.Text, MaxBytes: min(v.Settings.MaxReadBytes, budget.FreeBytes)}
			if read, err := ops.Read.Call(ctx, s.Agent, s.Address, request, wire.Streams{Out: content}); err == nil {
				content.Write(read.Rest)
				readVersion = read.Version
			}
		})
	}
	realPath, err := ops.Resolve.Call(ctx, s.Agent, s.Address, wire.None{}, wire.Streams{})
	if beside.Wait(); err != nil {
		return protocol.LookResult{}, err
	}
	switch {
	// Content that is older than the version would let a guarded write overwrite a change that nobody has seen.
	case look.Stat == nil || look.Stat.Info == nil || look.Stat.Info.Version != readVersion:
	case params.Text:
		look.Text = new(content.String())
	default:
		look.Bytes = content.Bytes()
	}
	look.ResolveResult, err = resolved(s, realPath)
	return look, err
}
