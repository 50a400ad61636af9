package main

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/config"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
)

func jobsCommand(s *settings) *cobra.Command {
	var filter store.Filter
	var format string
	cmd := &cobra.Command{
		Use:   "jobs",
		Short: "List jobs, newest first",
		Example: `  reviewd jobs --state failed
  reviewd jobs --repo acme/shop --pr 12 --format json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			switch {
			case filter.State != "" && !slices.Contains(store.States(), filter.State):
				return fmt.Errorf("--state is one of %v", store.States())
			case format != "text" && format != "json":
				return fmt.Errorf("--format is text or json, not %q", format)
			case filter.Limit < 1:
				return fmt.Errorf("--limit is at least 1, not %d", filter.Limit)
			}
			filter.Repo = strings.ToLower(filter.Repo)
			return s.withStore(cmd, func(c config.Config, db *store.Store) error {
				jobs, err := db.Jobs(cmd.Context(), filter)
				if err != nil {
					return err
				}
				if format == "json" {
					return writeJSON(cmd.OutOrStdout(), c, jobs)
				}
				return writeTable(cmd.OutOrStdout(), jobs)
			})
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&filter.Repo, "repo", "", "only the jobs of `OWNER/NAME`")
	flags.IntVar(&filter.Number, "pr", 0, "only the jobs of pull request `N`")
	flags.StringVar((*string)(&filter.State), "state", "", "only the jobs in this `STATE`: queued, running, done, failed, cancelled or skipped")
	flags.IntVar(&filter.Limit, "limit", 50, "list at most `N` jobs")
	flags.StringVar(&format, "format", "text", "text or json")
	cmd.AddCommand(retryCommand(s))
	return cmd
}

func retryCommand(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:     "retry ID",
		Short:   "Do a job again, reusing the reviews that it finished",
		Example: "  reviewd jobs retry 42",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			id, err := strconv.ParseInt(args[0], 10, 64)
			if err != nil {
				return fmt.Errorf("%q is no job id; see 'reviewd jobs'", args[0])
			}
			return s.withStore(cmd, func(_ config.Config, db *store.Store) error {
				job, err := db.Retry(cmd.Context(), id)
				if err == nil {
					_, err = fmt.Fprintf(cmd.OutOrStdout(), "asked for a new job on %s at %.12s\n", job.Pull, job.Head)
				}
				return err
			})
		},
	}
}

// withStore needs no secret but the database's, and works while the bot runs.
func (s *settings) withStore(cmd *cobra.Command, use func(config.Config, *store.Store) error) error {
	c, err := config.Load(s.configFile)
	if err != nil {
		return err
	}
	db, err := s.openStore(cmd.Context(), c, false)
	if err != nil {
		return err
	}
	defer db.Close()
	return use(c, db)
}

func writeJSON(w io.Writer, c config.Config, jobs []store.Job) error {
	type entry struct {
		store.Job
		Report string `json:"report"`
	}
	entries := make([]entry, len(jobs))
	for i, job := range jobs {
		entries[i] = entry{job, c.ReportURL(job.Link)}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(entries)
}

func writeTable(w io.Writer, jobs []store.Job) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tCREATED (UTC)\tPULL\tHEAD\tKIND\tSTATE\tRESULT")
	for _, job := range jobs {
		fmt.Fprintf(table, "%d\t%s\t%s\t%.12s\t%s\t%s\t%s\n", job.ID, job.Created.Format(time.DateTime), job.Pull,
			text.Line(job.Head), job.Kind, job.State, text.Clip(text.Line(job.Verdict+job.Detail), 100))
	}
	return table.Flush()
}
