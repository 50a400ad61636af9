package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/bots"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// findBots names the profiles of the hosted bots that wrote on the pull request.
func findBots(cmd *cobra.Command, flags *forgeFlags) ([]string, error) {
	pull, _, err := flags.open(cmd, false, nil)
	if err != nil {
		return nil, err
	}
	discussion, err := pull.Target.Discussion(cmd.Context())
	if err != nil {
		return nil, err
	}
	profiles, err := bots.Find(discussion)
	if err == nil && profiles == nil {
		err = fmt.Errorf("no known review bot has reviewed pull request %d; name one that a bot has reviewed, "+
			"or run init without --pr and give the bot's accounts in the config", discussion.Number)
	}
	return profiles, err
}

// reviewersKey is the start of a list of reviewers in block style, up to its first dash.
var reviewersKey = regexp.MustCompile(`(?m)^reviewers:[ \t]*(?:#.*)?\r?\n(?:[ \t]*(?:#.*)?\r?\n)*?( *)- `)

// addBots only adds lines to the config. Where that would not give the right one, it prints them.
func addBots(cmd *cobra.Command, file string, profiles []string) error {
	content, err := text.ReadDocument(file, schemas.MaxBytes)
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	var before, after schemas.Config
	if err := schemas.Decode("config", file, content, &before); err != nil {
		return err
	}
	entries := botEntries(before, profiles)
	out, found := cmd.OutOrStdout(), strings.Join(profiles, ", ")
	if entries == nil {
		_, err = fmt.Fprintf(out, "\nFound %s, which %s already lists.\n", found, file)
		return err
	}
	list := func(indent string) string { return indent + strings.Join(entries, "\n"+indent) + "\n" }
	edited := strings.TrimRight(string(content), "\n") + "\n\nreviewers:\n" + list("  ")
	if at := reviewersKey.FindSubmatchIndex(content); at != nil {
		edited = string(content[:at[2]]) + list(string(content[at[2]:at[3]])) + string(content[at[2]:])
	}
	if schemas.Decode("config", file, []byte(edited), &after) != nil || len(after.Reviewers) != len(before.Reviewers)+len(entries) {
		_, err = fmt.Fprintf(out, "\nFound %s. Add these to reviewers in %s:\n%s", found, file, list("  "))
		return err
	}
	if err := os.WriteFile(file, []byte(edited), 0o666); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "\nAdded to reviewers in %s:\n%sThey count once this is merged. Until then, pass --policy %s to 'reviewctl eval --pr N'.\n",
		file, list("  "), filepath.Dir(file))
	return err
}

func botEntries(config schemas.Config, profiles []string) (entries []string) {
	for _, profile := range profiles {
		if slices.ContainsFunc(config.Reviewers, func(r schemas.ReviewerConfig) bool { return strings.EqualFold(r.Bot, profile) }) {
			continue
		}
		name := profile
		if _, taken := config.Reviewer(name); taken {
			name += "-bot"
		}
		entries = append(entries, fmt.Sprintf("- {name: %s, bot: %s}", name, profile))
	}
	return entries
}
