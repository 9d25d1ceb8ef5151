// Package search finds files and lines with rg.
package search

import (
	"cmp"
	"context"
	"errors"
	"path"
	"strings"

	"github.com/gangway-wsl/gangway/agent/charset"
	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/impl/config"
	"github.com/gangway-wsl/gangway/impl/failure"
	"github.com/gangway-wsl/gangway/impl/files"
	"github.com/gangway-wsl/gangway/impl/site"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Service searches as the user whom Sites lets in.
type Service struct {
	Sites    site.Entrance
	Settings *config.Config
}

const (
	defaultGlobLimit = 100
	defaultGrepLimit = 250
	maxSearchLimit   = 100_000
)

// Glob finds files by name, the most recently changed first.
func (v Service) Glob(ctx context.Context, params protocol.GlobParams) (protocol.GlobResult, error) {
	return v.glob(ctx, params, true)
}

// Find is Glob that looks into what git ignores only if it is told to, and that needs no rg.
func (v Service) Find(ctx context.Context, params protocol.GlobParams, ignored bool) (protocol.GlobResult, error) {
	found, err := v.glob(ctx, params, ignored)
	if protocol.CodeOf(err) != protocol.SearchFailed {
		return found, err
	}
	found, findErr := v.byFind(ctx, params)
	if errors.Is(findErr, errNoStandIn) {
		return found, err
	}
	return found, findErr
}

func (v Service) glob(ctx context.Context, params protocol.GlobParams, ignored bool) (protocol.GlobResult, error) {
	args := []string{"--files", "--null", "--hidden"}
	// A glob outranks an ignore file, so one that takes in every folder would take in those too.
	if ignored || strings.Trim(params.Pattern, "*/") != "" || params.Pattern == "/*" {
		args = append(args, globFlag(params.Pattern))
	}
	if ignored {
		args = append(args, "--no-ignore")
	}
	found := &results[string]{separator: 0, limit: cmp.Or(params.Limit, defaultGlobLimit)}
	found.parse = func(record []byte) (string, bool) { return found.absolute(string(record)), true }
	distro, err := search(ctx, v, params.Scope, params.Path, rgCall{args: append(args, notVersionControl()...), newest: found.limit + 1}, found)
	return protocol.GlobResult{Distro: distro, Paths: found.items, Truncated: found.truncated}, err
}

func notVersionControl() (flags []string) {
	for folder := range strings.FieldsSeq(".git .svn .hg .bzr .jj .sl") {
		flags = append(flags, "--glob=!"+folder)
	}
	return flags
}

// Grep finds lines by a regular expression, as DSH does.
func (v Service) Grep(ctx context.Context, params protocol.GrepParams) (protocol.GrepResult, error) {
	found, err := v.byRg(ctx, Query{GrepParams: params, Hidden: namesHidden(params.Include)})
	return found.Result(), err
}

// globFlag says "./" as rg does. Given that itself, rg would silently match nothing.
func globFlag(pattern string) string {
	if strings.HasPrefix(pattern, "./") {
		pattern = pattern[1:]
	}
	return "--glob=" + pattern
}

// search runs rg in the folder to be searched, so that a glob with a slash starts there.
func search[T any](ctx context.Context, v Service, scope protocol.Scope, where string, call rgCall, found *results[T]) (distro string, err error) {
	defer failure.OfSearches.Rename(&err)
	if found.limit < 1 || found.limit > maxSearchLimit {
		return "", protocol.Errorf(protocol.InvalidParams, "limit must be from 1 to %d", maxSearchLimit)
	}
	s, err := v.Sites.Enter(ctx, scope, where)
	if err != nil {
		return "", err
	}
	start, err := ops.Stat.Call(ctx, s.Agent, s.Address, ops.StatRequest{}, wire.Streams{})
	subject := "."
	switch {
	case err != nil:
		return "", err
	case start.Type == protocol.File:
		s.Path, subject = path.Dir(s.Path), "./"+charset.Restore(path.Base(s.Path))
		call.args = append(call.args, "--text") // or rg would only say that a binary file matches
	case start.Type != protocol.Directory:
		return "", files.WithNearPaths(ctx, s, protocol.Errorf(protocol.SearchFailed, "there is no file or folder %s to search", s.Path))
	}
	found.folder = s.Path
	_, found.onDrive = s.Paths().OnDrive(s.Path)
	call.args, call.linuxPaths = append([]string{"--no-config", "--no-messages"}, call.args...), []string{subject}
	exit, err := v.runRg(ctx, s, call, found)
	if found.truncated {
		return s.Distro, nil
	}
	if err == nil {
		err = exit.failure()
	}
	return s.Distro, err
}

// failure is nil for a search that was made. rg exits with 2, and under --no-messages says nothing,
// when it merely could not read some file.
func (exit rgExit) failure() error {
	said := strings.TrimSpace(exit.stderr)
	switch {
	case exit.status <= 1 || exit.status == 2 && said == "":
		return nil
	case exit.status == 2 && (strings.Contains(said, "regex") || strings.Contains(said, "glob") || strings.Contains(said, "pattern")):
		return protocol.Errorf(protocol.SearchInvalidPattern, "rg refused the pattern: %s", said)
	}
	return protocol.Errorf(protocol.SearchFailed, "rg failed with exit status %d: %s", exit.status, said)
}
