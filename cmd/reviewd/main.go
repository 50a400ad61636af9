// Command reviewd is a review bot: it runs reviewctl's panel and policy on a forge's pull requests.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/model/mcp"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/cmd/internal/build"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/child"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/secret"
)

// exitError is the code for every failure, as it is for reviewctl's bad flags and input.
const exitError = 2

// settings are what all verbs share.
type settings struct {
	configFile string
	secrets    secret.Set
}

func main() {
	os.Exit(run())
}

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)

	var s settings
	if err := rootCommand(&s).ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "reviewd:", text.Printable(s.secrets.Redact(err.Error())))
		return exitError
	}
	return 0
}

func rootCommand(s *settings) *cobra.Command {
	root := &cobra.Command{
		Use:   "reviewd",
		Short: "Review a forge's pull requests with a panel of models and a policy",
		Example: `  reviewd --config /etc/reviewd/reviewd.yaml
  reviewd jobs --state failed`,
		Args:          cobra.NoArgs,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          func(cmd *cobra.Command, _ []string) error { return serve(cmd, s) },
	}
	root.PersistentFlags().StringVar(&s.configFile, "config", "reviewd.yaml", "the operator's config `FILE`")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	root.AddCommand(jobsCommand(s), checkCommand(s), &cobra.Command{
		Use:     "version",
		Short:   "Name this build, and its OPA and CUE",
		Example: "  reviewd version",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprint(cmd.OutOrStdout(), build.Describe("reviewd"))
			return err
		},
	})
	root.AddCommand(hiddenCommands()...)
	return root
}

// hiddenCommands are those with which the bot runs itself: as its child, and as the agents' MCP server.
func hiddenCommands() []*cobra.Command {
	var brief string
	server := &cobra.Command{
		Use:    "mcp",
		Hidden: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			server, err := mcp.Open(brief)
			if err != nil {
				return err
			}
			return server.Serve(cmd.Context(), build.Version(), cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
	server.Flags().StringVar(&brief, "brief", "", "serve this `FILE`")
	return []*cobra.Command{server, {
		Use:    child.Verb,
		Hidden: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return child.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}}
}
