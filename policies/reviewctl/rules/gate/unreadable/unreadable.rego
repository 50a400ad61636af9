# METADATA
# description: |
#   A finding that could not be read might have been a blocker, so it rules out `merge`, whatever the quorum.
#   With a ledger, later runs on that head stay incomplete until its reviewer gives a complete review.
# custom:
#   example:
#     fires: A review's JSON breaks off inside a finding.
#     does_not_fire: A reviewer times out with no answer, and the quorum does not need it.
package reviewctl.rules.gate.unreadable

import data.reviewctl.lib.reviews

incomplete contains {"reason": sprintf("a finding by %s cannot be read: %s", [review.reviewer, review.problem])} if {
	some review in input.reviews
	review.lost_findings > 0
	not _redone(review)
}

_redone(review) if {
	review.earlier
	review.reviewer in reviews.counted
}
