package rpc

import (
	"context"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

func (s *server) offerWatch() {
	s.claim(protocol.ProfileWatch)
	servePushing(s, protocol.WatchRun, func(ctx context.Context, to caller, params protocol.PathParams) (protocol.WatchResult, error) {
		return s.core.Watch(ctx, params, func(changes []protocol.Change) error {
			if len(changes) == 0 {
				return notify(to, protocol.WatchReady, protocol.WatchReadyParams{ID: to.id})
			}
			return notify(to, protocol.WatchChanges, protocol.WatchChangesParams{ID: to.id, Changes: changes})
		})
	})
}
