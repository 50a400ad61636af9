package reviewctl.rules.bats.command_substitution_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.bats.command_substitution as rule

test_fires[text] if {
	some text in [
		`id=$(app id)`,
		`assert_equal "$(app id)" 1`,
		`echo "it's $(app id), isn't it"`,
		`dir=$(mktemp -d)/$(app id)`,
	]
	given.values(_raise([given.file("a.bats", text)]), "locations") == {[{"path": "a.bats", "line": 3}]}
}

test_does_not_fire[text] if {
	some text in [
		`run -0 app id`,
		`# id=$(app id)`,
		`run app # not $(app)`,
		`n=$((n + 1))`,
		`run sh -c 'echo $(id)'`,
		`echo \$(app)`,
		`echo "\$(app)"`,
		`dir=$(mktemp -d)`,
		`text=$(<file)`,
	]
	_raise([given.file("a.bats", text)]) == set()
}

test_leaves_other_files_alone if _raise([given.file("a.sh", "id=$(app id)")]) == set()

_raise(files) := result if {
	params := {"paths": ["*.bats"], "severity": "suggestion", "allow": ["mktemp"]}
	run := given.run({"change": {"files": files}, "params": {"bats.command_substitution": params}})
	result := rule.raise with input as run
}
