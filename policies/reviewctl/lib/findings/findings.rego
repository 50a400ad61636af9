# METADATA
# description: Questions about who stands behind a finding.
package reviewctl.lib.findings

import data.reviewctl.lib.levels
import data.reviewctl.lib.ratings

# METADATA
# description: The reviewers who raised a finding and stand by it, or who confirmed it.
backers(f) := {s.reviewer | some s in f.sources; not s.withdrawn} | confirmers(f)

confirmers(f) := {a.reviewer |
	some a in f.assessments
	a.result == "confirmed"
	a.status != "stale"
}

by_models(f) if {
	every s in f.sources {
		s.kind == "model"
	}
}

raisers(f) := concat(", ", {s.reviewer | some s in f.sources})

# METADATA
# description: |
#   The cap for a finding whose sources partly deserve `level`. The others keep it at their own severity,
#   because one finding never softens another.
cap(level, others) := levels.highest({ratings.alone(s) | some s in others; not s.withdrawn} | {level})

# METADATA
# description: An assessment that may soften a finding is complete, current, trusted and backed by a real quote.
sound(a) if {
	a.grounded
	a.status == "complete"
	a.trust == "normal"
}

# METADATA
# description: Whether an assessment prevails over a model's finding, which it does only against one reviewer.
prevails(a, f) if {
	sound(a)
	by_models(f)
	raters := {s.reviewer | some s in _weightiest(f)}
	count(raters | confirmers(f)) <= 1
	not a.reviewer in raters
}

# Beside a serious rating, a suggestion is no second opinion.
_weightiest(f) := ratings.serious(f) if {
	ratings.serious(f) != []
	not input.params["calibration.refuted"].count_suggestions
} else := f.sources

# METADATA
# description: Whether an assessment's likelihood lowers a finding, by the parameters of calibration.unlikely.
unlikely(a, f) if {
	params := input.params["calibration.unlikely"]
	a.likelihood < params.threshold
	_sound_likelihood(a)

	not f.category in params.except_impacts
	serious := ratings.serious(f)
	{s.kind | some s in serious} == {"model"}
	raters := {s.reviewer | some s in serious}
	count(raters) == 1
	not a.reviewer in raters

	current := [other | some other in f.assessments; other.status != "stale"]
	max([other.likelihood | some other in current]) < params.threshold
	every stated in array.concat(f.sources, current) {
		not stated.impact in params.except_impacts
	}
}

# A confirmation needs no quote.
_sound_likelihood(a) if {
	not a.earlier
	sound(object.union(a, {"grounded": true in {a.grounded, a.result == "confirmed"}}))
}

# METADATA
# scope: document
# description: |
#   Whether another rule drops the finding, or lowers it on its reviewer's or an examiner's word. A rule that
#   raises severities asks this first, since `at_least` overrides them all.
discredited(f) if f.withdrawn

discredited(f) if f.sources[0].stale

discredited(f) if invented(f)

discredited(f) if {
	some a in f.assessments
	a.result == "refuted"
	prevails(a, f)
}

discredited(f) if {
	some a in f.assessments
	unlikely(a, f)
}

# METADATA
# description: Every source is a model that cites only code that cannot exist, and no two agree on a file that does.
invented(f) if {
	f.history.raised
	count({s.reviewer | some s in f.sources; some place in s.locations; place.grounding == "line-missing"}) < 2
	every s in f.sources {
		s.kind == "model"
		s.locations != []
		every place in s.locations {
			_impossible(place)
		}
	}
}

_impossible(place) if place.grounding == "line-missing"

_impossible(place) if {
	place.grounding == "file-missing"
	[place.line, place.quote] != [0, ""]
}

# METADATA
# description: Whether enough reviewers agree. A person, a tool or a rule needs no second opinion.
agreed(f, needed) if {
	needed <= 1
} else if {
	not by_models(f)
} else if {
	count(backers(f)) >= needed
} else if {
	# Those who agreed in an earlier round need not say it again.
	f.history.blocked
	not f.history.code_changed
}

lacks_agreement(f, needed) := why if {
	f.status == "open"
	not agreed(f, needed)
	why := sprintf("%s does not block, as it takes %d reviewers to agree: %s", [f.id, needed, f.title])
}
