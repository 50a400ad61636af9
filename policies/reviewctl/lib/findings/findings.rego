# METADATA
# description: Questions about who stands behind a finding.
package reviewctl.lib.findings

import data.reviewctl.lib.levels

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
cap(level, others) := levels.highest({s.severity | some s in others; not s.withdrawn} | {level})

# METADATA
# description: An assessment that may soften a finding is complete, current, trusted and backed by a real quote.
sound(a) if {
	a.grounded
	a.status == "complete"
	a.trust == "normal"
}

# METADATA
# description: Whether an assessment prevails over a model's finding, which it does only against one voice.
prevails(a, f) if {
	sound(a)
	by_models(f)
	count(backers(f)) <= 1
	every s in f.sources {
		s.reviewer != a.reviewer
	}
}

# METADATA
# description: Every source is a model that cites only code that cannot exist.
invented(f) if {
	f.history.raised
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
