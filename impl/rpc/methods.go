package rpc

import (
	"context"
	"errors"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/impl/workspace"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

type methods map[string]func(context.Context, caller, jsontext.Value) (any, error)

func methodsOf(core *workspace.Core) methods {
	m := methods{}
	serve(m, protocol.DistrosList, core.Distros)
	serve(m, protocol.DistrosIdentity, core.Identity)
	serve(m, protocol.DistrosWarm, core.Warm)
	serve(m, protocol.PathsConvert, core.Convert)
	serve(m, protocol.WorkspacesConnect, core.Connect)
	serve(m, protocol.FSResolve, core.Resolve)
	serve(m, protocol.FSStat, core.Stat)
	serve(m, protocol.FSLstat, core.Lstat)
	serve(m, protocol.FSList, core.List)
	serve(m, protocol.FSReadText, core.ReadText)
	serve(m, protocol.FSReadBytes, core.ReadBytes)
	serve(m, protocol.FSReadLines, core.ReadLines)
	serve(m, protocol.FSWrite, core.Write)
	serve(m, protocol.FSEdit, core.Edit)
	serve(m, protocol.SearchGlob, core.Glob)
	serve(m, protocol.SearchGrep, core.Grep)
	serve(m, protocol.SearchRg, core.Rg)
	serve(m, protocol.SandboxPreflight, core.Preflight)
	serve(m, protocol.DoctorRun, core.Doctor)

	servePushing(m, protocol.FSStreamText, func(ctx context.Context, to caller, params protocol.PathParams) (protocol.StreamTextResult, error) {
		return core.StreamText(ctx, params, &textPusher{push: func(text string) error {
			return notify(to, protocol.FSChunk, protocol.ChunkParams{ID: to.id, Text: text})
		}})
	})
	servePushing(m, protocol.ShellRun, func(ctx context.Context, to caller, params protocol.RunParams) (protocol.RunResult, error) {
		stdout, stderr := outputPusher(to, protocol.Stdout), outputPusher(to, protocol.Stderr)
		ran, err := core.Run(ctx, params, wire.Streams{Out: stdout, Err: stderr})
		return ran.RunResult, errors.Join(err, stdout.flush(), stderr.flush())
	})
	return m
}

func serve[P, R any](m methods, method protocol.Method[P, R], do func(context.Context, P) (R, error)) {
	servePushing(m, method, func(ctx context.Context, _ caller, params P) (R, error) { return do(ctx, params) })
}

// servePushing is serve for a method that sends notifications before its result.
func servePushing[P, R any](m methods, method protocol.Method[P, R], do func(context.Context, caller, P) (R, error)) {
	m[method.Name] = func(ctx context.Context, to caller, raw jsontext.Value) (any, error) {
		params, err := decode[P](raw)
		if err != nil {
			return nil, err
		}
		return do(ctx, to, params)
	}
}
