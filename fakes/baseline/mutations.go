package main

import (
	"context"
	"strconv"
	"strings"
	"sync"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// mutation is the work of a write or an edit. Both scripts start with publish.sh, and print the
// old content, the operation and the new version.
type mutation struct {
	script   string
	guard    protocol.Intent
	stdin    []byte
	argument string
}

func (b *bridge) write(ctx context.Context, params protocol.WriteParams) (protocol.MutationResult, error) {
	if (params.Text == nil) == (params.Bytes == nil) {
		return protocol.MutationResult{}, protocol.Errorf(protocol.InvalidParams, "give exactly one of text and bytes")
	}
	if guard := params.Intent; guard != (protocol.Intent{}) && guard.Kind != protocol.CreateIfAbsent &&
		(guard.Kind != protocol.ReplaceIfVersion || guard.Version == "") {
		return protocol.MutationResult{}, protocol.Errorf(protocol.InvalidParams, "intent must be createIfAbsent, or replaceIfVersion with a version")
	}
	content := params.Bytes
	if params.Text != nil {
		content = []byte(*params.Text)
	}
	result, _, err := b.mutate(ctx, params.PathParams, mutation{script: "write", guard: params.Intent, stdin: content})
	result.After = diffText(string(content))
	return result, err
}

func (b *bridge) edit(ctx context.Context, params protocol.EditParams) (protocol.MutationResult, error) {
	if params.OldString == "" || strings.Contains(params.OldString, "\x00") {
		return protocol.MutationResult{}, protocol.Errorf(protocol.FSEditNotFound, "oldString is empty, or is no text")
	}
	if strings.Contains(params.NewString, "\x00") {
		return protocol.MutationResult{}, protocol.Errorf(protocol.FSNotText, "newString holds a NUL")
	}
	m := mutation{
		script:   "edit",
		stdin:    []byte(params.OldString + "\x00" + params.NewString + "\x00"),
		argument: strconv.FormatBool(params.ReplaceAll),
	}
	if params.Version != "" {
		m.guard = protocol.Intent{Kind: protocol.ReplaceIfVersion, Version: params.Version}
	}
	result, before, err := b.mutate(ctx, params.PathParams, m)
	result.After = diffText(strings.ReplaceAll(before, params.OldString, params.NewString))
	return result, err
}

// mutate also gives the file's old content.
func (b *bridge) mutate(ctx context.Context, params protocol.PathParams, m mutation) (protocol.MutationResult, string, error) {
	s, linux, err := b.locate(ctx, params.Scope, params.Path)
	if err != nil {
		return protocol.MutationResult{}, "", err
	}
	if !s.mayWrite(linux) {
		return protocol.MutationResult{}, "", protocol.Errorf(protocol.FSSandboxDenied, "the mode %s does not allow a change to %s", s.mode, linux)
	}
	confinement, err := b.confine(ctx, s, realTmp)
	if err != nil {
		return protocol.MutationResult{}, "", err
	}
	lock, _ := b.fileLocks.LoadOrStore(s.Distro+linux, new(sync.Mutex))
	lock.(*sync.Mutex).Lock()
	defer lock.(*sync.Mutex).Unlock()
	output, err := b.launch(ctx, s.Distro, script{
		files: []string{"publish", m.script},
		args:  []string{linux, string(m.guard.Kind), m.guard.Version, strconv.FormatBool(b.syncFolder), strconv.FormatBool(b.umask), m.argument},
		stdin: m.stdin, confinement: confinement,
	})
	// The old content comes first and may hold NULs, so the two fields after it are cut from the end.
	rest, version := cutLast(output)
	before, operation := cutLast(rest)
	result := protocol.MutationResult{Distro: s.Distro, Path: linux, Operation: protocol.Operation(operation), Version: version}
	if result.Operation == protocol.Update {
		result.Before = diffText(before)
	}
	return result, before, err
}

func cutLast(output string) (rest, field string) {
	i := strings.LastIndexByte(output, 0)
	return output[:max(i, 0)], output[i+1:]
}

// mayWrite looks only at the path as it is spelled. It is a gate, and no sandbox.
func (s site) mayWrite(linux string) bool {
	inside := func(folder string) bool {
		return folder != "" && strings.HasPrefix(linux+"/", strings.TrimSuffix(folder, "/")+"/")
	}
	return s.mode == protocol.FullAccess || s.mode == protocol.WorkspaceWrite && (inside(s.workspace) || inside("/tmp"))
}

// diffText gives content as a diff shows it, or nil if it cannot.
func diffText(content string) *string {
	if len(content) >= protocol.MaxDiffBytes || !isText(content) {
		return nil
	}
	return new(strings.ReplaceAll(strings.TrimPrefix(content, bom), "\r\n", "\n"))
}
