package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/render"
	"github.com/reviewctl/reviewctl/schemas"
)

func explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "explain REPORT [ID|LABEL]",
		Short: "Tell why a report has its verdict, or the whole story of a finding",
		Long: `Tell why a saved report has its verdict. Given a finding's id or label, tell who said what, why the
sources were joined, what the code showed, what each rule did, and what would unblock it.
REPORT may be - for standard input.`,
		Example: `  reviewctl eval reviews/ --format json=report.json
  reviewctl explain report.json
  reviewctl explain report.json I1`,
		Args: reportArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			report, err := savedReport(args[0], cmd.InOrStdin())
			if err != nil {
				return err
			}
			stdout := cmd.OutOrStdout()
			options := render.Options{Color: wantsColor(stdout)}
			if len(args) == 1 {
				return render.ExplainVerdict(stdout, report, options)
			}
			finding, err := namedFinding(report, args[1])
			if err != nil {
				return err
			}
			return render.ExplainFinding(stdout, report, finding, options)
		},
	}
}

// namedFinding finds a finding by its label, its id or the start of its id, in any letter case.
func namedFinding(report *schemas.Report, name string) (*schemas.ReportFinding, error) {
	const leastPrefix, mostListed = 4, 20
	var matches []*schemas.ReportFinding
	var known []string
	for i := range report.Findings {
		f := &report.Findings[i]
		if strings.EqualFold(f.Label, name) || strings.EqualFold(f.ID, name) {
			return f, nil
		}
		if len(name) >= leastPrefix && strings.HasPrefix(f.ID, strings.ToLower(name)) {
			matches = append(matches, f)
		}
		if i < mostListed {
			known = append(known, f.Label+" ("+f.ID+")")
		} else if i == mostListed {
			known = append(known, "…")
		}
	}
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) > 1:
		return nil, fmt.Errorf("%d ids start with %q; give more of it", len(matches), name)
	case len(known) == 0:
		return nil, fmt.Errorf("no finding %q: the report has no findings", name)
	}
	return nil, fmt.Errorf("no finding %q; the report has %s", name, strings.Join(known, ", "))
}
