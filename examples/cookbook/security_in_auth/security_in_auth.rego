# METADATA
# description: Security findings in the auth code block at any severity.
package reviewctl.rules.repo.security_in_auth

block contains {"finding": f.id, "reason": "it is a security finding in the auth code"} if {
	some f in input.findings
	"security" in {f.category, f.impact}
	some place in f.locations
	startswith(place.path, "auth/")
}
