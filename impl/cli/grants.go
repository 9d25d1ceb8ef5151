package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gangway-wsl/gangway/impl/permit"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

const grantKinds = `A grant is written KIND:NAME:

  host:example.com       that host, on ports 80 and 443; also host:example.com:22 and host:*.example.com:*
  port:5432              a service on localhost
  read:~/.kube           a file or folder that the sandbox hides
  write:~/other-project  a file or folder outside the workspace
  socket:ssh-agent       your ssh-agent; also the path of a socket
  variable:NPM_TOKEN     a secret variable
  git:core.hooksPath     setting a key by which git runs a program
  protected:.mcp.json    changing a file that your own tools run unasked
  history:PATH           removing a repository's history`

func (a *app) grants() *cobra.Command {
	command := &cobra.Command{
		Use:   "grants",
		Short: "Show what a workspace's confined commands may reach",
		Long:  "Show what a workspace's confined commands may reach: what you have granted, what needs no grant, and what is hidden.\n\n" + grantKinds,
		Example: `  gangway grants -w /home/me/app
  gangway grants add -w /home/me/app port:5432 socket:ssh-agent
  gangway grants revoke -w /home/me/app port:5432`,
		Args: cobra.NoArgs,
	}
	asJSON := jsonFlag(command)
	command.RunE = a.action(func(ctx context.Context, command *cobra.Command, _ []string) error {
		found, err := a.core.Grants.List(ctx, a.scope)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(command.OutOrStdout(), found)
		}
		return printGrants(command, found)
	})
	command.AddCommand(
		a.changeGrants("add", "Grant something to a workspace, until you revoke it", "Granted",
			func(ctx context.Context, grants []protocol.Grant) (protocol.GrantsChanged, error) {
				return a.core.Grants.Add(ctx, protocol.GrantsAddParams{Scope: a.scope, Add: grants})
			}),
		a.changeGrants("revoke", "Take grants back from a workspace and its conversations", "Revoked",
			func(ctx context.Context, grants []protocol.Grant) (protocol.GrantsChanged, error) {
				return a.core.Grants.Revoke(ctx, protocol.GrantsRevokeParams{Scope: a.scope, Revoke: grants})
			}),
	)
	return command
}

func (a *app) changeGrants(verb, short, done string, change func(context.Context, []protocol.Grant) (protocol.GrantsChanged, error)) *cobra.Command {
	return &cobra.Command{
		Use: verb + " GRANT...", Short: short, Long: short + ". This applies from the next call on.\n\n" + grantKinds,
		Example: "  gangway grants " + verb + " -w /home/me/app host:api.example.com port:5432",
		Args:    cobra.MinimumNArgs(1),
		RunE: a.action(func(ctx context.Context, command *cobra.Command, args []string) error {
			changed, err := change(ctx, asGrants(args))
			if err == nil {
				command.PrintErrf("%s in %s: %s\n", done, workspaceOf(changed.WorkspaceName), joined(changed.Grants))
			}
			return err
		}),
	}
}

func asGrants(words []string) (grants []protocol.Grant) {
	for _, word := range words {
		grants = append(grants, protocol.Grant(word))
	}
	return grants
}

func joined[T ~string](words []T) string {
	shown := make([]string, len(words))
	for i, word := range words {
		shown[i] = printable(string(word))
	}
	return strings.Join(shown, " ")
}

func workspaceOf(name protocol.WorkspaceName) string {
	return fmt.Sprintf("%s (%s)", printable(cmp.Or(name.Workspace, "no workspace")), name.Distro)
}

func printGrants(command *cobra.Command, found protocol.GrantsResult) error {
	table := newTable(command)
	fmt.Fprintf(table, "Granted in %s:\n", workspaceOf(found.WorkspaceName))
	if len(found.Grants) == 0 {
		fmt.Fprintln(table, "  nothing")
	}
	for _, grant := range found.Grants {
		lasts := permit.Spoken(grant.Lasts)
		if grant.Session != "" {
			lasts = "for the conversation " + printable(grant.Session)
		}
		fmt.Fprintf(table, "  %s\t%s\tsince %s\n", printable(string(grant.Grant)), lasts, localTime(grant.Since))
	}
	reach := found.Reach
	switch {
	case reach == nil:
		fmt.Fprintln(table, "\nThe rest is unknown, because the distro is stopped or the workspace's sandbox cannot start; see `gangway doctor`.")
		return table.Flush()
	case reach.OpenNetwork:
		fmt.Fprintln(table, "\nThe setting openNetwork lets commands reach every host and port.")
	case reach.Trouble != "":
		fmt.Fprintf(table, "\n%s\n", reach.Trouble)
	default:
		fmt.Fprintln(table, "\nAllowed without a grant:")
		for _, allowed := range reach.Allowed {
			fmt.Fprintf(table, "  %s\t%s\n", printable(string(allowed.Grant)), printable(allowed.Source))
		}
	}
	if len(reach.Hidden) > 0 {
		fmt.Fprintln(table, "\nHidden, until you add the grant:")
	}
	for _, grant := range reach.Hidden {
		fmt.Fprintf(table, "  %s\n", printable(string(grant)))
	}
	return table.Flush()
}

func localTime(stamp string) string {
	moment, _ := time.Parse(time.RFC3339, stamp) // Gangway wrote it
	return moment.Local().Format(time.DateTime)  //nolint:gosmopolitan // it is for the person at this machine
}
