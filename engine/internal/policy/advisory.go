package policy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/rules"
	"github.com/reviewctl/reviewctl/schemas"
)

// Forever is the last day of an advisory that has no date.
const Forever = "9999-12-31"

const (
	wholeGate       = "*"
	conventionsRule = "conventions.config"
)

// safeguards keep a missing review or a broken policy from passing. Only an entry that names one makes it advisory.
var safeguards = []string{"gate.quorum", "gate.unreadable", "gate.policy_change", "forge.ledger", "forge.permissions"}

// hardening are the sets that "*" makes advisory. The others go on sorting out the noise.
var hardening = []schemas.Effect{schemas.EffectRaise, schemas.EffectAtLeast, schemas.EffectBlock, rules.Incomplete}

// advisoryFor picks the entries that concern a rule.
func advisoryFor(id string, entries []schemas.Advisory) []schemas.Advisory {
	return slices.DeleteFunc(slices.Clone(entries), func(a schemas.Advisory) bool {
		if a.Rule == wholeGate {
			return slices.Contains(safeguards, id)
		}
		return a.Rule != id && (id != conventionsRule || !strings.HasPrefix(a.Rule, "conventions."))
	})
}

func namesConvention(a schemas.Advisory, conventions []schemas.Convention) bool {
	return slices.ContainsFunc(conventions, func(c schemas.Convention) bool { return "conventions."+c.ID == a.Rule })
}

// inheritAdvisory makes advisory in a repository what runs there only because the organisation says so. A gate that the
// repository set up itself stays as it is.
func (v *View) inheritAdvisory(org []schemas.Advisory, hasOwnPolicy bool) {
	for _, rule := range v.Rules {
		if rule.Origin != BuiltIn || rule.configured {
			continue
		}
		for _, a := range advisoryFor(rule.ID, org) {
			if a.Rule != wholeGate || rule.OptIn || !hasOwnPolicy {
				rule.advisory = append(rule.advisory, a)
			}
		}
	}
}

// AdvisoryUntil lists the last days of the rule's advisory entries.
func (r *Rule) AdvisoryUntil() []string {
	var days []string
	for _, a := range r.advisory {
		days = append(days, cmp.Or(a.Until, Forever))
	}
	return days
}

// advisoryUntil is the last day on which an outcome is only advice, or "".
func (r *Rule) advisoryUntil(o rules.Outcome) (until string) {
	for _, a := range r.advisory {
		if a.Rule == r.ID || o.Raised != nil && a.Rule == o.Raised.Rule || a.Rule == wholeGate && slices.Contains(hardening, o.Effect) {
			until = max(until, cmp.Or(a.Until, Forever))
		}
	}
	return until
}
