package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/git"
	"github.com/reviewctl/reviewctl/adapters/policydir"
	"github.com/reviewctl/reviewctl/cmd/internal/authoring"
	"github.com/reviewctl/reviewctl/cmd/internal/build"
)

// ciFlags say which workflows init writes.
type ciFlags struct {
	authoring.CI
	from string
	// root is the repository's, or "" outside one.
	root string
}

func (f *ciFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.Kind, "ci", "", "also write the workflows for a `FORGE`: github, forgejo, gitea or gitlab")
	flags.StringVar(&f.from, "from", "", "the workflows run reviewctl from `OWNER/NAME[@VERSION]` (default: reviewctl beside origin, at this version)")
	flags.BoolVar(&f.Forks, "forks", false, "with --ci github, also review pull requests from forks")
	flags.BoolVar(&f.Enterprise, "enterprise", false, "with --ci github, use only actions that Enterprise Server supports")
	_ = cmd.RegisterFlagCompletionFunc("ci", cobra.FixedCompletions([]string{"github", "forgejo", "gitea", "gitlab"}, cobra.ShellCompDirectiveNoFileComp))
}

// workflows returns none without --ci.
func (f *ciFlags) workflows(cmd *cobra.Command) ([]authoring.File, error) {
	if !cmd.Flags().Changed("ci") {
		if f.from != "" || f.Forks || f.Enterprise {
			return nil, errors.New("--from, --forks and --enterprise go with --ci")
		}
		return nil, nil
	}
	repo, version, _ := strings.Cut(f.from, "@")
	f.Kind = strings.ToLower(f.Kind)
	f.Repo = cmp.Or(repo, besideOrigin(cmd.Context()), authoring.ExampleRepo)
	f.Version = cmp.Or(version, build.Ref(), authoring.ExampleVersion)
	f.root, _ = policydir.RepositoryRoot(".")
	f.Pipeline, _ = os.ReadFile(filepath.Join(f.root, authoring.GitLabPipeline().Name)) // most repositories have none
	return f.Workflows()
}

var remoteOwner = regexp.MustCompile(`^(?:\w+://[^/]+/|[^/]+:)(\w[\w.-]*)/`)

// besideOrigin names the repository "reviewctl" of origin's owner, or is empty.
func besideOrigin(ctx context.Context) string {
	repo, err := git.Open(ctx, ".")
	if err != nil {
		return ""
	}
	defer repo.Close()
	if match := remoteOwner.FindStringSubmatch(repo.Origin(ctx)); match != nil {
		return match[1] + "/reviewctl"
	}
	return ""
}

func writeWorkflows(cmd *cobra.Command, ci ciFlags, files []authoring.File) error {
	steps := []string{
		fmt.Sprintf("check that %s is a copy of reviewctl and has %s, which the workflow runs", ci.Repo, ci.Version),
		"list the reviewers in .reviewctl/config.yaml, and merge that first",
		"add the secret REVIEWCTL_LEDGER_KEY, a long random text, and the models' keys",
	}
	switch {
	case ci.Kind == "gitlab":
		pipeline := authoring.GitLabPipeline()
		if ci.Pipeline == nil {
			files = append(files, pipeline)
		} else if !strings.Contains(string(ci.Pipeline), authoring.GitLabJobs) {
			steps = append(steps, "add "+authoring.GitLabJobs+" to the include list of "+pipeline.Name,
				"check that your tests, and any workflow rules of your own, run in merge request pipelines")
		}
		steps = append(steps, "add the variable REVIEWCTL_TOKEN, for comments and rounds", `turn on "Pipelines must succeed"`)
	case ci.Forks:
		steps = append(steps, "in a public repository, allow pull_request_target in the Actions policy")
		fallthrough
	default:
		steps = append(steps, `make the status "reviewctl" required`)
	}
	if err := create(cmd, ci.root, files...); err != nil {
		return err
	}
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "\nTo gate merges:\n  - %s\n", strings.Join(steps, "\n  - "))
	return err
}
