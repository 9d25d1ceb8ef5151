package rpc

import "github.com/gangway-wsl/gangway/spec/protocol"

func (s *server) offerDistros() {
	s.claim(protocol.ProfileDistros)
	serve(s, protocol.DistrosList, s.core.Distros)
	serve(s, protocol.DistrosIdentity, s.core.Identity)
	serve(s, protocol.DistrosWarm, s.core.Warm)

	s.claim(protocol.ProfilePaths)
	serve(s, protocol.PathsConvert, s.core.Convert)
	serve(s, protocol.WorkspacesConnect, s.core.Connect)
	serve(s, protocol.WorkspacesPlace, s.core.Placement)

	s.claim(protocol.ProfileResident)
	serve(s, protocol.DoctorRun, s.core.Doctor)

	s.claim(protocol.ProfileSandbox, "LIM-06")
	serve(s, protocol.SandboxPreflight, s.core.Preflight)

	s.claim(protocol.ProfilePorts)
	serve(s, protocol.PortsList, s.core.Ports)

	s.claim(protocol.ProfilePicker)
	serve(s, protocol.PickerList, s.core.Browse)
}
