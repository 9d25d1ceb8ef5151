package rpc

import "github.com/gangway-wsl/gangway/spec/protocol"

var _ = area(func(s *server) { serve(s, protocol.WorkspacesPlace, s.core.Placement) })
