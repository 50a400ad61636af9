package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/actions"
	"github.com/reviewctl/reviewctl/adapters/publish"
)

// forgeFlags name a pull request. In Actions, the job supplies those that are left out.
type forgeFlags struct {
	kind, url, repo, number      string
	login, statusName, statusURL string
	dryRun                       bool
}

func (f *forgeFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.number, "pr", "", "the pull request's number `N`, or auto for the one that started this Actions job")
	flags.StringVar(&f.kind, "forge", "", "the forge's `KIND`: github, forgejo or gitea (default: the Actions job's)")
	flags.StringVar(&f.url, "forge-url", "", "the forge's `URL` (default: the Actions job's, or github.com for github)")
	flags.StringVar(&f.repo, "repo", "", "the repository, as `OWNER/NAME` (default: the Actions job's)")
	flags.StringVar(&f.login, "bot-login", "", "the `LOGIN` of the account that publishes (default: the token's)")
	flags.StringVar(&f.statusName, "status-name", "reviewctl", "the commit status's `NAME`")
	flags.StringVar(&f.statusURL, "status-url", "", "the `URL` that the commit status links to (default: the summary comment)")
	flags.BoolVar(&f.dryRun, "dry-run", false, "print what would be published, and write nothing to the forge")
	_ = cmd.RegisterFlagCompletionFunc("forge", cobra.FixedCompletions([]string{"github", "forgejo", "gitea"}, cobra.ShellCompDirectiveNoFileComp))
}

// open finds the pull request. The event is empty unless it is about that one. Dry runs print to out.
func (f *forgeFlags) open(cmd *cobra.Command, writes bool, out io.Writer) (*publish.Target, actions.Event, error) {
	options, job, err := f.locate()
	if err != nil {
		return nil, actions.Event{}, err
	}
	event, err := job.Event()
	if err != nil {
		return nil, event, err
	}
	if options.Number, err = f.pick(event); err != nil {
		return nil, event, err
	}
	if options.Number != event.Number || !strings.EqualFold(options.Repo, job.Repo) {
		event = actions.Event{}
	}
	token, variables := findToken(options.Kind, job.Kind != "" && f.url == "")
	options.Token = func(context.Context) (string, error) { return token, nil }
	options.Key = strings.TrimSpace(os.Getenv("REVIEWCTL_LEDGER_KEY"))
	options.Login, options.StatusName, options.ReadOnly = f.login, f.statusName, !writes
	options.Warn = func(message string) { warn(cmd, message) }
	if f.dryRun {
		options.DryRun = out
	}
	target, err := publish.Open(options)
	if err == nil && token == "" && writes && !f.dryRun {
		err = fmt.Errorf("publishing needs a token; set %s", strings.Join(variables, " or "))
	}
	return target, event, err
}

// locate takes the forge and the repository from the flags, or else from the job. The job that it returns is
// empty if it runs on another kind of forge.
func (f *forgeFlags) locate() (o publish.Options, job actions.Job, err error) {
	job = actions.Detect(os.Getenv)
	o.Kind = cmp.Or(strings.ToLower(f.kind), job.Kind)
	if job.Kind != "" && (o.Kind == "github") != (job.Kind == "github") {
		job = actions.Job{}
	}
	o.Config = forge.Config{URL: cmp.Or(f.url, job.URL), Repo: cmp.Or(f.repo, job.Repo)}
	if o.Kind == "github" && o.URL == "" {
		o.URL = "https://github.com"
	}
	var missing []string
	for _, need := range [][2]string{{o.Kind, "--forge github|forgejo|gitea"}, {o.URL, "--forge-url URL"}, {o.Repo, "--repo OWNER/NAME"}} {
		if need[0] == "" {
			missing = append(missing, need[1])
		}
	}
	if len(missing) > 0 {
		err = fmt.Errorf("outside GitHub Actions and Forgejo Actions, the pull request must be named; add %s", strings.Join(missing, " "))
	}
	return o, job, err
}

func (f *forgeFlags) pick(event actions.Event) (int, error) {
	if f.number == "" || f.number == "auto" {
		if event.Number == 0 {
			return 0, errors.New("no pull request started this job; name one with --pr N")
		}
		return event.Number, nil
	}
	number, err := strconv.Atoi(strings.TrimPrefix(f.number, "#"))
	if err != nil || number < 1 {
		return 0, fmt.Errorf("--pr %s: expected a pull request's number, or auto", f.number)
	}
	return number, nil
}

// findToken never takes one forge's variable for another. The runners of Forgejo and Gitea put their own token
// in GITHUB_TOKEN, so it goes to them only when the forge is the job's own.
func findToken(kind string, jobsOwn bool) (token string, variables []string) {
	variables = []string{"REVIEWCTL_TOKEN", "FORGEJO_TOKEN", "GITEA_TOKEN"}
	switch job := actions.Detect(os.Getenv); {
	case kind == "github" && job.Kind != "" && job.Kind != "github":
		variables = []string{"REVIEWCTL_TOKEN", "GH_TOKEN"}
	case kind == "github":
		variables = []string{"REVIEWCTL_TOKEN", "GITHUB_TOKEN", "GH_TOKEN"}
	case kind == "gitea":
		variables = []string{"REVIEWCTL_TOKEN", "GITEA_TOKEN", "FORGEJO_TOKEN"}
	}
	if kind != "github" && jobsOwn {
		variables = append(variables, "GITHUB_TOKEN")
	}
	for _, name := range variables {
		token = cmp.Or(token, strings.TrimSpace(os.Getenv(name)))
	}
	return token, variables
}
