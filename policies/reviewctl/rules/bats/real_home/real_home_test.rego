package reviewctl.rules.bats.real_home_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.bats.real_home as rule

test_fires[text] if {
	some text in [
		`echo x >"${HOME}/.app/config"`,
		`echo x >> ~/.profile`,
		`rm -rf "$HOME/.app"`,
		`mkdir -p ~/.app`,
		`cp config "$HOME/.app/"`,
		`cp config "$HOME"/.app`,
		`sed -i s/a/b/ ~/.profile`,
	]
	given.values(_raise([given.file("a.bats", text)]), "locations") == {[{"path": "a.bats", "line": 3}]}
}

test_does_not_fire[text] if {
	some text in [
		`cat "$HOME/.app/config"`,
		`cp "$HOME/.app/config" "$BATS_TEST_TMPDIR"`,
		`mkdir "$HOME_COPY/.app"`,
		`mkdir "$XDG_CONFIG_HOME/app"`,
		`# rm ~/.profile`,
		`tee out < ~/.profile`,
	]
	_raise([given.file("a.bats", text)]) == set()
}

test_leaves_a_file_with_its_own_home_alone if {
	_raise([given.file("a.bats", "export HOME=$BATS_TEST_TMPDIR"), given.file("a.bats", "mkdir ~/.app")]) == set()
}

_raise(files) := result if {
	params := {"paths": ["*.bats"], "severity": "important"}
	result := rule.raise with input as given.run({"change": {"files": files}, "params": {"bats.real_home": params}})
}
