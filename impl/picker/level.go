package picker

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gangway-wsl/gangway/agent/charset"
	"github.com/gangway-wsl/gangway/agent/ops"
	"github.com/gangway-wsl/gangway/impl/paths"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// fit is how well a name answers a filter. The best comes first.
type fit int

const (
	exact fit = iota
	exactButForCase
	startsWith
	contains
)

type candidate struct {
	ops.Folder
	lower string
	fit   fit
}

func (c candidate) hidden() bool { return strings.HasPrefix(c.Name, ".") }

// expendable marks a hidden folder that the filter does not name. Those sort first, and would crowd out the rest.
func (c candidate) expendable() bool { return c.hidden() && c.fit > exactButForCase }

func inShownOrder(a, b candidate) int {
	if a.fit != b.fit {
		return cmp.Compare(a.fit, b.fit)
	}
	if order := strings.Compare(a.lower, b.lower); order != 0 {
		return order
	}
	return strings.Compare(a.Name, b.Name)
}

// byClaim is the order in which candidates get the room that a level has.
func byClaim(a, b candidate) int {
	switch {
	case a.expendable() == b.expendable():
		return inShownOrder(a, b)
	case a.expendable():
		return 1
	}
	return -1
}

func (v Service) level(distro paths.Distro, folder string, found []ops.Folder, filter string) protocol.Level {
	level := protocol.Level{Distro: distro.Name, Path: folder, Home: distro.Home, Crumbs: crumbs(folder)}
	var shown []candidate
	shown, level.Truncated = best(matching(found, filter), v.Settings.MaxEntries)
	slices.SortFunc(shown, inShownOrder)
	for _, each := range shown {
		name := charset.ShowName(each.Name)
		level.Entries = append(level.Entries, protocol.LevelEntry{
			Name: name, Path: path.Join(folder, name), Hidden: each.hidden(), Link: each.Link, Unusable: !utf8.ValidString(each.Name),
		})
	}
	return level
}

func matching(found []ops.Folder, filter string) iter.Seq[candidate] {
	wanted := strings.ToLower(filter)
	return func(yield func(candidate) bool) {
		for _, each := range found {
			match := candidate{Folder: each, lower: strings.ToLower(each.Name)}
			switch {
			case each.Name == filter:
				match.fit = exact
			case match.lower == wanted:
				match.fit = exactButForCase
			case strings.HasPrefix(match.lower, wanted):
				match.fit = startsWith
			case strings.Contains(match.lower, wanted):
				match.fit = contains
			default:
				continue
			}
			if !yield(match) {
				return
			}
		}
	}
}

// best keeps the candidates with the strongest claim, in no order. It sorts only those that could still
// be among them, which in a large folder is a small part.
func best(candidates iter.Seq[candidate], most int) (kept []candidate, truncated bool) {
	trim := func() {
		slices.SortFunc(kept, byClaim)
		kept, truncated = kept[:most], true
	}
	for each := range candidates {
		if truncated && byClaim(each, kept[most-1]) > 0 {
			continue
		}
		if kept = append(kept, each); len(kept)-most > most {
			trim()
		}
	}
	if len(kept) > most {
		trim()
	}
	return kept, truncated
}

func crumbs(folder string) []protocol.Crumb {
	own := protocol.Crumb{Name: path.Base(folder), Path: folder}
	if folder == "/" {
		return []protocol.Crumb{own}
	}
	return append(crumbs(path.Dir(folder)), own)
}
