package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

func (a *app) doctor() *cobra.Command {
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Check the tools that a distro needs, and install what is missing",
		Long:  "Check bubblewrap, git and ripgrep in a distro. The exit status is 1 if any is missing or failing.",
		Args:  cobra.NoArgs,
	}
	asJSON := jsonFlag(command)
	install := command.Flags().Bool("install", false, "install what is missing, as the distro's root")
	reset := command.Flags().Bool("reset-caches", false, "drop what the workspace's confined commands have put in the caches")
	command.RunE = a.action(func(ctx context.Context, command *cobra.Command, _ []string) error {
		found, err := a.core.Doctor.Doctor(ctx, protocol.DoctorParams{Scope: a.scope, Install: *install, ResetCaches: *reset})
		if err != nil {
			return err
		}
		if *asJSON {
			err = printJSON(command.OutOrStdout(), found)
		} else {
			err = printDoctor(command, found)
		}
		if err == nil && slices.ContainsFunc(found.Tools, func(tool protocol.ToolReport) bool { return tool.Status != protocol.ToolOK }) {
			return &exitError{status: statusFailed}
		}
		return err
	})
	return command
}

func printDoctor(command *cobra.Command, found protocol.DoctorResult) error {
	table := newTable(command)
	if len(found.Installed) > 0 {
		fmt.Fprintf(table, "Installed %s.\n", strings.Join(found.Installed, ", "))
	}
	fmt.Fprintf(table, "In %s:\n", found.Distro)
	for _, tool := range found.Tools {
		fmt.Fprintf(table, "  %s\t%s\t%s\n", tool.Package, tool.Status, printable(tool.Detail))
	}
	if found.InstallLine != "" {
		fmt.Fprintf(table, "To mend it, run `gangway doctor --install`, or by hand:\n  %s\n", found.InstallLine)
	}
	return table.Flush()
}
