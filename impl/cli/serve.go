package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/gangway-wsl/gangway/impl/api"
	"github.com/gangway-wsl/gangway/impl/config"
	"github.com/gangway-wsl/gangway/impl/core"
	"github.com/gangway-wsl/gangway/impl/rpc"
	"github.com/gangway-wsl/gangway/impl/web"
)

func (a *app) serve() *cobra.Command {
	return &cobra.Command{
		Use:   "serve",
		Short: "Speak the JSON-RPC protocol on stdin and stdout",
		Long:  "Speak the JSON-RPC protocol on stdin and stdout, one message a line, until stdin closes.\nEach call names its own workspace, distro and mode.",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			// Ignoring --mode read-only would leave the caller with more rights than it was meant to have.
			if command.Flags().Changed("mode") {
				return errors.New("serve takes no --mode, since each call names its own")
			}
			open := func(settings config.Config) *api.Table {
				a.core = core.New(settings)
				table := api.New(a.core)
				web.Offer(a.backend(table))
				return table
			}
			err := rpc.Serve(command.Context(), command.InOrStdin(), command.OutOrStdout(), a.version, open)
			if a.core != nil {
				a.core.Close(command.Context())
			}
			if err != nil {
				return &exitError{statusFailed, err}
			}
			return nil
		},
	}
}
