package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gangway-wsl/gangway/impl/permit"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

func (a *app) activity() *cobra.Command {
	command := &cobra.Command{
		Use:   "activity",
		Short: "Show what ran in a workspace, what was refused and what you approved",
		Long: `Show what ran in a workspace, what was refused and what you approved, oldest first. A command is
shown in outline: … stands for each word that could be a secret.`,
		Example: `  gangway activity -w /home/me/app
  gangway activity -n 1000 --json`,
		Args: cobra.NoArgs,
	}
	asJSON := jsonFlag(command)
	limit := command.Flags().IntP("last", "n", 50, "show this many events")
	command.RunE = a.action(func(ctx context.Context, command *cobra.Command, _ []string) error {
		found, err := a.core.Grants.Activity(ctx, protocol.ActivityListParams{Scope: a.scope, Limit: *limit})
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(command.OutOrStdout(), found)
		case len(found.Events) == 0:
			command.PrintErrf("Nothing has happened in %s.\n", workspaceOf(found.WorkspaceName))
			return nil
		}
		table := newTable(command)
		for _, event := range found.Events {
			fmt.Fprintf(table, "%s\t%s\t%s\n", localTime(event.Time), event.Kind, strings.TrimSpace(printable(event.Text)+detailsOf(event)))
		}
		return table.Flush()
	})
	return command
}

func detailsOf(event protocol.Event) string {
	var details []string
	if event.Status != nil {
		details = append(details, fmt.Sprintf("exit %d", *event.Status))
	}
	if event.Kind == protocol.EventRan {
		details = append(details, string(event.Mode), "as "+event.User)
	}
	for _, need := range event.Needs {
		if need != protocol.NeedGrant {
			details = append(details, string(need))
		}
	}
	if len(event.Grants) > 0 {
		details = append(details, joined(event.Grants))
	}
	if event.Lasts != "" {
		details = append(details, permit.Spoken(event.Lasts))
	}
	if len(details) == 0 {
		return ""
	}
	return "  [" + strings.Join(details, ", ") + "]"
}
