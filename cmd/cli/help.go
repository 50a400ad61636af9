package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// topic is a heading in the help, with the names of the commands or flags under it.
type topic struct{ title, names string }

func (t topic) has(name string) bool { return slices.Contains(strings.Fields(t.names), name) }

var commandTopics = []topic{
	{"Get started", "init doctor"},
	{"Judge a change", "review eval mcp transcribe"},
	{"Use a report", "explain render publish"},
	{"Follow rounds", "resolve history stats calibrate"},
	{"Work on the policy", "policy replay validate schema"},
}

var flagTopics = []topic{
	{"The change", "base head worktree staged diff tree no-change allow-empty target"},
	{"Reviewers", "with login sandbox out fresh"},
	{"Policy", "policy org-policy policy-timeout now"},
	{"Rounds", "remember ledger round"},
	{"The pull request", "pull pr wait publish dry-run forge forge-url repo bot-login status-name status-url"},
	{"Output", "format record"},
}

// groupHelp puts the commands under topics, and the flags of those that have many.
func groupHelp(root *cobra.Command) {
	for _, t := range commandTopics {
		root.AddGroup(&cobra.Group{ID: t.title, Title: t.title + ":"})
		for _, cmd := range root.Commands() {
			if t.has(cmd.Name()) {
				cmd.GroupID = t.title
			}
		}
	}
	cobra.AddTemplateFunc("flagsByTopic", flagsByTopic)
	const plain = "Flags:\n{{.LocalFlags.FlagUsages | trimTrailingWhitespaces}}"
	root.SetUsageTemplate(strings.Replace(root.UsageTemplate(), plain, "{{flagsByTopic .LocalFlags}}", 1))
}

func flagsByTopic(flags *pflag.FlagSet) string {
	const few = 12
	var sections []string
	add := func(title string, set *pflag.FlagSet) {
		if set.HasAvailableFlags() {
			sections = append(sections, title+":\n"+strings.TrimRight(set.FlagUsages(), "\n"))
		}
	}
	own, many := new(pflag.FlagSet), strings.Count(flags.FlagUsages(), "\n") > few
	flags.VisitAll(func(flag *pflag.Flag) {
		if !many || !slices.ContainsFunc(flagTopics, func(t topic) bool { return t.has(flag.Name) }) {
			own.AddFlag(flag)
		}
	})
	add("Flags", own)
	for _, t := range flagTopics {
		set := new(pflag.FlagSet)
		for name := range strings.FieldsSeq(t.names) {
			if flag := flags.Lookup(name); flag != nil && many {
				set.AddFlag(flag)
			}
		}
		add(t.title, set)
	}
	// pflag prints this after each switch, where it says nothing.
	const values = "[=true|false]"
	return strings.ReplaceAll(strings.Join(sections, "\n\n"), values, strings.Repeat(" ", len(values)))
}
