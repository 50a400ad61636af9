# METADATA
# description: Which reviews count, and what the quorum still lacks.
package reviewctl.lib.reviews

# METADATA
# description: The reviewers with a complete review of this head.
counted contains review.reviewer if {
	some review in _proper
	review.status == "complete"
}

# METADATA
# description: The reviews of this run that should be complete and are not.
unfinished contains review if {
	some review in _proper
	not review.earlier
	not review.status in {"complete", "skipped"}
}

shortfalls contains sprintf("the review by %s does not count (%s)", [review.reviewer, _state(review)]) if {
	input.config.quorum.all
	some review in unfinished
}

shortfalls contains "no review was given; pass one, or set quorum.min to 0" if {
	input.reviews == []
	_needed > 0
}

shortfalls contains sprintf("%d of the %d reviewers that the quorum needs completed", [count(counted), _needed]) if {
	input.reviews != []
	count(counted) < _needed
	[input.config.quorum.all, unfinished == set()] != [true, false]
}

shortfalls contains sprintf("the required reviewer %s gave no complete review", [name]) if {
	accounted := {lower(reviewer) | some reviewer in (counted | skipped)}
	some name in input.config.quorum.required
	not lower(name) in accounted
}

_proper contains review if {
	some review in input.reviews
	review.purpose == "review"
}

_ran contains review.reviewer if {
	some review in _proper
	review.status != "skipped"
}

skipped := {review.reviewer | some review in _proper} - _ran

# A skipped reviewer leaves the quorum, but never brings it to nothing.
_needed := min([input.config.quorum.min, max([count(_ran), input.config.quorum.min - count(skipped), 1])])

_state(review) := review.status if {
	review.problem == ""
} else := sprintf("%s: %s", [review.status, review.problem])
