package rpc

import "github.com/gangway-wsl/gangway/spec/protocol"

var _ = area(func(s *server) {
	s.claim(protocol.ProfileDistros)
	serve(s, protocol.DistrosList, s.core.Distros)
	serve(s, protocol.DistrosIdentity, s.core.Identity)
	serve(s, protocol.DistrosWarm, s.core.Warm)

	s.claim(protocol.ProfilePaths)
	serve(s, protocol.PathsConvert, s.core.Convert)
	serve(s, protocol.WorkspacesConnect, s.core.Connect)

	s.claim(protocol.ProfileResident)
	serve(s, protocol.DoctorRun, s.core.Doctor)

	s.claim(protocol.ProfileSandbox, "LIM-06")
	serve(s, protocol.SandboxPreflight, s.core.Preflight)
})
