package reviewctl.rules.calibration.invented_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.calibration.invented as rule

test_drops_code_that_cannot_exist[place] if {
	some place in [
		{"grounding": "line-missing"},
		{"grounding": "file-missing"},
		{"grounding": "file-missing", "line": 0, "quote": "x := 1"},
	]
	given.values(_drop([_citing([place])], {}), "finding") == {"f"}
}

test_says_what_is_missing if {
	dropped := _drop([_citing([{"grounding": "line-missing"}])], {})
	dropped == {{"finding": "f", "reason": "it cites line 3 of a.go, which is past the end of the file"}}
}

test_keeps[name] if {
	missing := _citing([{"grounding": "file-missing"}])
	wrong_line := _citing([{"grounding": "line-missing"}])
	some name, sources in {
		"a paraphrase": [_citing([{"grounding": "quote-missing"}])],
		"no location": [{}],
		"a file that ought to exist": [_citing([{"grounding": "file-missing", "line": 0}])],
		"one real location": [_citing([{"grounding": "file-missing"}, {}])],
		"a second source that cites nothing": [missing, {"reviewer": "bob"}],
		"two reviewers at a wrong line": [wrong_line, object.union(wrong_line, {"reviewer": "bob"})],
		"a tool's result": [object.union(missing, {"kind": "tool"})],
	}
	_drop(sources, {}) == set()
}

test_keeps_an_earlier_finding_whose_file_is_gone if {
	_drop([_citing([{"grounding": "file-missing"}])], {"history": {"raised": false}}) == set()
}

_citing(places) := {"locations": [given.place(place) | some place in places]}

_drop(sources, fields) := result if result := rule.drop with input as given.judging(sources, fields, {})
