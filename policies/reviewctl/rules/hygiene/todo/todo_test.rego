package reviewctl.rules.hygiene.todo_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.hygiene.todo as rule

test_fires[text] if {
	some text in [
		`// TODO: retry`,
		`x = 1 # FIXME`,
		` * TODO(windows): pipes`,
	]
	given.values(_raise([given.file("a.go", text)]), "locations") == {[{"path": "a.go", "line": 3}]}
}

test_does_not_fire[text] if {
	some text in [
		`// TODO(#12): retry`,
		`// TODO: see https://example.com/1`,
		`ctx := context.TODO()`,
		`name := "TODO"`,
		`// TODOS are listed`,
		`// Finds a TODO.`,
	]
	_raise([given.file("a.go", text)]) == set()
}

test_leaves_excepted_files_alone if _raise([given.file("a.md", "# TODO")]) == set()

_raise(files) := result if {
	params := {"markers": ["TODO", "FIXME"], "reference": `#\d+|https?://`, "except": ["*.md"], "severity": "suggestion"}
	result := rule.raise with input as given.run({"change": {"files": files}, "params": {"hygiene.todo": params}})
}
