# METADATA
# description: A finding that could not be read might have been a blocker, so it rules out `merge`, whatever the quorum.
package reviewctl.rules.gate.unreadable

incomplete contains {"reason": sprintf("a finding by %s cannot be read: %s", [review.reviewer, review.problem])} if {
	some review in input.reviews
	review.lost_findings > 0
	not review.earlier
}
