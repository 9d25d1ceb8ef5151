package protocol

import (
	"cmp"
	"fmt"
	"net/netip"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Grant is leave for confined calls to reach one thing, written KIND:NAME.
type Grant string

// GrantKind is what sort of thing a grant is for.
type GrantKind string

// The kinds of grant.
const (
	GrantHost      GrantKind = "host"      // example.com (ports 80 and 443), example.com:22, *.example.com:*, or an address
	GrantPort      GrantKind = "port"      // a TCP port on localhost
	GrantRead      GrantKind = "read"      // a file or folder that the sandbox hides
	GrantWrite     GrantKind = "write"     // a file or folder outside the workspace
	GrantSocket    GrantKind = "socket"    // a Unix socket's path, or ssh-agent
	GrantVariable  GrantKind = "variable"  // a secret variable
	GrantGit       GrantKind = "git"       // a key of git's config that makes it run a program
	GrantProtected GrantKind = "protected" // a file that the user's own tools run unasked
	GrantHistory   GrantKind = "history"   // a repository whose history may be removed
)

// GrantKinds lists the kinds of grant.
var GrantKinds = []GrantKind{GrantHost, GrantPort, GrantRead, GrantWrite, GrantSocket, GrantVariable, GrantGit, GrantProtected, GrantHistory}

// SSHAgent is the grant for the socket in SSH_AUTH_SOCK, whose path changes with each login.
const SSHAgent Grant = "socket:ssh-agent"

// Of makes the grant of this kind for a name.
func (k GrantKind) Of(name string) Grant { return Grant(string(k) + ":" + name) }

// Kind is the part before the colon.
func (g Grant) Kind() GrantKind {
	kind, _, _ := strings.Cut(string(g), ":")
	return GrantKind(kind)
}

// Name is the part after the colon.
func (g Grant) Name() string {
	_, name, _ := strings.Cut(string(g), ":")
	return name
}

// NamesPath reports whether the grant's name is a path in the distro.
func (g Grant) NamesPath() bool {
	return g != SSHAgent && slices.Contains([]GrantKind{GrantRead, GrantWrite, GrantSocket, GrantProtected, GrantHistory}, g.Kind())
}

// HostGrant is the narrowest grant for a port of a remote host, given by its name or address.
func HostGrant(host string, port uint16) Grant {
	if strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	if port != 80 && port != 443 {
		host += ":" + strconv.Itoa(int(port))
	}
	return GrantHost.Of(strings.ToLower(host))
}

// PortGrant is the grant for a port on localhost.
func PortGrant(port uint16) Grant { return GrantPort.Of(strconv.Itoa(int(port))) }

// hostAndPort splits the name of a host grant. The port is empty for the web's two.
func (g Grant) hostAndPort() (host, port string) {
	name := g.Name()
	if colon := strings.LastIndexByte(name, ':'); colon > strings.LastIndexByte(name, ']') {
		return name[:colon], name[colon+1:]
	}
	return name, ""
}

// Covers reports whether whoever has g needs no other leave for what narrower allows.
func (g Grant) Covers(narrower Grant) bool {
	switch kind := g.Kind(); {
	case g == narrower:
		return true
	case kind != narrower.Kind():
		return false
	case kind == GrantHost:
		host, port := g.hostAndPort()
		wanted, wantedPort := narrower.hostAndPort()
		domain, wild := strings.CutPrefix(host, "*")
		return (port == "*" || port == wantedPort) && (host == wanted || wild && strings.HasSuffix(wanted, domain))
	case kind == GrantGit:
		return strings.EqualFold(g.Name(), narrower.Name())
	case kind == GrantRead || kind == GrantWrite || kind == GrantProtected:
		return strings.HasPrefix(narrower.Name(), g.Name()+"/")
	}
	return false
}

const maxGrantBytes = 4200

// Checked gives the grant in its one spelling, or says what is wrong with it. A path must be absolute.
func (g Grant) Checked() (Grant, error) {
	kind, name := g.Kind(), g.Name()
	wrong := func(why string) (Grant, error) { return "", Errorf(InvalidParams, "the grant %.200q %s", g, why) }
	switch {
	case !slices.Contains(GrantKinds, kind) || name == "":
		return wrong(fmt.Sprintf("is not KIND:NAME, as in host:example.com; the kinds are %v", GrantKinds))
	case len(g) > maxGrantBytes || strings.ContainsFunc(name, unicode.IsControl):
		return wrong("is too long, or has a control character")
	case g.NamesPath():
		if !path.IsAbs(name) || path.Clean(name) == "/" {
			return wrong("must name an absolute path below /")
		}
		return kind.Of(path.Clean(name)), nil
	case kind == GrantPort:
		if port := portOf(name); port != 0 {
			return PortGrant(port), nil
		}
		return wrong("must name a port from 1 to 65535")
	case kind == GrantVariable && strings.ContainsAny(name, "= *"):
		return wrong("must name one variable")
	case kind == GrantHost:
		host, port := g.hostAndPort()
		host, valid := hostOf(host)
		switch {
		case host == "localhost":
			return wrong("is for a local service; write port:NUMBER")
		case !valid || port != "*" && portOf(cmp.Or(port, "443")) == 0:
			return wrong("must be like host:example.com, host:example.com:22, host:*.example.com:* or host:[2001:db8::1]")
		case port == "*":
			return HostGrant(host, 443) + ":*", nil
		}
		return HostGrant(host, portOf(cmp.Or(port, "443"))), nil
	}
	return g, nil
}

func portOf(text string) uint16 {
	port, err := strconv.ParseUint(text, 10, 16)
	if err != nil {
		return 0
	}
	return uint16(port)
}

func hostOf(text string) (host string, valid bool) {
	if address, err := netip.ParseAddr(strings.Trim(text, "[]")); err == nil {
		if address.IsLoopback() {
			return "localhost", true
		}
		return address.Unmap().String(), address.Zone() == "" && address.Is4() == (text[0] != '[')
	}
	host = strings.TrimSuffix(strings.ToLower(text), ".")
	for label := range strings.SplitSeq(strings.TrimPrefix(host, "*."), ".") {
		if label == "" || strings.Trim(label, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
			return host, false
		}
	}
	return host, len(host) <= 253
}

// Lifetime is how long a grant lasts.
type Lifetime string

// The lifetimes.
const (
	ForCall         Lifetime = "call"
	ForConversation Lifetime = "conversation"
	ForWorkspace    Lifetime = "workspace"
)

// Lifetimes lists the lifetimes from the shortest to the longest.
var Lifetimes = enum(ForCall, ForConversation, ForWorkspace)

// Refusal is one thing that the sandbox did not let a call do.
type Refusal struct {
	What  string `json:"what"           jsonschema:"the thing refused, as in: a connection to example.com:443"`
	Grant Grant  `json:"grant,omitzero" jsonschema:"the narrowest grant that allows it; absent if only a wider mode does"`
}

// String says what was refused, and what would allow it.
func (r Refusal) String() string {
	remedy := "only a wider mode allows it"
	if r.Grant != "" {
		remedy = "the grant " + string(r.Grant) + " allows it"
	}
	return "the sandbox denied " + r.What + "; " + remedy
}

// Err is the refusal as the failure of a file call.
func (r Refusal) Err() error {
	return &Error{Code: FSSandboxDenied, Message: r.String(), Grant: r.Grant}
}
