package reviewctl.rules.gate.too_large_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.gate.too_large as rule

test_an_unread_file_is_no_pass if {
	rule.notice == set() with input as _changing({})
	some gap in rule.incomplete with input as _changing({})
	startswith(gap.reason, "big.go is too large to read; split the change")
}

test_some_files_may_merge_unread if {
	every why, fields in {
		"deleted": {"status": "deleted"},
		"generated": {"generated": true},
		"vendored": {"vendored": true},
		"excepted by the config": {"path": "data/big.go"},
	} {
		rule.incomplete == set() with input as _changing(fields)
		some notice in rule.notice with input as _changing(fields)
		endswith(notice.reason, sprintf("big.go is too large to read, and is %s", [why]))
	}
}

test_binary_source_code_is_no_pass if {
	binary := {"too_large": false, "binary": true}
	count(rule.incomplete) == 1 with input as _changing(binary)
	rule.incomplete == set() with input as _changing(object.union(binary, {"path": "logo.png"}))
	rule.incomplete == set() with input as _changing(object.union(binary, {"path": "data/clip.ts"}))
}

test_is_quiet_about_files_that_were_read if {
	rule.incomplete == set() with input as _changing({"too_large": false})
	rule.notice == set() with input as _changing({"too_large": false, "generated": true})
}

_changing(fields) := given.run({
	"change": {"files": [object.union_n([given.file("big.go", ""), {"too_large": true}, fields])]},
	"params": {"gate.too_large": {"except": ["data/"]}},
})

test_only_a_changed_file_that_a_rule_could_not_read_is_incomplete if {
	run := given.run({"change": {"files": [given.file("a.go", "")], "unread": ["a.go", "b.go"]}})
	[reason] = [r.reason | some r in rule.incomplete] with input as run
	contains(reason, "a.go")
	[remark] = [n.reason | some n in rule.notice] with input as run
	contains(remark, "b.go")
}
