package reviewctl.rules.hygiene.licence_header_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.hygiene.licence_header as rule

test_removed if _titles({"base_text": "// SPDX\ncode"}, {}) == {"The licence header was removed"}

test_pushed_down if count(_titles({"base_text": "// SPDX", "text": "a\nb\n// SPDX"}, {})) == 1

test_new_file if _titles({"base_exists": false}, {}) == {"The new file has no licence header"}

test_does_not_fire[case] if {
	some case in [
		[{}, {}],
		[{"base_exists": false, "text": "// SPDX"}, {}],
		[{"base_exists": false}, {"generated": true}],
		[{"base_text": "// SPDX", "text": ""}, {}],
	]
	_titles(case[0], case[1]) == set()
}

_titles(read, file) := given.values(raised, "title") if {
	params := {"except": [], "pattern": "SPDX", "lines": 2, "new_files": true, "severity": "important"}
	raised := rule.raise with input as given.run({
		"change": {"files": [object.union({"path": "a.go", "generated": false, "vendored": false}, file)]},
		"files": {"a.go": object.union({"text": "code", "base_text": "", "base_exists": true}, read)},
		"params": {"hygiene.licence_header": params},
	})
}
