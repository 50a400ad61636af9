package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/cmd/internal/authoring"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

func policyTraceCommand() *cobra.Command {
	var flags inspectFlags
	cmd := &cobra.Command{
		Use:   "trace RULE [REVIEW...]",
		Short: "Show where a rule stops for each file or finding of a change",
		Long: `Show where a rule stops for each file or finding of a change, what it prints, and
what it gives. It takes eval's flags, uses the work tree's policy, and writes nothing.`,
		Example: "  reviewctl policy trace repo.no_sleep reviews/",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.inspect(cmd, args[1:], func(session *judge.Session, evidence judge.Evidence) error {
				rule, source, err := findRule(session, session.Input(evidence).Policy.Rules(), args[0])
				if err != nil {
					return err
				}
				overridden := slices.ContainsFunc(session.Config.Overrides, func(o schemas.Override) bool { return o.Rules[rule.ID]["enabled"] == true })
				if !rule.Enabled && !overridden {
					warn(cmd, fmt.Sprintf("eval does not run %s; switch it on with `rules: {%[1]s: {enabled: true}}`", rule.ID))
				}
				return authoring.Trace(cmd.Context(), cmd.OutOrStdout(), source, rule, func(stage string) ([]byte, error) {
					return session.PolicyInput(cmd.Context(), evidence, stage, rule.ID)
				})
			})
		},
	}
	flags.register(cmd)
	return cmd
}

// findRule returns a rule with the policy that holds it.
func findRule(session *judge.Session, rules []engine.Rule, id string) (rule engine.Rule, source engine.PolicySource, err error) {
	var ids []string
	for _, rule := range rules {
		ids = append(ids, rule.ID)
	}
	// Reports name each convention as a rule, and one rule applies them all.
	if slices.ContainsFunc(session.Config.Conventions, func(c schemas.Convention) bool { return "conventions."+c.ID == id }) {
		id = "conventions.config"
	}
	i := slices.Index(ids, id)
	switch {
	case i < 0:
		return rule, source, fmt.Errorf("there is no rule %q; %s", id, suggest.Hint(id, ids, "'reviewctl policy list' shows them"))
	case rules[i].Origin == "built-in":
		source, err = authoring.BuiltIn()
	case rules[i].Origin == "repository":
		source = session.Source
	default:
		source = *session.OrgSource
	}
	return rules[i], source, err
}
