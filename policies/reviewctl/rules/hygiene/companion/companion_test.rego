package reviewctl.rules.hygiene.companion_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.hygiene.companion as rule

_changed := {"exists": true, "changed": true}

_unchanged := {"exists": true, "changed": false}

test_never_written if _titles({"db/7.up.sql": _changed, "7.down.sql": _changed}) == {"db/7.down.sql is missing"}

test_deleted if count(_titles({"7.up.sql": _unchanged, "7.down.sql": {"exists": false, "changed": true}})) == 1

test_in_another_folder if _titles({"api/a.proto": _changed}) == {"docs/a.md is missing"}

test_does_not_fire[files] if {
	some files in [
		{"db/7.up.sql": _changed, "db/7.down.sql": _unchanged},
		{"db/1.up.sql": _unchanged},
		{"db/7.up.sql": {"exists": false, "changed": true}},
		{"api/v2/a.proto": _changed},
	]
	_titles(files) == set()
}

_titles(files) := given.values(raised, "title") if {
	params := {"pairs": {"*.up.sql": "*.down.sql", "api/*.proto": "docs/*.md"}, "severity": "important"}
	raised := rule.raise with input as given.run({"files": files, "params": {"hygiene.companion": params}})
}
