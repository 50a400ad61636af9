package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/reviewctl/reviewctl/adapters/model/mcp"
	"github.com/reviewctl/reviewctl/schemas"
)

// judgeFlags are the flags of review that mcp has for --judge alone. None of them writes to a forge.
var judgeFlags = []string{"with", "login", "sandbox", "out", "remember", "pr", "forge", "forge-url", "repo", "bot-login"}

func registerJudge(cmd *cobra.Command, judging *bool) {
	cmd.Flags().BoolVar(judging, "judge", false, "add tools that judge the work tree as 'reviewctl review --worktree' does")
	review := reviewCommand().Flags()
	for _, name := range judgeFlags {
		cmd.Flags().AddFlag(review.Lookup(name))
	}
	for _, name := range []string{"brief", "head", "staged", "diff", "no-change"} {
		cmd.MarkFlagsMutuallyExclusive("judge", name)
	}
}

// refuseJudgeArguments is for a server without --judge, on which they would have no effect.
func refuseJudgeArguments(cmd *cobra.Command, reviews []string) error {
	if len(reviews) > 0 {
		return errors.New("reviews go with --judge")
	}
	if i := slices.IndexFunc(judgeFlags, cmd.Flags().Changed); i >= 0 {
		return fmt.Errorf("--%s goes with --judge", judgeFlags[i])
	}
	return nil
}

// judgeServer runs the review command itself for each verdict, so an agent gets exactly what its user would.
func judgeServer(cmd *cobra.Command, flags *caseFlags, reviews []string) (*mcp.Server, error) {
	if slices.ContainsFunc(reviews, func(arg string) bool { return arg == "-" || strings.HasSuffix(arg, ":-") }) {
		return nil, errors.New("a review must be in a file; standard input is for the protocol")
	}
	var given []string
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		value := flag.Value.String()
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			value = strings.Join(list.GetSlice(), ",")
		}
		if flag.Name != "judge" {
			given = append(given, "--"+flag.Name+"="+value)
		}
	})
	given = append(given, "--worktree", "--format=json")
	flags.options.Worktree, flags.options.AllowEmpty, flags.options.OwnFiles = true, true, reviews
	return mcp.NewJudge(mcp.Judge{
		Change: func(context.Context) (*schemas.Change, *schemas.Pull, error) { return readChange(cmd, flags) },
		Review: func(ctx context.Context) (*schemas.Report, error) {
			var out bytes.Buffer
			review := reviewCommand()
			review.SetContext(ctx)
			review.SetOut(&out)
			review.SetErr(cmd.ErrOrStderr())
			if err := review.ParseFlags(given); err != nil {
				return nil, err
			}
			err := review.RunE(review, reviews)
			if _, hasVerdict := errors.AsType[exitCode](err); !hasVerdict {
				return nil, fmt.Errorf("there is no verdict, which is not a pass: %w", err)
			}
			report := new(schemas.Report)
			return report, json.Unmarshal(out.Bytes(), report)
		},
		Find: namedFinding,
	}), nil
}
