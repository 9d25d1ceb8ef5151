package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/gangway-wsl/gangway/fakes/wsl/batch"
	"github.com/gangway-wsl/gangway/harness/rig"
	"github.com/gangway-wsl/gangway/harness/rig/realwsl"
	"github.com/gangway-wsl/gangway/harness/run"
	"github.com/gangway-wsl/gangway/harness/steps"
	"github.com/gangway-wsl/gangway/reports"
)

const (
	defaultOut     = "reports/out"
	defaultTimeout = time.Minute
	// A scenario mostly waits, so several share a core.
	jobsPerCore    = 4
	maxDefaultJobs = 16
)

type runFlags struct {
	suiteFlags
	plugin                        pluginFlags
	impl, target, out, failed     string
	knownFailing, newKnownFailing string
	jobs, repeat                  int
	timeout, timeLimit            time.Duration
	rootfs                        string
	besideOwn                     bool
	crosswise, onDrive            bool
}

func runCommand(status *int) *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Run the scenarios against an implementation",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			*status, err = f.run(cmd)
			return err
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.impl, "impl", "", "the `CMD` that starts the implementation (default: the gangway serve beside this program)")
	f.plugin.add(cmd)
	flags.StringVar(&f.target, "target", rig.Auto, "where the distros live: auto, container, local, wine or wsl")
	flags.StringVar(&f.rootfs, "rootfs", "", "for the wsl target: make the distros from the root file system in `FILE`")
	flags.BoolVar(&f.besideOwn, "beside-own-distros", false, "for the wsl target: trust the implementation to use only the wsl.exe that it is given")
	f.addFilter(cmd)
	flags.StringVar(&f.failed, "failed", "", "only what did not pass in the report in `DIR`; the new report goes to DIR/rerun")
	flags.StringVar(&f.knownFailing, "known-failing", "", "expect the scenarios listed in `FILE` to fail")
	flags.StringVar(&f.newKnownFailing, "write-known-failing", "", "write this run's failures to `FILE`, keeping its reasons")
	flags.BoolVar(&f.crosswise, "crosswise", false, "run each limitation on the side that must fail")
	flags.BoolVar(&f.onDrive, "on-drive", false, "move the scenarios' workspace from the distro to drive C:")
	flags.IntVar(&f.jobs, "jobs", min(jobsPerCore*runtime.NumCPU(), maxDefaultJobs), "run `N` scenarios at once; by default half as many for a plugin, or under Wine")
	flags.IntVar(&f.repeat, "repeat", 1, "run each scenario `N` times, and fail one whose outcome varies")
	flags.DurationVar(&f.timeout, "timeout", defaultTimeout, "each scenario's deadline")
	flags.DurationVar(&f.timeLimit, "time-limit", 0, "end the run after this long, and report what it has")
	flags.StringVar(&f.out, "out", defaultOut, "write the reports to `DIR`")
	cmd.MarkFlagsMutuallyExclusive("crosswise", "known-failing")
	cmd.MarkFlagsMutuallyExclusive("crosswise", "write-known-failing")
	return cmd
}

func (f *runFlags) run(cmd *cobra.Command) (int, error) {
	if f.failed != "" && !cmd.Flags().Changed("out") {
		f.out = filepath.Join(reports.FolderOf(f.failed), rerunFolder)
	}
	options, optionsErr := f.options(cmd)
	updateList, listErr := f.listUpdater()
	if err := errors.Join(optionsErr, listErr); err != nil {
		return 0, f.refuse(cmd, err)
	}
	// This finds a folder that cannot be written before the run, and leaves no older verdict in it.
	if err := reports.Unfinished("the run did not finish").Save(f.out); err != nil {
		return 0, err
	}
	if options.Jobs > 1 {
		batch.Enter()
	}
	endPlugin, err := f.plugin.open(cmd, &options.Implementation)
	if err != nil {
		return 0, errors.Join(err, reports.Unfinished(err.Error()).Save(f.out))
	}
	progress := newProgress(os.Stdout)
	options.Progress, options.Target.Log = progress, progress
	report := run.Run(cmd.Context(), options)
	progress.clear()
	if len(report.Problems()) > 0 {
		report.Rerun = f.rerunLine(report.Target, "--failed", f.out)
	}
	err = errors.Join(endPlugin(), updateList(report))
	return report.Verdict.ExitStatus(), errors.Join(publish(report, f.out), err)
}

// refuse ends a run whose options are wrong. That says nothing new of the implementation, so an earlier report
// stays. Where there is none, one is written for a CI job to show.
func (f *runFlags) refuse(cmd *cobra.Command, mistake error) error {
	if earlier, err := reports.Load(f.out); err == nil && len(earlier.Scenarios) > 0 {
		return fmt.Errorf("%w\nNothing was run, and the earlier report in %s is left as it was", mistake, f.out)
	}
	if f.failed != "" && !cmd.Flags().Changed("out") {
		return mistake
	}
	return errors.Join(mistake, reports.Unfinished(mistake.Error()).Save(f.out))
}

// publish writes a report to its folder and to the console.
func publish(report *reports.Report, out string) error {
	err := report.Save(out)
	if err == nil {
		fmt.Printf("Report: %s\n", filepath.Join(out, reports.PageFile))
	}
	return errors.Join(err, report.WriteText(os.Stdout))
}

func (f *runFlags) options(cmd *cobra.Command) (run.Options, error) {
	options := run.Options{
		Steps: steps.Definitions(), NewWorld: steps.New, Filter: f.filter,
		Target: rig.Options{Target: f.target}, Open: rig.Open, Excuses: run.Excuses,
		Crosswise: f.crosswise, Jobs: f.jobs, Repeat: f.repeat, Timeout: f.timeout, TimeLimit: f.timeLimit,
		Rerun: f.rerunOne,
	}
	if options.OnDrive = f.onDrive; f.onDrive {
		options.Steps, options.NewWorld = steps.OnDrive(options.Steps), steps.NewOnDrive
	}
	if f.jobs < 1 || f.repeat < 1 || f.timeout <= 0 {
		return options, errors.New("--jobs, --repeat and --timeout must be above zero")
	}
	if !cmd.Flags().Changed("jobs") && (f.plugin.Plugin != "" || f.target == rig.Wine) {
		options.Jobs /= 2 // Each job starts a DSH or a Wine of its own.
		if f.plugin.Plugin != "" && f.target != rig.Wine && f.target != rig.WSL {
			options.SpareJobs = options.Jobs
		}
	}
	if f.target == rig.WSL {
		options.Jobs = 1
		options.Open = realwsl.Options{Rootfs: f.rootfs, BesideOwnDistros: f.besideOwn || f.impl+f.plugin.Plugin == ""}.Open
	}
	var err error
	if options.Suite, err = f.load(); err != nil {
		return options, err
	}
	if f.knownFailing != "" {
		if options.KnownFailing, err = run.ReadList(f.knownFailing); err != nil {
			return options, err
		}
	}
	if cmd.Flags().Changed("impl") {
		options.Implementation, err = parseImplementation(f.impl)
	} else {
		options.Implementation, err = gangwayBeside()
	}
	if err == nil {
		err = f.checkSelection(&options)
	}
	return options, err
}

// checkSelection finds a mistyped ID or tag before anything is started or written.
func (f *runFlags) checkSelection(options *run.Options) error {
	selected, err := options.Suite.Select(options.Filter)
	if err != nil || f.failed == "" {
		return err
	}
	return f.narrowToFailures(options, selected)
}

func parseImplementation(line string) (run.Implementation, error) {
	words, err := splitCommand(line)
	if err != nil {
		return run.Implementation{}, fmt.Errorf("--impl takes one program and its arguments, without shell syntax: %w", err)
	}
	if len(words) == 0 {
		return run.Implementation{}, errors.New("--impl is empty; give the command that starts the implementation")
	}
	return run.Implementation{Line: line, Words: words}, nil
}

func gangwayBeside() (run.Implementation, error) {
	self, err := os.Executable()
	words := []string{filepath.Join(filepath.Dir(self), "gangway"), "serve"}
	return run.Implementation{Line: joinCommand(words), Words: words, Default: true}, err
}

// listUpdater reads the list that --write-known-failing names now, so that a wrong file is refused
// before the run and never overwritten.
func (f *runFlags) listUpdater() (func(*reports.Report) error, error) {
	if f.newKnownFailing == "" {
		return func(*reports.Report) error { return nil }, nil
	}
	list, err := run.ReadList(f.newKnownFailing)
	if errors.Is(err, fs.ErrNotExist) {
		list, err = &run.List{}, nil
	}
	return func(report *reports.Report) error {
		if len(report.Errors) > 0 {
			fmt.Printf("%s is left as it was, since the run met an error.\n", f.newKnownFailing)
			return nil
		}
		suite, err := f.load()
		if err != nil {
			return err
		}
		fmt.Printf("Known failures: %s\n", f.newKnownFailing)
		return os.WriteFile(f.newKnownFailing, []byte(list.Updated(suite, report)), 0o644)
	}, err
}
