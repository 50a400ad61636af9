package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/model/mcp"
	"github.com/reviewctl/reviewctl/cmd/internal/build"
	"github.com/reviewctl/reviewctl/schemas"
)

func mcpCommand() *cobra.Command {
	var flags caseFlags
	var brief string
	var judging bool
	cmd := &cobra.Command{
		Use:   "mcp [--judge [REVIEW...]]",
		Short: "Serve a change to an agent, or with --judge its verdict too",
		Long: `Serve a change and its discussion to an agent.

It speaks the Model Context Protocol on standard input and output. Its tools
list_files, get_diff and get_discussion only read.

--judge is for the agent that writes the change. It adds the tools judge,
list_blockers and explain_finding, and all tools then see the work tree.
None of them can decline a finding, edit the policy or publish.`,
		Example: `  reviewctl mcp --base main --pull pull.json
  claude mcp add reviewctl -- reviewctl mcp --judge --remember`,
		RunE: func(cmd *cobra.Command, reviews []string) (err error) {
			var server *mcp.Server
			switch unused := refuseJudgeArguments(cmd, reviews); {
			case judging:
				server, err = judgeServer(cmd, &flags, reviews)
			case unused != nil:
				return unused
			case brief != "":
				server, err = mcp.Open(brief)
			default:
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
	registerJudge(cmd, &judging)
	for _, name := range []string{"brief", "no-change", "round"} {
		_ = cmd.Flags().MarkHidden(name) // they all exist
	}
	return cmd
}

func changeServer(cmd *cobra.Command, flags *caseFlags) (*mcp.Server, error) {
	if flags.options.Diff == "-" || flags.options.NoChange {
		return nil, errors.New("the server needs commits or a patch in a file; standard input is for the protocol")
	}
	change, pull, err := readChange(cmd, flags)
	if err != nil {
		return nil, err
	}
	return mcp.New(change, pull), nil
}

func readChange(cmd *cobra.Command, flags *caseFlags) (*schemas.Change, *schemas.Pull, error) {
	evidence, err := flags.evidence(cmd)
	if err != nil {
		return nil, nil, err
	}
	session, err := flags.open(cmd)
	if err != nil {
		return nil, nil, err
	}
	return session.Change, evidence.Pull, session.Close()
}
