package reviewctl.rules.hygiene.spelling_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.hygiene.spelling as rule

test_fires[text] if {
	some text in [
		`run app  service start`,
		`pip install x`,
		"Use `app service`.",
		`g++ a.cc`,
	]
	given.values(_raise([given.file("a.sh", text)]), "locations") == {[{"path": "a.sh", "line": 3}]}
}

test_does_not_fire[text] if {
	some text in [
		`run app svc start`,
		`app services`,
		`myapp service`,
		`python -m pip install x`,
		`cat pip.conf`,
		`gg a.cc`,
	]
	_raise([given.file("a.sh", text)]) == set()
}

test_names_both_spellings if {
	given.values(_raise([given.file("a.sh", "g++")]), "title") == {"Write `c++` in place of `g++`"}
}

_raise(files) := result if {
	prefer := {"app service": "app svc", "pip": "python -m pip", "g++": "c++"}
	params := {"prefer": prefer, "paths": [], "except": [], "severity": "suggestion"}
	result := rule.raise with input as given.run({"change": {"files": files}, "params": {"hygiene.spelling": params}})
}
