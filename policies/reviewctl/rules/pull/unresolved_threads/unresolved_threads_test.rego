package reviewctl.rules.pull.unresolved_threads_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.pull.unresolved_threads as rule

test_raises_a_maintainers_thread if _titles({}) == {"Unresolved thread t by lead"}

test_leaves_alone[thread] if {
	some thread in [{"resolved": true}, {"permission": "read"}, {"author": "dev"}, {"outdated": true}]
	_titles(thread) == set()
}

test_blocks_its_own_findings_only if {
	rule.block != set() with input as given.judging([{"rule": "pull.unresolved_threads"}], {}, {})
	rule.block == set() with input as given.judging([{}], {}, {})
}

_titles(thread) := result if {
	result := given.values(rule.raise, "title") with input as given.run({
		"pull": {"threads": [given.thread(thread)]},
		"params": {"pull.unresolved_threads": {"outdated": false}},
	})
}
