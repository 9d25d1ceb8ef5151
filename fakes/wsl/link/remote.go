package link

// A launcher that is a Windows program cannot be handed descriptors. It makes a loopback connection for its
// orders and one for each stream, and a Linux launcher stands in for it at the far ends.

// StandInVariable marks such a Linux launcher. It passes on the orders that only the other can obey, as
// lines of JSON on descriptor 3.
const StandInVariable = "FAKEWSL_STAND_IN"

// The connections of a remote launcher. The first three are numbered as descriptors are.
const (
	RemoteStdin = iota
	RemoteStdout
	RemoteStderr
	RemoteOrders
	RemoteConnections
)

// Hello is the line of JSON that opens each of them.
type Hello struct {
	// Secret follows the slash in the service's address, and keeps the machine's other users out.
	Secret string
	// Ticket is the same on all of one launcher's connections.
	Ticket     string
	Connection int
	// Invocation comes on the connection for orders.
	Invocation Invocation
}
