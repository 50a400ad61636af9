package reviewctl.rules.gate.target_test

import data.reviewctl.rules.gate.target as rule

test_an_unknown_target_is_no_pass if count(rule.incomplete) == 1 with input.change.target as ""

test_a_known_target_passes if rule.incomplete == set() with input.change.target as "main"
