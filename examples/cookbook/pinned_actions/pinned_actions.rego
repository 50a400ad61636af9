# METADATA
# description: A workflow names each action by its commit.
package reviewctl.rules.repo.pinned_actions

raise contains {"title": "Pin the action by commit", "severity": "important", "path": file.path, "line": a.line} if {
	some file in input.change.files
	startswith(file.path, ".github/workflows/")
	some a in file.added
	regex.match(`^[\s-]*uses:\s*\S+@`, a.text)
	not regex.match(`^[^#]*@(sha256:)?[0-9a-f]{40}`, a.text)
}
