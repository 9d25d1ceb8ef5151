package main

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/gangway-wsl/gangway/harness/rig"
	"github.com/gangway-wsl/gangway/harness/rig/realwsl"
	"github.com/gangway-wsl/gangway/harness/run"
	"github.com/gangway-wsl/gangway/harness/wslcheck"
)

func checkWSLCommand(status *int) *cobra.Command {
	f := runFlags{target: rig.WSL, jobs: 1, repeat: 1, timeout: 3 * time.Minute}
	f.filter.Tags = wslcheck.Tags
	cmd := &cobra.Command{
		Use:   "check-wsl",
		Short: "See where this machine's WSL differs from the fake, and write one file that is safe to send",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options, err := f.options(cmd)
			// This finds a file that cannot be written before the run.
			if err = errors.Join(err, os.WriteFile(f.out, []byte("The check did not finish.\n"), 0o644)); err != nil {
				return err
			}
			progress := newProgress(os.Stdout)
			options.Progress, options.Target.Log = progress, progress
			options.Open = realwsl.Options{Rootfs: f.rootfs, BesideOwnDistros: true, Brief: true}.Open
			report := run.Run(cmd.Context(), options)
			progress.clear()
			for _, problem := range report.Errors {
				fmt.Println("The check did not finish:", problem)
			}
			*status = report.Verdict.ExitStatus()
			fmt.Printf("Please read %s, and send it to Gangway's maintainers.\n", f.out)
			return os.WriteFile(f.out, []byte(wslcheck.Page(report, wslcheck.OwnNames())), 0o644)
		},
	}
	cmd.Flags().StringVar(&f.rootfs, "rootfs", "", "make the throwaway distros from the Debian or Ubuntu root file system in `FILE`")
	cmd.Flags().StringVar(&f.out, "out", "gangway-wsl-check.md", "write the result to `FILE`")
	_ = cmd.MarkFlagRequired("rootfs") // It fails only for a flag that is not there.
	return cmd
}
