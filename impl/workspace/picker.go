package workspace

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/gangway-wsl/gangway/agent/wire"
	"github.com/gangway-wsl/gangway/impl/paths"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Browse gives one level of the picker, in a distro that is running already.
func (c *Core) Browse(ctx context.Context, params protocol.BrowseParams) (_ protocol.Level, err error) {
	defer fileFailures.rename(&err)
	ref, err := c.host.Parse(params.Path)
	if err != nil {
		return protocol.Level{}, err
	}
	name, err := c.requireRunning(ctx, protocol.Scope{Distro: cmp.Or(params.Distro, ref.Distro)})
	if err != nil {
		return protocol.Level{}, err
	}
	var folders []wire.Folder
	s, err := c.enter(ctx, protocol.Scope{Distro: name}, params.Path)
	if err == nil {
		folders, err = wire.Folders.Call(ctx, s.agent, s.target, wire.None{}, wire.Streams{})
	}
	if protocol.CodeOf(err) == protocol.AgentUnavailable {
		// The agent may have gone with its distro, which a launch would start.
		if _, err := c.requireRunning(ctx, protocol.Scope{Distro: name}); err != nil {
			return protocol.Level{}, err
		}
		return c.browseByLaunch(ctx, name, ref, params.Filter, err)
	}
	if err != nil {
		return protocol.Level{}, err
	}
	return c.level(s.distro, s.target.Path, folders, params.Filter), nil
}

func (c *Core) level(distro paths.Distro, folder string, found []wire.Folder, filter string) protocol.Level {
	filter = strings.ToLower(filter)
	type sortable struct {
		wire.Folder
		lower string
	}
	var kept []sortable
	for _, each := range found {
		if lower := strings.ToLower(each.Name); strings.Contains(lower, filter) {
			kept = append(kept, sortable{each, lower})
		}
	}
	slices.SortFunc(kept, func(a, b sortable) int {
		return cmp.Or(strings.Compare(a.lower, b.lower), strings.Compare(a.Name, b.Name))
	})
	level := protocol.Level{
		Distro: distro.Name, Path: folder, Home: distro.Home, Crumbs: crumbs(folder), Truncated: len(kept) > c.config.MaxEntries,
	}
	for _, each := range kept[:min(len(kept), c.config.MaxEntries)] {
		level.Entries = append(level.Entries, protocol.LevelEntry{
			Name: each.Name, Path: path.Join(folder, each.Name), Hidden: strings.HasPrefix(each.Name, "."), Link: each.Link,
		})
	}
	return level
}

func crumbs(folder string) []protocol.Crumb {
	own := protocol.Crumb{Name: path.Base(folder), Path: folder}
	if folder == "/" {
		return []protocol.Crumb{own}
	}
	return append(crumbs(path.Dir(folder)), own)
}
