package site

import (
	"context"
	"slices"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

// Entered is the Entrance of a call that has just worked out its site. It spares the services doing so
// again, which reads the grants from the disk.
type Entered struct {
	Site   Site
	Others Entrance
}

// Enter implements Entrance.
func (e Entered) Enter(ctx context.Context, scope protocol.Scope, path string) (Site, error) {
	own := e.Site.Scope()
	if path == e.Site.Path && scope.Workspace == own.Workspace && scope.Distro == own.Distro && scope.Mode == own.Mode &&
		scope.Session == own.Session && slices.Equal(scope.Grants, own.Grants) {
		return e.Site, nil
	}
	return e.Others.Enter(ctx, scope, path)
}
