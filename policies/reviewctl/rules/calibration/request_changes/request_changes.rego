# METADATA
# description: |
#   When a review requests changes and rates nothing above a suggestion, its highest-rated findings count as
#   important. When it requests changes and has no finding, the verdict cannot be `merge`.
# custom:
#   example:
#     fires: A review requests changes and lists two suggestions.
#     does_not_fire: The review also lists an important finding.
package reviewctl.rules.calibration.request_changes

import data.reviewctl.lib.findings

at_least contains {"finding": f.id, "severity": "important", "reason": reason} if {
	some f in input.findings
	some s in f.sources
	s.decisive
	s.severity == "suggestion"
	s.trust == "normal"
	not findings.discredited(f)
	reason := sprintf("%s requests changes, and rates nothing higher", [s.reviewer])
}

incomplete contains {"reason": reason} if {
	some review in input.reviews
	review.verdict == "request-changes"
	review.findings == 0
	review.purpose == "review"
	review.status != "stale"
	not _replaced(review)
	reason := sprintf("%s requests changes, but names no finding; have it review again", [review.reviewer])
}

_replaced(review) if {
	review.earlier
	some later in input.reviews
	[later.reviewer, later.purpose, later.status, later.earlier] == [review.reviewer, "review", "complete", false]
}
