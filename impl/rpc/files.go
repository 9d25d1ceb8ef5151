package rpc

import (
	"context"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

func (s *server) offerFiles() {
	kept := []string{"LIM-03", "LIM-12"}
	if s.settings.NewFileMode == protocol.NewFilePrivate {
		kept = append(kept, "LIM-01")
	}
	s.claim(protocol.ProfileFiles, kept...)
	serve(s, protocol.FSResolve, s.core.Resolve)
	serve(s, protocol.FSStat, s.core.Stat)
	serve(s, protocol.FSLstat, s.core.Lstat)
	serve(s, protocol.FSList, s.core.List)
	serve(s, protocol.FSReadText, s.core.ReadText)
	serve(s, protocol.FSReadBytes, s.core.ReadBytes)
	serve(s, protocol.FSReadLines, s.core.ReadLines)
	serve(s, protocol.FSWrite, s.core.Write)
	serve(s, protocol.FSEdit, s.core.Edit)
	servePushing(s, protocol.FSStreamText, func(ctx context.Context, to caller, params protocol.PathParams) (protocol.StreamTextResult, error) {
		return s.core.StreamText(ctx, params, &textPusher{push: func(text string) error {
			return notify(to, protocol.FSChunk, protocol.ChunkParams{ID: to.id, Text: text})
		}})
	})

	s.claim(protocol.ProfileSearch, "LIM-07")
	serve(s, protocol.SearchGlob, s.core.Glob)
	serve(s, protocol.SearchGrep, s.core.Grep)
	serve(s, protocol.SearchRg, s.core.Rg)
}
