package network

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gangway-wsl/gangway/agent/covers"
	"github.com/gangway-wsl/gangway/agent/ledger"
	"github.com/gangway-wsl/gangway/agent/sandbox"
	"github.com/gangway-wsl/gangway/agent/sandbox/keeper"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// SSHAgentPath is where a sandbox has the relay to the user's ssh-agent.
const SSHAgentPath = "/run/gangway/ssh-agent"

// Sockets puts a relay in place of each Unix socket of the distro's that a command may look for. A
// read-only mount does not stop a connection, and a socket that is merely missing could not be asked about.
type Sockets struct {
	gateway  gateway
	end      context.CancelFunc
	folder   *keeper.Folder
	sshAgent func() string

	mu     sync.Mutex
	relays map[string]string // the name in the folder of the relay to each socket
}

// OpenSockets makes the relays of one workspace. sshAgent gives the path of the user's agent, if any.
func OpenSockets(folder *keeper.Folder, grants *ledger.Ledger, sshAgent func() string) *Sockets {
	life, end := context.WithCancel(context.Background())
	return &Sockets{gateway: gateway{life: life, ledger: grants}, end: end, folder: folder, sshAgent: sshAgent, relays: map[string]string{}}
}

// expected is the sockets in hidden folders that programs look for by themselves.
var expected = []string{
	"/run/docker.sock", "/run/podman/podman.sock", "/run/user/*/podman/podman.sock", "/run/user/*/docker.sock",
	"/run/postgresql/.s.PGSQL.*", "/tmp/.s.PGSQL.*", "/tmp/mysql.sock", "/run/mysqld/*.sock", "/run/redis/*.sock",
}

// Covers gives the mounts that put the relays in a sandbox.
func (s *Sockets) Covers(box *sandbox.Box) (all []covers.Cover, _ error) {
	sockets := map[string]string{SSHAgentPath: protocol.SSHAgent.Name()} // by their place in the sandbox
	zones := box.Layout.Zones()
	for _, socket := range ListeningSockets() {
		isExpected := slices.ContainsFunc(expected, func(pattern string) bool {
			matches, _ := filepath.Match(pattern, socket)
			return matches
		})
		inWorkspace := zones.Allow(socket) || box.Workspace != "" && strings.HasPrefix(socket, box.Workspace+"/")
		if isExpected || !box.Layout.Replaces(socket) && !inWorkspace {
			sockets[socket] = socket
		}
		if filepath.Base(socket) == "S.gpg-agent" { // gpg looks there, wherever the distro has the socket
			sockets["/run/user/"+strconv.Itoa(os.Getuid())+"/gnupg/S.gpg-agent"] = socket
		}
	}
	for _, granted := range s.gateway.ledger.Held(protocol.GrantSocket) {
		// No grant opens the way to Windows' programs, which nothing would confine.
		if socket, err := filepath.EvalSymlinks(granted); err == nil && filepath.IsAbs(socket) && !strings.Contains(socket, "/run/WSL/") {
			sockets[socket] = granted
		}
	}
	for path, socket := range sockets {
		cover := covers.Cover{Mount: keeper.Mount{Kind: keeper.Stored, Path: path}}
		if path != SSHAgentPath {
			info, err := os.Stat(socket)
			if err != nil || info.Mode()&os.ModeSocket == 0 {
				continue
			}
			cover.Over = covers.Identify(socket)
		}
		name, err := s.relayTo(socket)
		if err != nil {
			return nil, err
		}
		cover.Source = s.folder.Source + "/" + name
		all = append(all, cover)
	}
	return all, nil
}

func (s *Sockets) relayTo(socket string) (name string, _ error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if name = s.relays[socket]; name != "" {
		return name, nil
	}
	name = "socket-" + strconv.Itoa(len(s.relays))
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: s.folder.Path + "/" + name})
	if err != nil {
		return "", err
	}
	listener.SetUnlinkOnClose(false)
	context.AfterFunc(s.gateway.life, func() { _ = listener.Close() })
	go accept(s.gateway.life, listener, func(caller net.Conn) { s.serve(caller, socket) })
	s.relays[socket] = name
	return name, nil
}

func (s *Sockets) serve(caller net.Conn, socket string) {
	refusal := protocol.Refusal{What: "a connection to the socket " + socket, Grant: protocol.GrantSocket.Of(socket)}
	if refusal.Grant == protocol.SSHAgent {
		refusal.What, socket = "the use of your ssh-agent", s.sshAgent()
	} else if filepath.Base(socket) == "S.gpg-agent" {
		refusal.What = "the use of your gpg-agent"
		if _, err := os.Stat(socket + ".extra"); err == nil { // it signs and decrypts, and hands out no key
			socket += ".extra"
		}
	}
	if _, err := os.Stat(socket); err != nil || !s.gateway.ledger.Demand(s.gateway.life, refusal) {
		return
	}
	s.gateway.open.Store(caller, refusal.Grant)
	defer s.gateway.open.Delete(caller)
	if callee, err := net.Dial("unix", socket); err == nil {
		relay(caller, callee, nil)
	}
}

// FollowGrants is to be called when the grants have changed.
func (s *Sockets) FollowGrants() { s.gateway.endRevoked() }

// Close ends every connection.
func (s *Sockets) Close() { s.end() }
