package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/cmd/internal/build"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/cmd/internal/record"
	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

type replayFlags struct {
	policy, orgPolicy string
	check             bool
	timeout           time.Duration
	outputs           outputs
}

func replayCommand() *cobra.Command {
	var flags replayFlags
	cmd := &cobra.Command{
		Use:   "replay CASE...",
		Short: "Judge recorded cases again, with their own policy or another",
		Long: `Judge again what 'eval --record' saved, with no repository, network or model, and
list the verdicts and findings that change. A CASE is a file or a folder of them.
With --format, it writes the report of one case.`,
		Example: `  reviewctl replay cases/ --policy .reviewctl
  reviewctl replay case.json --format json`,
		Args:    cobra.MinimumNArgs(1),
		PreRunE: refuseEmptyFlags,
		RunE:    flags.run,
	}
	cmd.Flags().StringVar(&flags.policy, "policy", "", "judge with the policy in `DIR` in place of the recorded one")
	registerOrgPolicy(cmd, &flags.orgPolicy, "judge with this organisation's `DIR` or bundle in place of the recorded one")
	cmd.Flags().BoolVar(&flags.check, "check", false, "exit 1 on any difference")
	cmd.Flags().DurationVar(&flags.timeout, "policy-timeout", judge.DefaultTimeout, "stop a policy that runs longer than this")
	flags.outputs.register(cmd)
	return cmd
}

func (f *replayFlags) run(cmd *cobra.Command, args []string) error {
	paths, err := caseFiles(args)
	if err != nil {
		return err
	}
	out, writesReport := cmd.OutOrStdout(), cmd.Flags().Changed("format")
	if writesReport {
		if len(paths) > 1 {
			return errors.New("--format writes the report of one case; name one, or leave it out to compare several")
		}
		out = cmd.ErrOrStderr()
	}
	differing := 0
	for _, path := range paths {
		if err := f.outputs.spare(path); err != nil {
			return err
		}
		recorded, after, err := f.replay(cmd.Context(), path)
		if err == nil && writesReport {
			err = f.outputs.write(cmd, after)
		}
		if err != nil {
			return err
		}
		if f.describe(out, path, recorded, after) {
			differing++
		}
	}
	fmt.Fprintf(out, "%d replayed, %d changed\n", len(paths), differing)
	if f.check && differing > 0 {
		return exitCode(1)
	}
	return nil
}

func caseFiles(args []string) ([]string, error) {
	var paths []string
	for _, arg := range args {
		entries, err := os.ReadDir(arg)
		if err != nil {
			paths = append(paths, arg)
			continue
		}
		before := len(paths)
		for _, entry := range entries {
			if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
				paths = append(paths, filepath.Join(arg, entry.Name()))
			}
		}
		if len(paths) == before {
			return nil, fmt.Errorf("%s holds no case; record some with 'reviewctl eval --record FILE'", arg)
		}
	}
	return paths, nil
}

func (f *replayFlags) replay(ctx context.Context, path string) (recorded *record.Case, after *schemas.Report, err error) {
	if recorded, err = record.Read(path); err != nil {
		return nil, nil, err
	}
	source, org := recorded.Policy, recorded.OrgPolicy
	if f.policy != "" {
		source, err = judge.ReadPolicy(f.policy)
	}
	if err == nil && f.orgPolicy != "" {
		org, err = judge.ReadOrgPolicy(ctx, f.orgPolicy)
	}
	if err != nil {
		return nil, nil, err
	}
	policy, err := judge.LoadPolicy(ctx, source, org, judge.Options{Timeout: f.timeout})
	if err != nil {
		return nil, nil, fmt.Errorf("%s: the policy does not load:\n%w", path, err)
	}
	result, err := judge.Guard(ctx, recorded.Input(policy), judge.Options{Timeout: f.timeout}, engine.Evaluate)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return recorded, result.Report, nil
}

// describe prints how a case's two reports differ, and returns whether they do.
func (f *replayFlags) describe(out io.Writer, path string, recorded *record.Case, after *schemas.Report) bool {
	before := recorded.Report
	differences := record.Differences(before, after)
	// Another policy or version has other digests and wording. The recorded ones must give the very same bytes.
	if len(differences) == 0 && f.policy+f.orgPolicy == "" && recorded.Version == build.Version() && !sameJSON(before, after) {
		differences = []string{"the decisions are the same, but the report differs in detail; compare with --format json"}
	}
	switch {
	case before.Verdict != after.Verdict:
		fmt.Fprintf(out, "%s: %s -> %s\n", text.Line(path), before.Verdict, after.Verdict)
	case len(differences) > 0:
		fmt.Fprintf(out, "%s: still %s\n", text.Line(path), after.Verdict)
	default:
		fmt.Fprintf(out, "%s: %s, as recorded\n", text.Line(path), after.Verdict)
	}
	for _, difference := range differences {
		fmt.Fprintln(out, "  -", text.Line(difference))
	}
	return before.Verdict != after.Verdict || len(differences) > 0
}

func sameJSON(a, b *schemas.Report) bool {
	first, errA := json.Marshal(a)
	second, errB := json.Marshal(b)
	return errA == nil && errB == nil && bytes.Equal(first, second)
}
