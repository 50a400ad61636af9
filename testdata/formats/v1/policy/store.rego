# METADATA
# description: Security findings in the store block at any severity.
package reviewctl.rules.repo.store

block contains {"finding": f.id, "reason": "security finding in the store"} if {
	some f in input.findings
	f.category == "security"
	startswith(f.path, "store/")
}
