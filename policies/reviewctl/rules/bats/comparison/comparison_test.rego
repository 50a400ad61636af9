package reviewctl.rules.bats.comparison_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.bats.comparison as rule

test_fires[text] if {
	some text in [
		`  [[ "$output" == "ok" ]]`,
		`[[ $a != "$b" ]] # differs`,
		`[[ "$output" =~ ^ok ]]`,
	]
	given.values(_raise([given.file("a.bats", text)]), "locations") == {[{"path": "a.bats", "line": 3}]}
}

test_does_not_fire[text] if {
	some text in [
		`if [[ "$a" == "$b" ]]; then`,
		`[[ "$a" == "$b" ]] && skip`,
		`[[ -f "$file" ]]`,
		`# [[ "$a" == "$b" ]]`,
		`assert_output ok`,
	]
	_raise([given.file("a.bats", text)]) == set()
}

test_leaves_other_files_alone if _raise([given.file("a.sh", "[[ $a == b ]]")]) == set()

_raise(files) := result if {
	params := {"paths": ["*.bats"], "severity": "suggestion"}
	result := rule.raise with input as given.run({"change": {"files": files}, "params": {"bats.comparison": params}})
}
