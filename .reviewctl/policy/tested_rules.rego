# METADATA
# description: A new built-in rule comes with its test.
package reviewctl.rules.repo.tested_rules

raise contains finding if {
	changed := {file.path | some file in input.change.files}
	some file in input.change.files
	file.status == "added"
	glob.match("policies/reviewctl/rules/**.rego", ["/"], file.path)
	not endswith(file.path, "_test.rego")
	not replace(file.path, ".rego", "_test.rego") in changed

	finding := {"title": "The new rule has no test", "severity": "important", "locations": [{"path": file.path}]}
}
