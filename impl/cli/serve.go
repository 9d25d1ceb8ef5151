package cli

import (
	"github.com/spf13/cobra"

	"github.com/gangway-wsl/gangway/impl/rpc"
)

func (a *app) serve() *cobra.Command {
	return &cobra.Command{
		Use:   "serve",
		Short: "Speak the JSON-RPC protocol on stdin and stdout",
		Long:  "Speak the JSON-RPC protocol on stdin and stdout, one message a line, until stdin closes.\nEach call names its own workspace, distro and mode.",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := rpc.Serve(command.Context(), command.InOrStdin(), command.OutOrStdout(), a.version); err != nil {
				return &exitError{statusFailed, err}
			}
			return nil
		},
	}
}
