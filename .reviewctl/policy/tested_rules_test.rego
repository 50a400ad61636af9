package reviewctl.rules.repo.tested_rules_test

import data.reviewctl.rules.repo.tested_rules

test_a_rule_alone_is_raised if {
	count(tested_rules.raise) == 1 with input as _adding(["a/b/b.rego"])
}

test_a_rule_with_its_test_is_not if {
	tested_rules.raise == set() with input as _adding(["a/b/b.rego", "a/b/b_test.rego"])
}

_adding(names) := {"change": {"files": [file |
	some name in names
	file := {"path": concat("", ["policies/reviewctl/rules/", name]), "status": "added"}
]}}
