package cli

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/policydir"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/adapters/worktree"
	"github.com/reviewctl/reviewctl/schemas"
)

func renderCommand() *cobra.Command {
	var out outputs
	cmd := &cobra.Command{
		Use:   "render REPORT",
		Short: "Write a saved report in other formats",
		Long: `Write a report that 'eval --format json' saved in other formats, with the bytes that eval would
have written. REPORT may be - for standard input. The exit code is 0 whatever the verdict.
A patch is made against the files of the work tree.`,
		Example: `  reviewctl render report.json
  reviewctl render report.json --format html=report.html --format sarif=report.sarif`,
		Args: reportArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := out.spare(args[0]); err != nil {
				return err
			}
			report, err := savedReport(args[0], cmd.InOrStdin())
			if err != nil {
				return err
			}
			root, _ := policydir.RepositoryRoot(".")
			out.tree, _ = worktree.Open(cmp.Or(root, ".")) // Only a patch needs it, and names what it cannot read.
			return out.write(cmd, report)
		},
	}
	out.register(cmd)
	return cmd
}

// reportArgs accepts a report, and other arguments up to a total of most.
func reportArgs(most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 || len(args) > most {
			return fmt.Errorf("usage: %s; 'reviewctl eval --format json=REPORT' saves a report", cmd.UseLine())
		}
		return nil
	}
}

// savedReport reads and validates a report. The name "-" is standard input.
func savedReport(name string, stdin io.Reader) (*schemas.Report, error) {
	data, err := readArgument(name, stdin)
	if name == "-" {
		name = "standard input"
	}
	if err == nil {
		data, err = text.DecodeStrict(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var report schemas.Report
	if err := schemas.Decode("report", name, data, &report); err != nil {
		return nil, fmt.Errorf("%s is not a report that 'reviewctl eval --format json' wrote:\n%w", name, err)
	}
	return &report, nil
}

// readArgument reads a file, or standard input for "-".
func readArgument(name string, stdin io.Reader) ([]byte, error) {
	if name == "-" {
		return text.ReadAll(stdin, schemas.MaxBytes)
	}
	return text.ReadFile(name, schemas.MaxBytes)
}
