package reviewctl.rules.calibration.waived_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.calibration.waived as rule

test_waives_by_id_through_its_last_day if {
	settled := rule.settle with input as _waiving({"finding": "F", "expires": "2026-06-01"}, [{}])
	settled == {{"finding": "f", "status": "waived", "reason": "known (owner: ops, until 2026-06-01)"}}
}

test_waives_by_rule[path] if {
	some path in ["", "old/"]
	run := _waiving({"rule": "errcheck", "path": path}, [_result(["old/a.go"])])
	given.values(rule.settle, "reason") == {"known (owner: ops)"} with input as run
	rule.notice == set() with input as run
}

test_is_unused[name] if {
	some name, sources in {
		"on another path": [_result(["new/a.go"])],
		"partly on another path": [_result(["old/a.go", "new/a.go"])],
		"with no location": [_result([])],
		"when a model says it too": [_result(["old/a.go"]), {}],
	}
	run := _waiving({"rule": "errcheck", "path": "old/"}, sources)
	rule.settle == set() with input as run
	notices := rule.notice with input as run
	notices == {{"reason": "the waiver for errcheck in old/ (owner: ops) is unused: it matches no finding of this change"}}
}

test_expires if {
	run := _waiving({"finding": "f", "expires": "2026-05-31"}, [{}])
	rule.settle == set() with input as run
	rule.notice == {{"reason": "the waiver for f (owner: ops) expired on 2026-05-31"}} with input as run
}

_result(paths) := {"rule": "errcheck", "locations": [given.place({"path": path}) | some path in paths]}

_waiving(waiver, sources) := given.run({
	"findings": [given.finding(sources, {})],
	"config": {"waivers": [object.union(
		{"finding": "", "rule": "", "path": "", "reason": "known", "owner": "ops", "expires": ""},
		waiver,
	)]},
})
