package reviewctl.rules.pull.agreed_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.pull.agreed as rule

test_lifts_and_blocks[relation] if {
	some relation in ["agreed", "condition"]
	run := _naming({"relation": relation}, {})
	given.values(rule.at_least, "severity") == {"important"} with input as run
	given.values(rule.block, "finding") == {"f"} with input as run
}

test_needs_a_maintainers_open_thread[thread] if {
	some thread in [{"id": "other"}, {"resolved": true}, {"permission": "read"}]
	rule.block == set() with input as _naming({}, thread)
}

test_ignores_a_stale_claim if rule.at_least == set() with input as _naming({"stale": true}, {})

_naming(source, thread) := given.run({
	"findings": [given.finding([object.union({"thread": "t", "relation": "agreed"}, source)], {})],
	"pull": {"threads": [given.thread(thread)]},
})
