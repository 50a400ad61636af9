package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/policydir"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/cmd/internal/authoring"
	"github.com/reviewctl/reviewctl/engine"
)

type initFlags struct {
	hook choice
	ci   ciFlags
	pr   pullFlags
}

func initCommand() *cobra.Command {
	flags := initFlags{hook: choice{words: []string{"pre-commit", "pre-push"}}}
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Start a policy in .reviewctl, with the reviewers that it finds",
		Long: `Start a policy in .reviewctl, at the root of the repository: a commented config,
an example rule with its test, and JSON Schemas for editors. The config lists the
linters that the repository has configured, and the agent CLIs on the PATH.
It runs none of them, and overwrites nothing.`,
		Example: `  reviewctl init
  reviewctl init --hook pre-push
  reviewctl init --pr 7 --forge github --repo acme/shop
  reviewctl init --ci github --from acme/reviewctl@v1.0.0`,
		Args: cobra.NoArgs,
		RunE: flags.run,
	}
	flags.hook.register(cmd, "hook", "install this git hook, which runs 'reviewctl review'")
	flags.ci.register(cmd)
	flags.pr.forgeFlags.register(cmd)
	cmd.Flags().Lookup("pr").Usage = "add the hosted review bots that wrote on pull request `N` to the config"
	for _, name := range []string{"status-name", "status-url", "dry-run", "bot-login"} {
		_ = cmd.Flags().MarkHidden(name) // they are registered
	}
	return cmd
}

// run checks the flags, and reads the pull request, before it writes anything.
func (f *initFlags) run(cmd *cobra.Command, _ []string) error {
	workflows, err := f.ci.workflows(cmd)
	var bots []string
	switch {
	case err != nil:
	case f.pr.dryRun:
		err = errors.New("init publishes nothing; leave out --dry-run")
	case f.pr.wanted():
		bots, err = findBots(cmd, &f.pr.forgeFlags)
	default:
		err = f.pr.unused(cmd)
	}
	if err == nil && f.hook.value != "" {
		err = installHook(cmd, authoring.Hook(f.hook.value))
	}
	// A hook or a workflow adds nothing to a policy that exists.
	dir, exists := policydir.Find(".", engine.PolicyDir)
	if err == nil && (!exists || bots != nil || f.hook.value == "" && workflows == nil) {
		if err = startPolicy(cmd, dir); workflows != nil {
			fmt.Fprintln(cmd.OutOrStdout())
		}
	}
	if err == nil && bots != nil {
		err = addBots(cmd, configIn(dir), bots)
	}
	if err == nil && workflows != nil {
		err = writeWorkflows(cmd, f.ci, workflows)
	}
	return err
}

// startPolicy gives a policy that has a config only the files for editors and for Regal.
func startPolicy(cmd *cobra.Command, dir string) (err error) {
	var found []authoring.Found
	files := append(authoring.EditorSchemas(), authoring.RegalConfigs(dir)...)
	if configIn(dir) == "" {
		if found, err = authoring.Discover(filepath.Dir(dir)); err != nil {
			return err
		}
		files = append(authoring.Starter(found), files...)
	}
	if err := create(cmd, dir, files...); err != nil {
		return err
	}
	refreshBuilder(cmd, dir)
	_, err = fmt.Fprint(cmd.OutOrStdout(), nextSteps(dir, found))
	return err
}

func nextSteps(dir string, found []authoring.Found) string {
	const rules = "'reviewctl policy new repo.NAME' adds a rule, and 'reviewctl policy test' tests it.\n"
	out, command, usable := "\n", "reviewctl review --worktree --policy "+dir, false
	for _, f := range found {
		out, usable = out+"found   "+f.Name+": "+text.Line(f.Note)+"\n", usable || f.Usable
	}
	if slices.ContainsFunc(found, func(f authoring.Found) bool { return f.HasOnlyLogin }) {
		command += " --login"
	}
	if len(found) > 0 {
		out += "\n"
	}
	if !usable {
		return out + "Next: 'reviewctl doctor --policy " + dir + "' shows which reviewers can run.\n" + rules
	}
	return out + "Next, get a verdict on your work:\n\n    " + command + "\n\nOnce the folder is merged, leave out --policy.\n" + rules
}

// configIn returns the path of a policy's config, or "" if it has none.
func configIn(dir string) string {
	for _, name := range []string{"config.yaml", "config.yml", "config.json", "reviewctl/config/data.yaml"} {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return filepath.Join(dir, name)
		}
	}
	return ""
}

func create(cmd *cobra.Command, dir string, files ...authoring.File) error {
	for _, file := range files {
		created, err := file.Create(dir)
		if err != nil {
			return err
		}
		verb := "kept   "
		if created {
			verb = "created"
		}
		fmt.Fprintln(cmd.OutOrStdout(), verb, filepath.Join(dir, file.Name))
	}
	return nil
}
