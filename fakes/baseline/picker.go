package main

import (
	"cmp"
	"context"
	"path"
	"strings"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// browse launches without asking whether the distro runs, which is LIM-29, and reads ls by lines, which is LIM-15.
func (b *bridge) browse(ctx context.Context, params protocol.BrowseParams) (protocol.Level, error) {
	s, folder, err := b.locate(ctx, protocol.Scope{Distro: params.Distro}, cmp.Or(params.Path, "~"))
	if err != nil {
		return protocol.Level{}, err
	}
	output, err := b.launch(ctx, s.Distro, script{files: []string{"browse"}, args: []string{folder}})
	level := protocol.Level{Distro: s.Distro, Path: folder, Home: s.Home, Crumbs: crumbs(folder)}
	for line := range strings.SplitSeq(output, "\n") {
		if name, isFolder := strings.CutSuffix(line, "/"); isFolder && name != "" {
			level.Entries = append(level.Entries, protocol.LevelEntry{Name: name, Path: path.Join(folder, name), Hidden: name[0] == '.'})
		}
	}
	if len(level.Entries) > b.config.MaxEntries {
		level.Entries, level.Truncated = level.Entries[:b.config.MaxEntries], true
	}
	return level, err
}

func crumbs(folder string) []protocol.Crumb {
	last := protocol.Crumb{Name: path.Base(folder), Path: folder}
	if folder == "/" {
		return []protocol.Crumb{last}
	}
	return append(crumbs(path.Dir(folder)), last)
}
