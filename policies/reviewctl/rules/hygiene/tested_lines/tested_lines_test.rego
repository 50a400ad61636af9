package reviewctl.rules.hygiene.tested_lines_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.hygiene.tested_lines as rule

test_finds_too_few if {
	raised := rule.raise with input as _run(true, [{"path": "a.py", "reached": [1, 2, 3], "missed": [7]}])
	given.values(raised, "body") == {"They reach 3 of 4, and 80% are needed."}
	given.values(raised, "locations") == {[{"path": "a.py", "line": 7}]}
}

test_passes[name] if {
	some name, files in {
		"the very share": [{"path": "a.py", "reached": [1, 2, 3, 4], "missed": [7]}],
		"no line with code": [{"path": "a.py", "reached": [], "missed": []}],
		"a test's own lines": [
			{"path": "a.py", "reached": [1], "missed": []},
			{"path": "test_a.py", "reached": [], "missed": [1]},
		],
	}
	rule.raise == set() with input as _run(true, files)
	rule.incomplete == set() with input as _run(true, files)
}

test_a_file_that_no_report_lists_is_missed if {
	given.values(rule.raise, "body") == {"They reach 0 of 1, and 80% are needed."} with input as _run(true, [])
}

test_needs_a_report if {
	count(rule.incomplete) == 1 with input as _run(false, [])
	rule.raise == set() with input as _run(false, [])
}

_run(known, files) := given.run({
	"change": {"files": [given.file("a.py", "x = 1"), given.file("README.md", "Text")]},
	"test_coverage": {"known": known, "files": files},
	"params": {"hygiene.tested_lines": {
		"percent": 80, "severity": "important",
		"except": ["test_*"], "unlisted": ["*.py"],
	}},
})
