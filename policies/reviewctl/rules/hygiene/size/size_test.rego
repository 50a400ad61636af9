package reviewctl.rules.hygiene.size_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.hygiene.size as rule

test_too_many_lines if _titles({"added": [1, 2], "removed": [1]}) == {"The change is too large to review well"}

test_too_many_bytes if _titles({"size": 11, "binary": true}) == {"The file is too large to commit"}

test_does_not_fire[file] if {
	some file in [
		{"added": [1, 2], "size": 10},
		{"added": [1, 2, 3], "generated": true},
		{"removed": [1, 2, 3], "status": "deleted"},
		{"size": 11, "status": "renamed"},
		{"size": 11, "binary": true, "path": "assets/a.png"},
	]
	_titles(file) == set()
}

_titles(fields) := given.values(raised, "title") if {
	file := {
		"path": "a", "status": "modified", "size": 0, "added": [], "removed": [],
		"generated": false, "vendored": false, "binary": false, "too_large": false,
	}
	raised := rule.raise with input as given.run({
		"change": {"files": [object.union(file, fields)]},
		"params": {"hygiene.size": {"max_lines": 2, "max_file_bytes": 10, "except": ["assets/"], "severity": "important"}},
	})
}
