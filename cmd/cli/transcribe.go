package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/cmd/internal/panel"
	"github.com/reviewctl/reviewctl/schemas"
)

const maxTranscribed = 1 << 20

func transcribeCommand() *cobra.Command {
	var choice panelFlags
	var where judge.Options
	cmd := &cobra.Command{
		Use:   "transcribe FILE",
		Short: "Have a model turn any text into a review that eval reads",
		Long: `Have a model turn any text into a review that eval reads.

FILE may be - for standard input. The review goes to standard output. Each finding
quotes the passage that it comes from, and the quotes are checked. So is that no
sign of trouble in the text is left without a finding.

The exit code is 0 for a complete review, 1 for one that is failed or partial,
and 2 for bad usage.`,
		Example: `  reviewctl transcribe notes.txt --with claude > notes.json
  reviewctl eval notes.json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			name, content, err := readText(args[0], cmd.InOrStdin())
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			session, err := openAnywhere(cmd, where)
			if err != nil {
				return err
			}
			defer session.Close()
			options, err := choice.options(cmd, session.Config)
			if err != nil {
				return err
			}
			if choice.with == nil {
				options.Reviewers = slices.DeleteFunc(options.Reviewers, func(r schemas.ReviewerConfig) bool { return r.Role != schemas.Transcriber })
			}
			if len(options.Reviewers) == 0 || len(choice.with) > 1 {
				return errors.New("name one model with --with NAME[:MODEL], or configure one with role: transcriber")
			}
			options.Progress = panel.NewDisplay(cmd.ErrOrStderr(), 0).Show
			review, err := panel.Transcribe(cmd.Context(), session, options, name, string(content))
			if err != nil {
				return err
			}
			encoder := json.NewEncoder(cmd.OutOrStdout())
			encoder.SetIndent("", "  ")
			if err := encoder.Encode(review); err != nil || review.Status == schemas.Complete {
				return err
			}
			return exitCode(1)
		},
	}
	choice.register(cmd)
	cmd.Flags().Lookup("with").Usage = "the configured model or the adapter to ask, as `NAME[:MODEL]` (default: the config's transcriber)"
	registerConfigFlags(cmd, &where)
	return cmd
}

func readText(arg string, stdin io.Reader) (name string, content []byte, err error) {
	if name = arg; arg == "-" {
		name = "stdin"
		content, err = text.ReadAll(stdin, maxTranscribed)
	} else {
		content, err = text.ReadFile(arg, maxTranscribed)
	}
	if err == nil {
		content, err = text.DecodeStrict(content)
	}
	if err == nil && (len(bytes.TrimSpace(content)) == 0 || bytes.IndexByte(content, 0) >= 0) {
		err = errors.New("it holds no text")
	}
	return name, content, err
}
