package protocol

// PortsList is the method of the ports profile.
var PortsList = method[Scope, PortsResult]("ports.list")

// PortsResult is the TCP sockets that listen in a distro, by port and then address.
type PortsResult struct {
	Distro string `json:"distro"`
	Ports  []Port `json:"ports"`
}

// Port is one listening TCP socket.
type Port struct {
	Port    int    `json:"port"`
	Address string `json:"address,omitzero" jsonschema:"such as 127.0.0.1, 0.0.0.0 or ::"`
	Pid     int    `json:"pid,omitzero"     jsonschema:"absent for another user's or another distro's process"`
	Process string `json:"process,omitzero" jsonschema:"the name of that process"`
}
