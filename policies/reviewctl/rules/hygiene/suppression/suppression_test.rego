package reviewctl.rules.hygiene.suppression_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.hygiene.suppression as rule

test_fires[text] if {
	some text in ["f() //nolint:errcheck", "import os  # noqa", "  #[allow(dead_code)]"]
	given.values(_raise(text, []), "locations") == {[{"path": "a.go", "line": 3}]}
}

test_a_word_is_no_comment if _raise(`word := "nolint"`, []) == set()

test_a_moved_line_is_not_new if _raise("\tf() //nolint", [{"line": 1, "text": "f() //nolint"}]) == set()

_raise(text, removed) := raised if {
	params := {"markers": ["nolint", "noqa"], "pattern": `#\[allow\(`, "except": [], "severity": "important"}
	raised := rule.raise with input as given.run({
		"change": {"files": [object.union(given.file("a.go", text), {"removed": removed})]},
		"params": {"hygiene.suppression": params},
	})
}
