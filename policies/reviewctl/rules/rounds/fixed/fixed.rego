# METADATA
# description: |
#   An earlier blocker that nobody raises again stays open while its code is unchanged. It is fixed when its code
#   has changed by more than comments, white space and wrapping, and a complete round does not raise it, or when a
#   reviewer assesses it as fixed. A tool's result is fixed by any change to its file after which the tool is
#   silent, and a rule's when the rule is. For a failed test or build, or a result in an unchanged file, a change
#   to any file will do. What only hosted bots raised is fixed when its code changes in substance, or when each of
#   them marks it as addressed.
# custom:
#   example:
#     fires: The author rewrites the cited line, and the next review does not raise the finding.
#     does_not_fire: The author only adds a comment to that line.
#   parameters:
#     by_silence:
#       default: true
#       description: Whether changed code and a silent, complete round are enough, without an assessment.
package reviewctl.rules.rounds.fixed

import data.reviewctl.lib.decisions
import data.reviewctl.lib.findings
import data.reviewctl.lib.reviews

settle contains {"finding": f.id, "status": "fixed", "reason": reason} if {
	some f in input.findings
	not f.history.raised
	not _set_aside(f)
	not _upheld(f)
	reason := _fixed(f)
}

_fixed(f) := "the rule no longer raises it" if {
	_kinds(f) == {"policy"}
	not _unread(f)
} else := trim_suffix(sprintf("%s assessed it as fixed: %s", [verdicts[0].reviewer, verdicts[0].reason]), ": ") if {
	verdicts := [a | some a in f.assessments; a.result == "fixed"; not a.earlier; findings.sound(a)]
	verdicts != []
} else := "it was fixed in an earlier round" if {
	f.history.status == "fixed"
	not _reopened(f)
} else := sprintf("%s marked it as addressed", [findings.raisers(f)]) if {
	{s.addressed | some s in f.sources} == {true}
	not _reopened(f)
} else := sprintf("its code changed after %s commented", [findings.raisers(f)]) if {
	# A bot reviews only what is new, so its silence would add nothing.
	{s.bot | some s in f.sources} == {true}
	f.history.code_changed
	input.params["rounds.fixed"].by_silence
	not _unread(f)
} else := "its file changed, and the tool no longer reports it" if {
	f.history.file_changed
	_kinds(f) - {"policy"} == {"tool"}
	{s.reviewer | some s in f.sources; s.kind == "tool"} - (reviews.counted | _excused(f)) == set()
	_looked_again(f)
} else := "its code changed, and a complete round did not raise it" if {
	f.history.code_changed
	_kinds(f) - {"policy"} != {"tool"}
	_silence_counts(f.path)
	_looked_again(f)
}

# A tool is skipped when the change no longer has any of its files. That answers only a result whose own code is gone.
_excused(f) := reviews.skipped if {
	f.history.code_changed
	f.locations != []
	not f.category in {"test-failure", "build-failure"}
} else := set()

# People resolve a thread after fixing it, too.
_set_aside(f) if {
	decisions.set_aside(f)
	not decisions.latest(f).resolved
}

_kinds(f) := {s.kind | some s in f.sources}

# Nobody can raise a finding in a file that was too large to read.
_unread(f) if {
	some place in f.locations
	place.path in _unread_paths
}

_unread_paths contains file.path if {
	some file in input.change.files
	file.too_large
	file.status != "deleted"
}

_reopened(f) if decisions.latest(f).status == "open"

_upheld(f) if {
	some a in f.assessments
	a.result in {"confirmed", "overstated"}
	a.status != "stale"
	not a.earlier
}

_upheld(f) if {
	d := decisions.latest(f)
	d.status == "open"
	d.round >= input.round
}

# Silence means something only if the quorum is met and nobody who could have spoken failed to.
_looked_again(f) if {
	not _unread(f)
	reviews.shortfalls == set()
	not _cross_examination_failed
	{review.reviewer | some review in reviews.unfinished} & {s.reviewer | some s in f.sources} == set()
}

_silence_counts(path) if {
	_silence_may_fix
	not path in input.change.uncovered
}

_silence_may_fix if {
	input.params["rounds.fixed"].by_silence
	some review in input.reviews
	review.kind in {"model", "human"}
	review.reviewer in reviews.counted
}

_cross_examination_failed if {
	some review in input.reviews
	review.purpose == "cross-examination"
	review.status != "complete"
}
