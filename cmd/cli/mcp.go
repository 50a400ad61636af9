package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/model/mcp"
	"github.com/reviewctl/reviewctl/cmd/internal/build"
)

func mcpCommand() *cobra.Command {
	var flags caseFlags
	var brief string
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve a change and its discussion to an agent, read-only",
		Long: `Serve a change and its discussion to an agent, read-only.

It speaks the Model Context Protocol on standard input and output. Its tools are
list_files, get_diff and get_discussion.`,
		Example: `  reviewctl mcp --base main --pull pull.json
  claude mcp add reviewctl -- reviewctl mcp`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			var server *mcp.Server
			if brief != "" {
				server, err = mcp.Open(brief)
			} else {
				server, err = changeServer(cmd, &flags)
			}
			if err != nil {
				return err
			}
			return server.Serve(cmd.Context(), build.Version(), cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&brief, "brief", "", "serve the `FILE` that 'reviewctl review' prepared")
	for _, name := range []string{"brief", "no-change", "policy", "org-policy", "policy-timeout", "now", "ledger", "round"} {
		_ = cmd.Flags().MarkHidden(name) // they all exist
	}
	return cmd
}

func changeServer(cmd *cobra.Command, flags *caseFlags) (*mcp.Server, error) {
	if flags.options.Diff == "-" || flags.options.NoChange {
		return nil, errors.New("the server needs commits or a patch in a file; standard input is for the protocol")
	}
	evidence, err := flags.evidence(cmd)
	if err != nil {
		return nil, err
	}
	session, err := flags.open(cmd)
	if err != nil {
		return nil, err
	}
	return mcp.New(session.Change, evidence.Pull), session.Close()
}
