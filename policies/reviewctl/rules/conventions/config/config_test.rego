package reviewctl.rules.conventions.config_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.conventions.config as rule

test_forbids_a_pattern if {
	_raise(_no_print, {"files": [given.file("a.go", "print(1)")]}) == {{
		"title": "No", "body": "The line matches the forbidden pattern `^print`.", "severity": "important",
		"category": "convention", "rule": "conventions.c", "locations": [{"path": "a.go", "line": 3}],
	}}
}

test_forbids_nothing_else[[path, text]] if {
	some [path, text] in [["a.go", "log(1)"], ["a.py", "print(1)"], ["a_test.go", "print(1)"]]
	_raise(_no_print, {"files": [given.file(path, text)]}) == set()
}

test_requires_a_companion if {
	docs := {"paths": ["api/"], "require": ["docs/"]}
	count(_raise(docs, {"files": [given.file("api/a.go", ""), given.file("api/b.go", "")]})) == 1
	count(_raise(docs, {"files": [object.union(given.file("a.go", ""), {"old_path": "api/a.go"})]})) == 1
	_raise(docs, {"files": [given.file("api/a.go", ""), given.file("docs/api.md", "")]}) == set()
	_raise(docs, {"files": [given.file("a.go", "")]}) == set()
}

test_a_missing_companion_cites_every_file_or_folder if {
	every files, cited in {2: 3, 51: 2} {
		changed := [given.file(sprintf("api/%d.go", [i]), "") | some i in numbers.range(1, files)]
		some finding in _raise({"paths": ["api/"], "require": ["docs/"]}, {"files": array.concat(changed, _v2)})
		count(finding.locations) == cited
	}
}

test_constrains_subjects if {
	commits := [
		{"sha": "1", "subject": "Add it", "merge": false},
		{"sha": "2", "subject": "stuff", "merge": false},
		{"sha": "3", "subject": "merged main", "merge": true},
	]
	given.values(_raise({"subject": "^[A-Z]"}, {"commits": commits}), "title") == {"No: stuff"}
}

_v2 := [given.file("api/v2/a.go", "")]

_no_print := {"forbid": "^print", "paths": ["*.go"], "except": ["*_test.go"]}

_raise(fields, change) := result if {
	blank := {"forbid": "", "subject": "", "paths": [], "except": [], "require": []}
	convention := object.union_n([{"id": "c", "message": "No", "severity": "important"}, blank, fields])
	result := rule.raise with input as given.run({"config": {"conventions": [convention]}, "change": change})
}

test_a_deleted_companion_answers_only_deletions if {
	docs := {"paths": ["api/"], "require": ["docs/"]}
	gone := [object.union(given.file(path, ""), {"status": "deleted"}) | some path in ["docs/a.md", "api/a.go"]]
	_raise(docs, {"files": gone}) == set()
	_raise(docs, {"files": [gone[0], given.file("api/a.go", "")]}) != set()
}

test_a_pattern_may_quote_to_its_end if {
	count(_raise({"forbid": `\Qprint(`}, {"files": [given.file("a.go", "print(1)"), given.file("b.go", "log(1)")]})) == 1
}
