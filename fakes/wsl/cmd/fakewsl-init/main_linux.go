// Command fakewsl-init is the Linux side of the fake WSL. Like WSL's own /init, it is also wslpath
// and the interop client.
package main

import (
	"os"

	"github.com/gangway-wsl/gangway/fakes/wsl/guest"
)

func main() {
	os.Exit(guest.Main(os.Args))
}
