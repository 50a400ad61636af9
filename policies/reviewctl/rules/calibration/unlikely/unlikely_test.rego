package reviewctl.rules.calibration.unlikely_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.calibration.unlikely as rule

test_lowers[name] if {
	some name, [sources, assessments] in {
		"one rating": [[{}], [{}]],
		"a critical": [[{"severity": "critical"}], [{}]],
		"the examiner's own suggestion beside it": [[{}, {"reviewer": "bob", "severity": "suggestion"}], [{}]],
		"two passes of one reviewer": [[{}, {}], [{}]],
		"a confirmation that quotes nothing": [[{}], [{"grounded": false}]],
		"a stale examiner who disagrees": [[{}], [{}, {"status": "stale", "likelihood": 0.9}]],
	}
	reason := "bob put its likelihood at 0.05, below 0.1: checked"
	_at_most(sources, assessments) == {{"finding": "f", "severity": "suggestion", "reason": reason}}
}

test_keeps[name] if {
	some name, [sources, assessments] in {
		"at the threshold": [[{}], [{"likelihood": 0.1}]],
		"two serious ratings": [[{}, {"reviewer": "cy"}], [{}]],
		"a second reviewer's reason to request changes": [[{}, _decisive], [{}]],
		"a person's finding": [[{"kind": "human"}], [{}]],
		"a source's data loss": [[{}, {"reviewer": "cy", "severity": "suggestion", "impact": "data-loss"}], [{}]],
		"a source's security category": [[{"category": "security"}], [{}]],
		"the examiner's security": [[{}], [{"impact": "security"}]],
		"a partial examination": [[{}], [{"status": "partial"}]],
		"a stale examination": [[{}], [{"status": "stale"}]],
		"an earlier examination": [[{}], [{"earlier": true}]],
		"low trust": [[{}], [{"trust": "low"}]],
		"its own reviewer": [[{}], [{"reviewer": "ann"}]],
		"a refutation that quotes nothing": [[{}], [{"result": "refuted", "grounded": false}]],
		"a second examiner who disagrees": [[{}], [{}, {"reviewer": "cy", "likelihood": 0.9}]],
	}
	_at_most(sources, assessments) == set()
}

_decisive := {"reviewer": "cy", "severity": "suggestion", "decisive": true}

_at_most(sources, assessments) := result if {
	examined := [given.assessment(object.union({"likelihood": 0.05}, a)) | some a in assessments]
	result := rule.at_most with input as given.judging(sources, {"assessments": examined}, {})
}
