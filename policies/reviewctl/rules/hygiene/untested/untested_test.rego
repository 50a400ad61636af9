package reviewctl.rules.hygiene.untested_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.hygiene.untested as rule

test_fires_on_source_alone if count(_raise([_source, given.file("b.go", "x")])) == 1

test_a_deleted_test_is_no_test if count(_raise([_source, object.union(_test, {"status": "deleted"})])) == 1

test_does_not_fire[name] if {
	some name, files in {
		"with a test": [_source, _test],
		"on docs": [given.file("a.md", "x")],
		"on removals": [object.union(_source, {"added": []})],
	}
	_raise(files) == set()
}

_source := given.file("a.go", "x")

_test := given.file("a_test.go", "x")

_raise(files) := result if {
	params := {"hygiene.untested": {"sources": ["*.go"], "tests": ["*_test.go"], "severity": "suggestion"}}
	result := rule.raise with input as given.run({"change": {"files": files}, "params": params})
}
