package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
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

func (b *bridge) rg(ctx context.Context, scope protocol.Scope, where string, args ...string) (site, string, error) {
	s, linux, err := b.locate(ctx, scope, cmp.Or(where, "."))
	if err != nil {
		return s, "", err
	}
	args = append([]string{"--no-config", "--null"}, args...)
	var output string
	hostRg, _ := exec.LookPath(cmp.Or(b.config.HostRg, "rg"))
	if hostPath := b.hostPath(s, linux); hostPath != "" && hostRg != "" {
		output, err = searchOnHost(ctx, hostRg, hostPath, args)
		output = strings.ReplaceAll(output, filepath.ToSlash(hostPath), linux)
	} else {
		output, err = b.launch(ctx, s.Distro, script{
			files: []string{"search"}, args: append([]string{linux}, args...),
			aborted: protocol.SearchAborted, broken: protocol.SearchFailed,
		})
	}
	if err != nil && (strings.Contains(err.Error(), "regex parse error") || strings.Contains(err.Error(), "error parsing glob")) {
		err = protocol.Errorf(protocol.SearchInvalidPattern, "%v", err)
	}
	return s, output, err
}

// searchOnHost is for a Windows folder, which the distro would read slowly.
func searchOnHost(ctx context.Context, rg, where string, args []string) (string, error) {
	cmd := exec.CommandContext(ctx, rg, append(args, "--path-separator", "/", "--", where)...)
	if info, err := os.Stat(where); err == nil && info.IsDir() {
		cmd.Dir = where
	}
	output, err := cmd.Output()
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return "", protocol.Errorf(protocol.SearchAborted, "the call was cancelled")
	case err == nil || exited && exit.ExitCode() == 1:
		return string(output), nil
	case exited:
		return "", protocol.Errorf(protocol.SearchFailed, "rg failed with %v: %s", exit, exit.Stderr)
	default:
		return "", protocol.Errorf(protocol.SearchFailed, "%v", err)
	}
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
