package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/actions"
	"github.com/reviewctl/reviewctl/adapters/publish"
	"github.com/reviewctl/reviewctl/cmd/internal/flow"
)

// A runner kills a cancelled step after ten seconds. They are shared between taking a publication back, and setting
// the status that ends a pending one.
const (
	rollbackGrace = 7 * time.Second
	statusGrace   = 2500 * time.Millisecond
)

// forgeFlags name a pull request. In CI, the job supplies those that are left out.
type forgeFlags struct {
	kind, url, repo, number      string
	login, statusName, statusURL string
	dryRun                       bool
	// headRef is where git finds the pull request, once that is open.
	headRef string
}

func (f *forgeFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.number, "pr", "", "the pull request's number `N`, or auto for the one that started this CI job")
	flags.StringVar(&f.kind, "forge", "", "the forge's `KIND`: "+strings.Join(forge.Names(), ", ")+" (default: the CI job's)")
	flags.StringVar(&f.url, "forge-url", "", "the forge's `URL` (default: the CI job's, or else github.com or gitlab.com)")
	flags.StringVar(&f.repo, "repo", "", "the repository, as `OWNER/NAME` (default: the CI job's)")
	flags.StringVar(&f.login, "bot-login", "", "the `LOGIN` of the account that publishes (default: the token's)")
	flags.StringVar(&f.statusName, "status-name", "reviewctl", "the commit status's `NAME`")
	flags.StringVar(&f.statusURL, "status-url", "", "the `URL` that the commit status links to (default: the summary comment)")
	flags.BoolVar(&f.dryRun, "dry-run", false, "print what would be published, and write nothing to the forge")
	_ = cmd.RegisterFlagCompletionFunc("forge", cobra.FixedCompletions(forge.Names(), cobra.ShellCompDirectiveNoFileComp))
}

// open finds the pull request. The event is empty unless it is about that one. Dry runs print to out.
func (f *forgeFlags) open(cmd *cobra.Command, writes bool, out io.Writer) (*flow.Pull, actions.Event, error) {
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
	if job.Kind != "" {
		options.CancelGrace = rollbackGrace
	}
	if writes && !f.dryRun && options.Key == "" && os.Getenv("GITHUB_ACTOR") == "dependabot[bot]" {
		return nil, event, errors.New("a run that Dependabot starts gets no Actions secrets, and a ledger that it published unsigned would count as lost; " +
			"add REVIEWCTL_LEDGER_KEY and the models' keys to the Dependabot secrets too")
	}
	if f.dryRun {
		options.DryRun = out
	}
	target, err := flow.Connect(options)
	if err == nil && token == "" && writes && !f.dryRun {
		err = fmt.Errorf("publishing needs a token; set %s", strings.Join(variables, " or "))
	}
	f.headRef = options.Kind.Ref(options.Number)
	pull := &flow.Pull{Target: target, Publish: writes, StatusURL: f.statusURL}
	if event.Queued {
		pull.QueueCommit = event.Head
	}
	return pull, event, err
}

// locate takes the forge and the repository from the flags, or else from the job. The job that it returns is
// empty if it runs on another kind of forge.
func (f *forgeFlags) locate() (o publish.Options, job actions.Job, err error) {
	job = actions.Detect(os.Getenv)
	if name := cmp.Or(f.kind, job.Kind); name != "" {
		if o.Kind, err = forge.Lookup(name); err != nil {
			return o, job, err
		}
	}
	// The runners of Forgejo and Gitea cannot always be told apart.
	if alike := []string{"forgejo", "gitea"}; o.Kind.Name != job.Kind && (!slices.Contains(alike, o.Kind.Name) || !slices.Contains(alike, job.Kind)) {
		job = actions.Job{}
	}
	o.Config = forge.Config{URL: cmp.Or(f.url, job.URL, o.Kind.URL), Repo: cmp.Or(f.repo, job.Repo)}
	var missing []string
	for _, need := range [][2]string{{o.Kind.Name, "--forge " + strings.Join(forge.Names(), "|")}, {o.URL, "--forge-url URL"}, {o.Repo, "--repo OWNER/NAME"}} {
		if need[0] == "" {
			missing = append(missing, need[1])
		}
	}
	if len(missing) > 0 {
		err = fmt.Errorf("outside GitHub Actions, Forgejo Actions and GitLab CI, the pull request must be named; add %s", strings.Join(missing, " "))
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
func findToken(kind forge.Kind, jobsOwn bool) (token string, variables []string) {
	variables = append([]string{"REVIEWCTL_TOKEN"}, kind.TokenVariables...)
	if job := actions.Detect(os.Getenv); job.Kind == "forgejo" || job.Kind == "gitea" {
		if variables = slices.DeleteFunc(variables, func(name string) bool { return name == "GITHUB_TOKEN" }); jobsOwn {
			variables = append(variables, "GITHUB_TOKEN")
		}
	}
	for _, name := range variables {
		token = cmp.Or(token, strings.TrimSpace(os.Getenv(name)))
	}
	return token, variables
}
