# METADATA
# description: A finding that lies wholly in generated code is a suggestion.
package reviewctl.rules.repo.generated_code

at_most contains {"finding": f.id, "severity": "suggestion", "reason": "the code is generated"} if {
	generated := {file.path | some file in input.change.files; file.generated}
	some f in input.findings
	f.locations != []
	every place in f.locations {
		place.path in generated
	}
}
