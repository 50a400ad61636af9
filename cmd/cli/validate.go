package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/bots"
	"github.com/reviewctl/reviewctl/adapters/format"
	"github.com/reviewctl/reviewctl/adapters/ledger"
	"github.com/reviewctl/reviewctl/adapters/model"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/cmd/internal/record"
	"github.com/reviewctl/reviewctl/schemas"
)

func validateCommand() *cobra.Command {
	schema := choice{words: schemas.Names()}
	cmd := &cobra.Command{
		Use:   "validate FILE...",
		Short: "Check documents against their schemas",
		Long: `Check documents against their schemas. The kind of each comes from its schema field, its name or its keys.
A review may be in any format that eval reads, and is named as for eval: a file, a folder, - or FORMAT:FILE.

The exit code is 0 if all are valid, 1 if one is not, and 2 for bad usage.`,
		Example: `  reviewctl validate .reviewctl/config.yaml reviews/
  reviewctl validate --schema pull pr.json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("name at least one file, or - for standard input")
			}
			var result error
			for _, arg := range args {
				if found, err := validate(arg, schema.value, cmd.InOrStdin()); err != nil {
					fmt.Fprintln(cmd.ErrOrStderr(), text.Printable(err.Error()))
					result = exitCode(1)
				} else {
					fmt.Fprintln(cmd.OutOrStdout(), text.Line(arg+": valid "+found))
				}
			}
			return result
		},
	}
	schema.register(cmd, "schema", "the kind of every file (default detected)")
	return cmd
}

// validate says what a valid document is.
func validate(name, kind string, stdin io.Reader) (string, error) {
	if info, absent := os.Stat(name); name != "-" && (absent != nil || info.IsDir()) && cmp.Or(kind, "review") == "review" {
		reviews, err := format.Load([]string{name}, stdin)
		if err != nil {
			return "", err
		}
		return validateReviews(name, reviews)
	}
	raw, readErr := readArgument(name, stdin)
	if name == "-" {
		name = "stdin"
	}
	data, err := text.Decode(raw)
	if err := cmp.Or(readErr, err); err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	if kind == "" {
		kind = schemas.Detect(name, data)
	}
	switch kind {
	case "ledger":
		_, err = ledger.Decode(name, data)
	case "review":
		// A valid document may record the problems of a failed run, and those are no faults of its own.
		var review schemas.Review
		if schemas.Decode(kind, name, data, &review) == nil {
			return describeReviews([]schemas.Review{review}), nil
		}
		return validateReviews(name, format.Read(name, "", raw))
	case "config":
		var config schemas.Config
		if err = schemas.Decode(kind, name, data, &config); err == nil {
			_, err = bots.Configured(config.Reviewers, name, data)
			err = errors.Join(model.CheckAdapters(config.Reviewers, name, data), err)
		}
	case "case":
		_, err = record.Decode(name, data)
	default:
		err = schemas.Decode(kind, name, data, nil)
	}
	return kind, err
}

func validateReviews(name string, reviews []schemas.Review) (string, error) {
	var problems schemas.Problems
	for _, review := range reviews {
		for _, problem := range schemas.CheckReview(review).Problems {
			problem.File = cmp.Or(problem.File, review.File, name)
			problems = append(problems, problem)
		}
	}
	if problems != nil {
		return "", problems
	}
	return describeReviews(reviews), nil
}

func describeReviews(reviews []schemas.Review) string {
	var parts []string
	for _, r := range reviews {
		part := fmt.Sprintf("%s: %d findings", r.Reviewer.Name, len(r.Findings))
		if len(r.Findings) == 1 {
			part = strings.TrimSuffix(part, "s")
		}
		if status := cmp.Or(r.Status, schemas.Complete); status != schemas.Complete {
			part += ", " + string(status)
		}
		parts = append(parts, part)
	}
	if len(parts) == 1 {
		return "review (" + parts[0] + ")"
	}
	return "reviews (" + strings.Join(parts, "; ") + ")"
}
