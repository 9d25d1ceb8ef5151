package rpc

import "github.com/gangway-wsl/gangway/spec/protocol"

var _ = area(func(s *server) {
	s.claim(protocol.ProfilePorts)
	serve(s, protocol.PortsList, s.core.Ports)

	s.claim(protocol.ProfilePicker)
	serve(s, protocol.PickerList, s.core.Browse)
})
