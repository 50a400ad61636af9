package policy

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// reservedIDs can be no other rule's. The list never grows, since a released policy may already use any other id.
var reservedIDs = strings.Fields(`
	calibration.invented calibration.lone_critical calibration.misconfiguration calibration.overstated calibration.recoverable
	calibration.refuted calibration.stale calibration.suppressed calibration.tools calibration.trust calibration.waived
	calibration.withdrawn conventions.config gate.coverage gate.critical gate.important gate.policy_change gate.quorum
	gate.unreadable pull.agreed rounds.convergence rounds.decided rounds.fixed`)

// register adds a folder's rules. So that a release can add a rule and break no policy, a built-in rule gives up its id
// unless that is reserved. If it is on by default it still runs, as the namesake of the rule that took the id.
func register(catalogue map[string]entry, f *folder, origin string, namedByOrg []string) schemas.Problems {
	var problems schemas.Problems
	for _, rule := range f.bundle.Rules {
		added := entry{rule: rule, folder: f, origin: origin}
		taken, ok := catalogue[rule.ID]
		if ok && (taken.origin != BuiltIn || slices.Contains(reservedIDs, rule.ID) || slices.Contains(namedByOrg, rule.ID)) {
			problems = append(problems, schemas.Problem{File: rule.File, Line: rule.Line, Message: fmt.Sprintf(
				"the id %s belongs to one of the %s rules; give this rule a group of its own, such as repo", rule.ID, taken.origin)})
			continue
		}
		if ok && !taken.rule.OptIn {
			added.namesake = &taken
		}
		catalogue[rule.ID] = added
	}
	return problems
}

// namedRules lists the ids of the rules that the folder's config sets up, for any path or branch.
func (f *folder) namedRules() []string {
	ids := slices.Collect(maps.Keys(f.config.Rules))
	for _, override := range f.config.Overrides {
		ids = slices.AppendSeq(ids, maps.Keys(override.Rules))
	}
	return ids
}

// sharedIDs says which built-in rules the config can no longer reach.
func sharedIDs(catalogue map[string]entry) []schemas.Notice {
	var notices []schemas.Notice
	for _, id := range slices.Sorted(maps.Keys(catalogue)) {
		if known := catalogue[id]; known.namesake != nil {
			notices = append(notices, schemas.Notice{Rule: id, Reason: fmt.Sprintf(
				"%s has the id of a built-in rule, and both run; rename it if you want to configure the built-in one", known.rule.File)})
		}
	}
	return notices
}
