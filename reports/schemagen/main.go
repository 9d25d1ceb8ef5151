// Command schemagen writes the JSON Schema of report.json to the file that it is given.
package main

import (
	"log"
	"os"

	"github.com/gangway-wsl/gangway/reports"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: schemagen FILE")
	}
	text, err := reports.Schema()
	if err == nil {
		err = os.WriteFile(os.Args[1], text, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
