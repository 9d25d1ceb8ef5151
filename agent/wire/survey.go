package wire

import "github.com/gangway-wsl/gangway/spec/protocol"

// The operations behind the user's own views of a distro, which no sandbox confines.
var (
	Ports = reading[None, []protocol.Port]("ports")
	// Folders lists the folders in the one at Target.Path, in no order.
	Folders = reading[None, []Folder]("folders")
)

// Folder is a folder's name, or that of a link to one.
type Folder struct {
	_    struct{} `cbor:",toarray"`
	Name string
	Link bool
}
