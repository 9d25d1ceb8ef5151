// Command benchmarks measures the speed and memory goals, with the programs in bin/.
//
// Each experiment gets a fresh machine, runs its variants in turn through the same fake wsl.exe, and
// compares their medians. To add a row, add an experiment to one of the lists that `sections` joins.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/gangway-wsl/gangway/harness/rig"
)

// sections are the experiments, under the headings that the page has for them.
func sections() []section {
	return []section{
		{"Calls", slices.Concat(peerExperiments(), callExperiments(), coreExperiments(), bulkExperiments(), launchExperiments())},
		{"With a launch of 200 ms and a round trip of 1 ms", slowLinkExperiments()},
		{"Real work in the sandbox", confinementExperiments()},
		{"The plugin in DSH", dshExperiments()},
		{"Memory", memoryExperiments()},
		{"Other inputs", slices.Concat(shapeExperiments(), scaleExperiments(), pagingExperiments(), downloadExperiments())},
		{"Tools, watches and the console", slices.Concat(toolExperiments(), watchExperiments(), consoleExperiments())},
		{"The harness", harnessExperiments()},
	}
}

type section struct {
	heading     string
	experiments []experiment
}

func experiments() (all []experiment) {
	for _, s := range sections() {
		all = append(all, s.experiments...)
	}
	return all
}

func headingOf(e experiment) string {
	all := sections()
	return all[slices.IndexFunc(all, func(s section) bool {
		return slices.ContainsFunc(s.experiments, func(other experiment) bool { return other.name == e.name })
	})].heading
}

type options struct {
	only, target, bin, out string
	page                   string
	scale                  float64
	timeout                time.Duration
	list, strict           bool
}

func main() {
	log.SetFlags(0)
	var o options
	flag.StringVar(&o.only, "only", "", "run only the experiments that have one of these `NAMES`, joined by commas; a part of a name picks all that hold it")
	flag.BoolVar(&o.list, "list", false, "print the experiments' names")
	flag.Float64Var(&o.scale, "scale", 1, "multiply the number of rounds by this")
	flag.DurationVar(&o.timeout, "timeout", 5*time.Minute, "each experiment's deadline")
	flag.BoolVar(&o.strict, "strict", false, "exit 1 if a goal is missed, or a check has failed")
	flag.StringVar(&o.target, "target", rig.Local, "where the distro lives: local or container")
	flag.StringVar(&o.bin, "bin", "bin", "the `folder` of the built programs")
	flag.StringVar(&o.out, "out", "reports/out/bench.json", "the `file` to write")
	flag.StringVar(&o.page, "page", "", "put the chart and the tables in this Markdown `file`, such as reports/performance.md")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("benchmarks: %q is no option; choose experiments with --only", flag.Arg(0))
	}
	if o.page != "" && o.only != "" {
		log.Fatal("benchmarks: --page would drop the rows that --only leaves out; give one of the two")
	}
	if err := run(o); err != nil {
		log.Fatal("benchmarks: ", err)
	}
}

func run(o options) (err error) {
	chosen, err := choose(experiments(), o.only)
	if err != nil {
		return err
	}
	if o.list {
		for _, e := range chosen {
			fmt.Println(e.name)
		}
		return nil
	}
	if o.bin, err = filepath.Abs(o.bin); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	target, err := rig.Open(ctx, rig.Options{Target: o.target, BinDir: o.bin, Log: os.Stderr})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, target.Close()) }()
	worker, err := target.NewWorker(ctx)
	if err != nil {
		return err
	}
	rows, err := conductAll(ctx, worker, o, chosen)
	if o.strict && slices.ContainsFunc(rows, func(r row) bool { return !r.Met && r.Floor == "" }) {
		err = errors.Join(err, errors.New("a goal is missed, or a check has failed"))
	}
	fmt.Print("\n", figures(rows))
	if o.page != "" && ctx.Err() == nil {
		err = errors.Join(err, refreshPage(o.page, rows))
	}
	return errors.Join(err, saveRows(rows, o.out))
}

// conductAll prints each row as it comes. An experiment that breaks does not stop the others.
func conductAll(ctx context.Context, worker rig.Worker, o options, chosen []experiment) ([]row, error) {
	var all []row
	var failures []error
	for _, e := range chosen {
		rows, err := conduct(ctx, worker, o, e)
		if ctx.Err() != nil {
			return all, errors.New("interrupted")
		}
		if err != nil {
			log.Printf("%s broke: %v", e.name, err)
			failures = append(failures, fmt.Errorf("%s broke", e.name))
		}
		for _, r := range rows {
			r.Section = headingOf(e)
			log.Printf("%-28s %s", r.Name, r.measured())
			all = append(all, r)
		}
	}
	return all, errors.Join(failures...)
}

func choose(all []experiment, only string) ([]experiment, error) {
	words, names := strings.Split(only, ","), make([]string, len(all))
	for i, e := range all {
		names[i] = e.name
	}
	// A whole name stands for itself, and not also for the longer ones that hold it.
	picks := func(word string, e experiment) bool {
		return e.name == word || strings.Contains(e.name, word) && !slices.Contains(names, word)
	}
	for _, word := range words {
		if !slices.ContainsFunc(all, func(e experiment) bool { return picks(word, e) }) {
			return nil, fmt.Errorf("no experiment's name holds %q; --list shows them", word)
		}
	}
	return slices.DeleteFunc(all, func(e experiment) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return picks(word, e) })
	}), nil
}
