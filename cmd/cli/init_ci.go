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
	"github.com/reviewctl/reviewctl/engine"
)

// withWorkflows gives init the flag --ci. Its flags are checked before anything is written.
func withWorkflows(cmd *cobra.Command) *cobra.Command {
	var ci authoring.CI
	var from string
	flags := cmd.Flags()
	flags.StringVar(&ci.Kind, "ci", "", "also write the workflows for a `FORGE`: github, forgejo, gitea or gitlab")
	flags.StringVar(&from, "from", "", "the workflows run reviewctl from `OWNER/NAME[@VERSION]` (default: reviewctl beside origin, at this version)")
	flags.BoolVar(&ci.Forks, "forks", false, "with --ci github, also review pull requests from forks")
	flags.BoolVar(&ci.Enterprise, "enterprise", false, "with --ci github, use only actions that Enterprise Server supports")
	_ = cmd.RegisterFlagCompletionFunc("ci", cobra.FixedCompletions([]string{"github", "forgejo", "gitea", "gitlab"}, cobra.ShellCompDirectiveNoFileComp))
	cmd.Example += "\n  reviewctl init --ci github --from acme/reviewctl@v1.0.0"

	startPolicy := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !flags.Changed("ci") {
			if from != "" || ci.Forks || ci.Enterprise {
				return errors.New("--from, --forks and --enterprise go with --ci")
			}
			return startPolicy(cmd, args)
		}
		repo, version, _ := strings.Cut(from, "@")
		ci.Kind = strings.ToLower(ci.Kind)
		ci.Repo = cmp.Or(repo, besideOrigin(cmd.Context()), authoring.ExampleRepo)
		ci.Version = cmp.Or(version, build.Ref(), authoring.ExampleVersion)
		_, hasPolicy := policydir.Find(".", engine.PolicyDir)
		root, found := policydir.RepositoryRoot(".")
		if !found {
			root = "."
		}
		ci.Pipeline, _ = os.ReadFile(filepath.Join(root, authoring.GitLabPipeline().Name)) // most repositories have none
		files, err := ci.Workflows()
		if err == nil && (!hasPolicy || flags.Changed("pr") || flags.Changed("hook")) {
			err = startPolicy(cmd, args)
			fmt.Fprintln(cmd.OutOrStdout())
		}
		if err != nil {
			return err
		}
		return writeWorkflows(cmd, root, ci, files)
	}
	return cmd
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

func writeWorkflows(cmd *cobra.Command, root string, ci authoring.CI, files []authoring.File) error {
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
	for _, file := range files {
		if err := create(cmd, root, file); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "\nTo gate merges:\n  - %s\n", strings.Join(steps, "\n  - "))
	return err
}
