package reviewctl.rules.hygiene.fixup_commits_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.hygiene.fixup_commits as rule

test_fires if _titles("fixup! Add it") == {"Unfinished commit: fixup! Add it"}

test_does_not_fire if _titles("Explain fixup! commits") == set()

_titles(subject) := result if {
	result := given.values(rule.raise, "title") with input as given.run({
		"change": {"commits": [{"sha": "1", "subject": subject}]},
		"params": {"hygiene.fixup_commits": {"pattern": "^fixup!", "severity": "important"}},
	})
}
