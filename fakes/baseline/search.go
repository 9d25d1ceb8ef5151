package main

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

const (
	defaultGlobLimit = 100
	defaultGrepLimit = 250
)

func (b *bridge) rg(ctx context.Context, scope protocol.Scope, where string, args ...string) (session, string, error) {
	s, linux, err := b.locate(ctx, scope, cmp.Or(where, "."))
	if err != nil {
		return s, "", err
	}
	output, err := b.launch(ctx, s.Distro, script{
		files: []string{"search"}, args: append([]string{linux, "--null"}, args...),
		aborted: protocol.SearchAborted, broken: protocol.SearchFailed,
	})
	if err != nil && (strings.Contains(err.Error(), "regex parse error") || strings.Contains(err.Error(), "error parsing glob")) {
		err = protocol.Errorf(protocol.SearchInvalidPattern, "%v", err)
	}
	return s, output, err
}

func (b *bridge) glob(ctx context.Context, params protocol.GlobParams) (protocol.GlobResult, error) {
	s, output, err := b.rg(ctx, params.Scope, params.Path, "--files", "--hidden", "--no-ignore", "--glob", params.Pattern, "--glob", "!.{git,hg,svn}")
	paths := strings.FieldsFunc(output, func(char rune) bool { return char == 0 })
	limit := cmp.Or(params.Limit, defaultGlobLimit)
	return protocol.GlobResult{Distro: s.Distro, Paths: paths[:min(len(paths), limit)], Truncated: len(paths) > limit}, err
}

func (b *bridge) grep(ctx context.Context, params protocol.GrepParams) (protocol.GrepResult, error) {
	args := []string{"--line-number", "--with-filename", "--regexp", params.Pattern}
	if params.Include != "" {
		args = append(args, "--glob", params.Include)
	}
	s, output, err := b.rg(ctx, params.Scope, params.Path, args...)
	result := protocol.GrepResult{Distro: s.Distro}
	for line := range strings.Lines(output) {
		if len(result.Matches) == cmp.Or(params.Limit, defaultGrepLimit) {
			result.Truncated = true
			break
		}
		file, rest, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\x00")
		digits, text, _ := strings.Cut(rest, ":")
		if number, err := strconv.Atoi(digits); err == nil {
			result.Matches = append(result.Matches, protocol.Match{Path: file, Line: number, Text: text})
		}
	}
	return result, err
}
