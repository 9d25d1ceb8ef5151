// Command gangway is the bridge between Windows and a project in WSL.
package main

import (
	"os"

	"github.com/gangway-wsl/gangway/impl/cli"
)

// version is set by the build.
var version = "dev"

func main() { os.Exit(cli.Main(version)) }
