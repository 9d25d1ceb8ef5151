package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gangway-wsl/gangway/spec/protocol"
)

func (a *app) distros() *cobra.Command {
	command := &cobra.Command{Use: "distros", Short: "List the distros, without starting any", Args: cobra.NoArgs}
	asJSON := jsonFlag(command)
	command.RunE = a.action(func(ctx context.Context, command *cobra.Command, _ []string) error {
		listed, err := a.core.Machine.Distros(ctx, protocol.DistrosListParams{})
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(command.OutOrStdout(), listed)
		case !listed.Supported:
			return protocol.Errorf(protocol.WSLUnavailable, "%s", listed.Hint)
		case len(listed.Distros) == 0:
			command.PrintErrln(listed.Hint)
			return nil
		}
		table := newTable(command)
		fmt.Fprintln(table, "NAME\tSTATE\tVERSION")
		for _, distro := range listed.Distros {
			fmt.Fprintf(table, "%s\t%s\t%d", distro.Name, distro.State, distro.Version)
			if distro.Default {
				fmt.Fprint(table, "  default")
			}
			if distro.Utility {
				fmt.Fprint(table, "  utility")
			}
			fmt.Fprintln(table)
		}
		return table.Flush()
	})
	return command
}
