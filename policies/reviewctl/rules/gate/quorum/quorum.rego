# METADATA
# description: |
#   Applies the config's `quorum`. By default every review given must be complete, and there must be one.
#   Failed, partial and stale reviews do not count, and a skipped reviewer leaves the quorum.
#   A pull request that changes no file needs no review.
# custom:
#   example:
#     fires: One of two review files is cut off.
#     does_not_fire: Both reviews are complete.
package reviewctl.rules.gate.quorum

import data.reviewctl.lib.reviews

incomplete contains {"reason": reason} if {
	not _nothing_to_review
	some reason in reviews.shortfalls
}

notice contains {"reason": "the pull request changes no file, so it needs no review"} if _nothing_to_review

notice contains {"reason": sprintf("the required reviewer %s was skipped, so it left the quorum", [name])} if {
	some name in input.config.quorum.required
	some reviewer in reviews.skipped
	lower(reviewer) == lower(name)
}

_nothing_to_review if {
	input.pull.known
	input.change.known
	input.change.files == []
}
