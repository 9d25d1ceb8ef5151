// Package cli is Gangway's command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/gangway-wsl/gangway/impl/core"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

const (
	statusFailed = 1
	statusUsage  = 2
)

// app is what the commands share.
type app struct {
	version   string
	scope     protocol.Scope
	core      *core.Core
	usualMode protocol.Mode // that of the settings
	// anyDistro is set when neither a flag nor the current folder names a distro.
	anyDistro bool
}

// exitError ends the program with a status of its own, after printing its cause if it has one.
type exitError struct {
	status int
	cause  error
}

func (e *exitError) Error() string { return fmt.Sprintf("exit status %d", e.status) }

// Main runs the command line, and gives the exit status.
func Main(version string) int {
	command, err := (&app{version: version}).root().ExecuteC()
	exit, ran := errors.AsType[*exitError](err)
	switch {
	case err == nil:
		return 0
	case !ran:
		fmt.Fprintf(os.Stderr, "gangway: %v\nSee `%s --help`.\n", err, command.CommandPath())
		return statusUsage
	case exit.cause != nil:
		fmt.Fprintf(os.Stderr, "gangway: %s: %v\n", protocol.CodeOf(exit.cause), exit.cause)
	}
	return exit.status
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:     "gangway",
		Short:   "Work in a WSL distro from Windows: fast, and confined to the workspace",
		Version: a.version,
		Example: `  gangway distros
  gangway exec -w /home/me/app -- 'go test ./...'
  gangway edit -w /home/me/app main.go --old Hello --new Goodbye`,
		SilenceErrors: true, SilenceUsage: true,
	}
	flags := root.PersistentFlags()
	flags.StringVarP(&a.scope.Distro, "distro", "d", "", "the distro (default: the workspace's, then DSH_WSL_DISTRO, then WSL's own)")
	flags.StringVarP(&a.scope.Workspace, "workspace", "w", "", "the project's folder, as a Linux or Windows path (default: the current folder)")
	flags.StringVar((*string)(&a.scope.Mode), "mode", "", "read-only, workspace-write or danger-full-access (default: workspace-write)")
	a.completeFlags(root)
	root.AddCommand(
		a.distros(), a.doctor(), a.distro(), a.config(), a.settings(), a.status(), a.ports(), a.workspaces(),
		a.read(), a.write(), a.edit(), a.ls(), a.path(), a.search(), a.watch(),
		a.grants(), a.activity(), a.exec(), a.shell(), a.serve(), a.mcp(), a.ui(),
	)
	return root
}

// endingSignals are those after which a command tidies up. Under nohup, a hang-up is none of them.
func endingSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

// action makes a command's body. It runs with the core ready, until it is done or interrupted.
func (a *app) action(do func(ctx context.Context, command *cobra.Command, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		ctx, stop := signal.NotifyContext(command.Context(), endingSignals()...)
		context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once
		err := a.open(slices.Contains(briefCommands, command.Name()))
		if err == nil {
			err = do(ctx, command, args)
			// The agent cleans up by itself, so the user need not wait for that.
			stop()
			a.core.Close(ctx)
		}
		stop()
		exit, own := errors.AsType[*exitError](err)
		if err == nil {
			return nil
		}
		if !own {
			exit = &exitError{statusFailed, err}
		}
		if protocol.CodeOf(exit.cause) == protocol.WorkspaceMissing && !command.Flags().Changed("workspace") {
			exit.cause = fmt.Errorf("%w with -w (the current folder was taken)", exit.cause)
		}
		return exit
	}
}

// argumentOr gives an argument that may be left out.
func argumentOr(args []string, at int, otherwise string) string {
	if at < len(args) {
		return args[at]
	}
	return otherwise
}
