package search

import (
	"cmp"
	"context"
	"errors"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/gangway-wsl/gangway/agent/charset"
	"github.com/gangway-wsl/gangway/agent/clip"
	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/impl/failure"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// errNoStandIn says that rg's failure had another cause than its absence, or that only rg would do.
var errNoStandIn = errors.New("grep and find would do no better")

const statusNoStandIn, statusBadPattern = 3, 4

// These scripts keep to what busybox has too. They take a path, and the names that are passed over.
const (
	standInStart = `command -v rg >/dev/null || [ ! -e "$1" ] && exit 3
command -v grep >/dev/null && command -v find >/dev/null || exit 3
start=$1; [ -d "$1" ] && start=$1/.
each() { find -H "$start" ! -path "$start" -name "$skipped" -prune -o -type f "$@" 2>/dev/null; exit 0; }
skipped=$2
`
	findScript = standInStart + `each -print0`
	// grepScript also takes the flags, the pattern and the lines of context, which cannot be told apart with no NUL.
	grepScript = standInStart + `echo | grep "$3" -e "$4" >/dev/null; [ $? -le 1 ] || exit 4
more=; echo | grep --null -q '' 2>/dev/null && more="--null -C$5"
each -exec grep "$3" -nHIs $more -e "$4" {} +`
)

func (v Service) byGrep(ctx context.Context, query Query) (Found, error) {
	if query.Multiline || query.Encoding != "" {
		return Found{}, errNoStandIn
	}
	flags, skipped := "-E", ".*"
	if query.IgnoreCase {
		flags += "i"
	}
	if query.FirstOnly {
		flags += "m1"
	}
	if query.Hidden {
		skipped = ".git"
	}
	request := ops.RunRequest{
		Command: grepScript,
		Args:    []string{skipped, flags, respell(query.Pattern, map[string]string{"$": "\r?$"}), strconv.Itoa(query.Context)},
	}
	if charset.IsASCII(query.Pattern) { // in a UTF-8 locale, grep takes a file with a stray byte for binary
		request.Env = []string{"LC_ALL=C"}
	}
	layout := regexp.MustCompile(`^(?:([^\x00]*)\x00(\d+)([:-])|([^\x00]*?):(\d+):)`)
	found := &results[Line]{separator: '\n', limit: cmp.Or(query.Limit, defaultGrepLimit)}
	found.parse = func(record []byte) (Line, bool) {
		parts := layout.FindSubmatch(record)
		if parts == nil {
			return Line{}, false
		}
		number, _ := strconv.Atoi(string(parts[2]) + string(parts[5]))
		match := matchOf(charset.ShowName(path.Clean(string(parts[1])+string(parts[4]))), number, record[len(parts[0]):])
		return Line{match, string(parts[3]) == "-"}, globMatches(query.Include, found.folder, match.Path)
	}
	distro, err := standIn(ctx, v, protocol.GlobParams{Scope: query.Scope, Path: query.Path, Pattern: query.Include}, request, found)
	return Found{Distro: distro, Lines: found.items, Truncated: found.truncated, ByGrep: true}, err
}

func (v Service) byFind(ctx context.Context, params protocol.GlobParams) (protocol.GlobResult, error) {
	found := &results[string]{separator: 0, limit: cmp.Or(params.Limit, defaultGlobLimit)}
	found.parse = func(record []byte) (string, bool) {
		file := charset.ShowName(path.Clean(string(record)))
		return file, globMatches(params.Pattern, found.folder, file)
	}
	distro, err := standIn(ctx, v, params, ops.RunRequest{Command: findScript, Args: []string{".git"}}, found)
	return protocol.GlobResult{Distro: distro, Paths: found.items, Truncated: found.truncated}, err
}

// standIn runs one of the scripts on the files that params names.
func standIn[T any](ctx context.Context, v Service, params protocol.GlobParams, request ops.RunRequest, found *results[T]) (distro string, err error) {
	defer failure.OfSearches.Rename(&err)
	s, err := v.Sites.Enter(ctx, params.Scope, params.Path)
	if err != nil {
		return "", err
	}
	if !doublestar.ValidatePattern(params.Pattern) {
		return "", protocol.Errorf(protocol.SearchInvalidPattern, "the glob %q is not valid", params.Pattern)
	}
	ctx, cancel := context.WithTimeout(ctx, searchTimeout)
	defer cancel()
	stderr := &clip.Tail{Limit: 4 << 10}
	found.folder, request.Dir, request.Args = s.Path, "/", append([]string{charset.Restore(s.Path)}, request.Args...)
	reply, err := ops.Inspect.Call(ctx, s.Agent, s.Policy(), request, wire.Streams{Out: found, Err: stderr})
	switch {
	case found.truncated:
		err = nil
	case errors.Is(err, context.DeadlineExceeded):
		err = protocol.Errorf(protocol.SearchAborted, "the search took more than %v; narrow the path, or install ripgrep", searchTimeout)
	case err == nil && reply.ExitCode == statusNoStandIn:
		err = errNoStandIn
	case err == nil && reply.ExitCode == statusBadPattern:
		err = protocol.Errorf(protocol.SearchInvalidPattern, "grep -E refused the pattern: %s", strings.TrimSpace(stderr.String()))
	}
	return s.Distro, err
}

// globMatches applies a glob as rg does, since grep and find know neither {a,b} nor **.
func globMatches(glob, start, file string) bool {
	below := strings.TrimLeft(strings.TrimPrefix(file, start), "/")
	if glob == "" || below == "" {
		return true
	}
	glob, excludes := strings.CutPrefix(glob, "!")
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	return doublestar.MatchUnvalidated(strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/"), below) != excludes
}
