// Command node runs a program with Node 24 and pnpm on its PATH, installing those that are missing.
package main

import (
	"context"
	"log"
	"os"

	"github.com/gangway-wsl/gangway/harness/dsh/install"
)

func main() {
	log.SetFlags(0)
	ctx := context.Background()
	tools, err := install.Tools(ctx, os.Stderr)
	if err != nil {
		log.Fatal(err)
	}
	cmd := tools.Command(ctx, os.Args[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		log.Fatalf("%v: %v", os.Args[1:], err)
	}
}
