package main

import (
	"cmp"
	"context"
	"regexp"
	"strconv"
	"strings"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

const (
	defaultGlobLimit = 100
	defaultGrepLimit = 250
)

// grepLine is a match as rg prints it with --null, so that a name may hold a colon or a line break.
var grepLine = regexp.MustCompile(`([^\x00]+)\x00(\d+):(.*?)\r?\n`)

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
	limit := cmp.Or(params.Limit, defaultGrepLimit)
	for _, match := range grepLine.FindAllStringSubmatch(output, limit+1) {
		number, _ := strconv.Atoi(match[2])
		result.Matches = append(result.Matches, protocol.Match{Path: match[1], Line: number, Text: match[3]})
	}
	if len(result.Matches) > limit {
		result.Matches, result.Truncated = result.Matches[:limit], true
	}
	return result, err
}
