package search

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gangway-wsl/gangway/agent/charset"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Query is a search for lines, with all that a person or a model may ask of one.
type Query struct {
	protocol.GrepParams
	IgnoreCase bool
	Literal    bool // the pattern is plain text
	Multiline  bool // a dot matches line ends too
	Hidden     bool
	Ignored    bool
	FirstOnly  bool // of each file
	Context    int  // lines on each side of a match
	Encoding   string

	binary bool
	flags  []string // that rg has asked for
}

// Line is a line that matched, or that is near one.
type Line struct {
	protocol.Match
	IsContext bool
}

// Found is the lines that a search found, in the order of their paths.
type Found struct {
	Distro    string
	Lines     []Line
	Truncated bool
	ByGrep    bool // plain grep had to stand in for rg
}

// Result is the matches as the protocol gives them.
func (f Found) Result() protocol.GrepResult {
	result := protocol.GrepResult{Distro: f.Distro, Truncated: f.Truncated}
	for _, line := range f.Lines {
		if !line.IsContext {
			line.Text = strings.ToValidUTF8(line.Text, "\uFFFD")
			result.Matches = append(result.Matches, line.Match)
		}
	}
	return result
}

const maxContext = 100

// Search finds lines, with grep -E in place of rg where the distro has none.
func (v Service) Search(ctx context.Context, query Query) (Found, error) {
	if query.Context < 0 || query.Context > maxContext {
		return Found{}, protocol.Errorf(protocol.InvalidParams, "context must be from 0 to %d", maxContext)
	}
	if query.Literal {
		query.Pattern = regexp.QuoteMeta(query.Pattern)
	}
	query.Hidden = query.Hidden || namesHidden(query.Include)
	found, err := v.byAnyMeans(ctx, query)
	legacy, _ := charset.Of(nil, v.Settings.LegacyEncoding)
	if err == nil && !legacy.IsUTF8() && query.Encoding == "" && !charset.IsASCII(query.Pattern) && !found.ByGrep && !found.Truncated {
		// rg takes all files in one encoding, so those in the other need a search of their own.
		var more Found
		query.Encoding = legacy.Name
		more, err = v.byAnyMeans(ctx, query)
		found.Lines, found.Truncated = append(found.Lines, more.Lines...), more.Truncated
	}
	found.Lines = inOrder(found.Lines)
	for i, line := range found.Lines {
		if !utf8.ValidString(line.Text) {
			found.Lines[i].Text = charset.Show(string(legacy.Decode([]byte(line.Text))))
		}
	}
	return found, err
}

// inOrder sorts lines by path and number. Of one that two searches gave, it keeps the first match.
func inOrder(lines []Line) []Line {
	slices.SortStableFunc(lines, func(a, b Line) int {
		if order := cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line)); order != 0 || a.IsContext == b.IsContext {
			return order
		}
		if a.IsContext {
			return 1
		}
		return -1
	})
	return slices.CompactFunc(lines, func(a, b Line) bool { return a.Path == b.Path && a.Line == b.Line })
}

// namesHidden reports whether a glob asks for a hidden file or folder by name.
func namesHidden(glob string) bool {
	return glob != "" && glob[0] != '!' && regexp.MustCompile(`(^|[/{,])\.[^./]`).MatchString(glob)
}

func (v Service) byAnyMeans(ctx context.Context, query Query) (Found, error) {
	found, err := v.byRg(ctx, query)
	// rg refuses line ends and look-around with advice about its flags, which is simply taken.
	for _, flag := range []string{"--multiline", "--pcre2"} {
		if protocol.CodeOf(err) == protocol.SearchInvalidPattern && strings.Contains(err.Error(), flag) {
			query.flags = append(query.flags, flag)
			found, err = v.byRg(ctx, query)
		}
	}
	if protocol.CodeOf(err) != protocol.SearchFailed {
		return found, err
	}
	found, grepErr := v.byGrep(ctx, query)
	if errors.Is(grepErr, errNoStandIn) {
		return Found{}, err
	}
	return found, grepErr
}

func (v Service) byRg(ctx context.Context, query Query) (Found, error) {
	args, pattern := slices.Concat(matchFlags, query.flags), query.Pattern
	if query.Multiline {
		args = append(args, "--multiline", "--multiline-dotall")
	}
	if slices.Contains(args, "--multiline") {
		pattern = respell(pattern, map[string]string{`\n`: `(?:\r?\n)`, "\n": `(?:\r?\n)`})
	}
	for _, option := range []struct {
		wanted bool
		flags  string
	}{
		{!strings.Contains(query.Pattern, `\r`) && !strings.Contains(query.Pattern, "\r"), "--crlf"}, // with which no pattern can name a CR
		{query.IgnoreCase, "--ignore-case"},
		{query.Ignored, "--no-ignore"},
		{query.Hidden, "--hidden"},
		{query.binary, "--text"},
		{query.FirstOnly, "--max-count=1"},
		{query.Context > 0, `--context-separator=\x00 --context=` + strconv.Itoa(query.Context)},
	} {
		if option.wanted {
			args = append(args, strings.Fields(option.flags)...)
		}
	}
	if query.Encoding != "" {
		named, err := charset.Named(query.Encoding)
		if err != nil {
			return Found{}, err
		}
		args = append(args, "--encoding="+named.Name)
	}
	if query.Include != "" {
		args = append(args, globFlag(query.Include))
	}
	if query.Hidden && !strings.Contains(query.Include, ".git/") {
		args = append(args, notVersionControl()...)
	}
	found := matchResults(cmp.Or(query.Limit, defaultGrepLimit))
	distro, err := search(ctx, v, query.Scope, query.Path, rgCall{args: append(args, "--regexp="+pattern)}, found)
	return Found{Distro: distro, Lines: found.items, Truncated: found.truncated}, err
}

// respell replaces tokens of a regular expression, such as $ or \n, wherever they are outside a class.
func respell(pattern string, spellings map[string]string) string {
	token := regexp.MustCompile(`(?s)\[\^?\]?(?:\[:\w+:\]|\\.|[^\]])*\]|\\.|.`)
	return token.ReplaceAllStringFunc(pattern, func(found string) string { return cmp.Or(spellings[found], found) })
}

// skippedPatience bounds a second search, which may have all of node_modules before it.
const skippedPatience = 2 * time.Second

// Skipped names a few files in which a query that found nothing would have matched, had it not passed
// over what is hidden, ignored or binary. With sure, it has looked at all of them.
func (v Service) Skipped(ctx context.Context, query Query) (paths []string, sure bool) {
	ctx, cancel := context.WithTimeout(ctx, skippedPatience)
	defer cancel()
	query.Hidden, query.Ignored, query.binary, query.FirstOnly, query.Context, query.Limit = true, true, true, true, 0, 3
	found, err := v.Search(ctx, query)
	for _, line := range found.Lines {
		paths = append(paths, line.Path)
	}
	return slices.Compact(paths), err == nil
}
