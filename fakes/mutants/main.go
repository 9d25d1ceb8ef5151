// Command mutants shows that the suite catches wrong implementations. A mutant is a right bridge behind a proxy
// that makes one plausible mistake, and it names the ID that must catch it.
//
//	mutants check [NAME...]    judge these, or all and the null implementation
//	mutants list
//	mutants serve NAME CMD...  be that mutant of the bridge CMD; "faithful" makes no mistake
//	mutants null               be the implementation that agrees to everything and does nothing
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
)

func main() {
	log.SetFlags(0)
	var c checker
	flag.StringVar(&c.target, "target", "local", "where the distros live")
	flag.StringVar(&c.out, "out", "reports/out/mutants", "write each run's reports under `DIR`")
	flag.Parse()
	if err := dispatch(c, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func dispatch(c checker, args []string) error {
	switch command := flag.Arg(0); {
	case command == "check":
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
		defer stop()
		return c.check(ctx, args[1:])
	case command == "list":
		for _, m := range mutants {
			fmt.Printf("%-12s %-14s %s\n", m.profile, m.caughtBy, m.name)
		}
		return nil
	case command == "null":
		return serveNull(os.Stdin, os.Stdout)
	case command == "serve" && len(args) > 2:
		m, err := mutantNamed(args[1])
		if err != nil {
			return err
		}
		return serveMutant(m, args[2:])
	default:
		return errors.New("usage: mutants [-target TARGET] [-out DIR] check [NAME...] | list | serve NAME CMD [ARG...] | null")
	}
}
