package reviewctl.rules.gate.coverage_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.gate.coverage as rule

test_reports_uncovered_files if {
	rule.notice == {{"reason": "no reviewer covered a.go"}} with input as _uncovered(["a.go", "go.sum"], false)
	rule.incomplete == set() with input as _uncovered(["a.go"], false)
}

test_can_make_them_count if {
	rule.incomplete == {{"reason": "no reviewer covered a.go"}} with input as _uncovered(["a.go"], true)
	rule.incomplete == set() with input as _uncovered(["go.sum"], true)
}

test_generated_files_are_only_reported if {
	files := [{"path": "yarn.lock", "generated": true, "vendored": false}]
	run := object.union(_uncovered(["yarn.lock"], true), {"change": {"files": files}})
	rule.incomplete == set() with input as run
	rule.notice == {{"reason": "no reviewer covered yarn.lock"}} with input as run
}

test_names_ten if {
	notices := rule.notice with input as _uncovered(split("abcdefghijkl", ""), false)
	notices == {{"reason": "no reviewer covered a, b, c, d, e, f, g, h, i, j and 2 more"}}
}

test_is_quiet_when_nobody_was_asked_to_read if {
	rule.notice == set() with input as object.union(_uncovered(["a.go"], false), {"reviews": []})
}

_uncovered(paths, required) := given.run({
	"change": {"uncovered": paths},
	"params": {"gate.coverage": {"required": required, "except": ["go.sum"]}},
})
