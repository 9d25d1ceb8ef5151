package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"

	"github.com/go-json-experiment/json"

	"github.com/gangway-wsl/gangway/reports"
)

const (
	// sampleIDs has file calls and confined commands, and no scenario that waits for a clock.
	sampleIDs = "FS-04,RUN-03"
	// scenarioBudgetMs lets 1,200 scenarios take a minute on 2 cores.
	scenarioBudgetMs = 100
	rerunBudgetMs    = 1000
)

// harnessExperiments time gangway-conform itself.
func harnessExperiments() []experiment {
	return []experiment{{"harness", func(l *lab) []row {
		out := filepath.Join(l.machine.Dir(), "out")
		conform := func(ids string, jobs int) sampler {
			return timed(func() {
				l.pipe(exec.CommandContext(l.ctx, filepath.Join(l.bin, "gangway-conform"),
					"run", "--target", l.target, "--id", ids, "--jobs", strconv.Itoa(jobs), "--out", out), nil, -1)
			})
		}
		alone, beside := conform(sampleIDs, 1), conform(sampleIDs, 2*runtime.NumCPU())
		sample := l.medians(2, alone, beside)
		scenarios := l.scenariosIn(out)
		rerun := l.medians(5, conform(scenarios[0].Key, 1))[0]
		return []row{
			within("its budget", 1).row("harness-rerun-one", "ms", rerun, rerunBudgetMs),
			within("its budget", 1).row("harness-per-scenario", "ms", (sample[0]-rerun)/float64(len(scenarios)-1), scenarioBudgetMs),
			within("--jobs 1", 0.75).row("harness-jobs", "ms", sample[1], sample[0]),
		}
	}}}
}

func (l *lab) scenariosIn(out string) []reports.Scenario {
	content, err := os.ReadFile(filepath.Join(out, "report.json"))
	l.must(err)
	var report reports.Report
	l.must(json.Unmarshal(content, &report))
	return report.Scenarios
}
