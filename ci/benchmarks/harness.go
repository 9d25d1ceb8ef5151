package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/gangway-wsl/gangway/features"
	"github.com/gangway-wsl/gangway/harness/catalog"
	"github.com/gangway-wsl/gangway/harness/rig"
	"github.com/gangway-wsl/gangway/reports"
)

const (
	// sampleEvery makes the sample about a hundred scenarios, from every area.
	sampleEvery   = 12
	rerunBudgetMs = 1000
	// lostByFirstRelease is a race that the first release loses when the kernel's clock stalls.
	lostByFirstRelease = "FS-07/df5338"
)

// harnessExperiments time gangway-conform itself.
func harnessExperiments() []experiment {
	return []experiment{
		againstFirstRelease("harness-scenario-local", rig.Local),
		againstFirstRelease("harness-scenario-container", rig.Container),
		{"harness-plugin", sharingDSH},
		{"harness-rerun-one", func(l *lab) []row {
			rerun := l.medians(5, timed(func() { l.conform(l.bin, l.target, "RUN-01/2f0960") }))[0]
			return []row{within("its budget", 1).row("harness-rerun-one", "ms", rerun, rerunBudgetMs)}
		}},
	}
}

// againstFirstRelease has each harness judge its own gangway on the same scenarios, with its own defaults.
func againstFirstRelease(name, target string) experiment {
	return experiment{name, func(l *lab) []row {
		keys := l.releasedSample()
		var ours, theirs *reports.Report
		times := l.medians(2,
			timed(func() { ours = l.conform(l.bin, target, keys...) }),
			timed(func() { theirs = l.conform(filepath.Join(l.bin, "released", "bin"), target, keys...) }))
		differences := reports.Compare([]reports.Run{{Report: theirs}, {Report: ours}}).Differences()
		expect(l, "the number of outcomes that differ", len(differences), 0)
		count := float64(len(keys))
		return []row{speedOf("the same scenarios in the first release", 2).row(name, "ms", times[0]/count, times[1]/count)}
	}}
}

// releasedSample leaves out what has been withdrawn, what needs DSH, and what only one side is sure to pass.
func (l *lab) releasedSample() (keys []string) {
	suite, err := catalog.Load(catalog.BuiltIn()...)
	l.must(err)
	for i, line := range strings.Split(features.Released, "\n") {
		key, _, isScenario := strings.Cut(line, "\t")
		if i%sampleEvery != 0 || !isScenario || key == lostByFirstRelease {
			continue
		}
		if found := suite.Named(key); len(found) == 1 && !found[0].Has("plugin") {
			keys = append(keys, key)
		}
	}
	return keys
}

var passedLines = regexp.MustCompile(`(?m)^passed .*\n`)

// conform runs the harness in a folder of programs, which must find that its gangway conforms.
func (l *lab) conform(bin, target string, ids ...string) *reports.Report {
	out := filepath.Join(l.machine.Dir(), "out")
	harness := filepath.Join(bin, "gangway-conform")
	if said, err := exec.CommandContext(l.ctx, harness, "run", "--target", target, "--id", strings.Join(ids, ","), "--out", out).CombinedOutput(); err != nil {
		l.must(fmt.Errorf("%s: %w:\n%s", harness, err, passedLines.ReplaceAll(said, nil)))
	}
	report, err := reports.Load(out)
	l.must(err)
	return report
}
