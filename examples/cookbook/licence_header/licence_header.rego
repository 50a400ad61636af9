# METADATA
# description: A changed file keeps its licence header.
# custom:
#   reads_changed: ["*.go"]
package reviewctl.rules.repo.licence_header

raise contains {"title": "The licence header was removed", "severity": "important", "path": path} if {
	some path, file in input.files
	file.exists
	startswith(file.base_text, "// SPDX-License-Identifier:")
	not startswith(file.text, "// SPDX-License-Identifier:")
}
