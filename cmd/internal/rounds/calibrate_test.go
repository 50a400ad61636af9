package rounds

import "testing"

func TestIntervalsAreWilsons(t *testing.T) {
	for _, want := range []Share{{0, 10, 0, 0.278}, {5, 10, 0.237, 0.763}, {81, 263, 0.255, 0.366}, {0, 0, 0, 1}} {
		if got := shareOf(want.Count, want.Of); got != want {
			t.Errorf("got %#v, want %#v", got, want)
		}
	}
}

func TestTheSuggestionKeepsWithinTheLoss(t *testing.T) {
	point := func(threshold float64, preset string, stopped, spared int) Point {
		return Point{Setting{threshold, preset}, shareOf(stopped, 20), shareOf(spared, 10)}
	}
	points := []Point{point(0, "", 0, 0), point(0.1, "", 0, 2), point(0.25, "balanced", 1, 5), point(0.3, "", 1, 5), point(0.4, "", 2, 5), point(0.5, "", 4, 9)}
	for name, tc := range map[string]struct {
		maxLoss, current float64
		explicit         bool
		want             string
	}{
		"no loss":                    {0, 0.5, false, "rules:\n  calibration.unlikely: {threshold: 0.1}\n"},
		"a preset":                   {0.05, 0.1, false, "preset: balanced\n"},
		"a preset under a parameter": {0.05, 0.1, true, "preset: balanced\nrules:\n  calibration.unlikely: {threshold: 0.25}\n"},
		"as good as the one in use":  {0.05, 0.3, true, "rules:\n  calibration.unlikely: {threshold: 0.3}\n"},
		"a loss that spares no more": {0.1, 0.4, false, "preset: balanced\n"},
		"more loss":                  {0.2, 0.1, false, "rules:\n  calibration.unlikely: {threshold: 0.5}\n"},
	} {
		c := Calibration{Curve: Curve{Points: points}, MaxLoss: tc.maxLoss, Current: tc.current}
		if c.suggest(&Policy{explicit: tc.explicit}); c.Suggestion.Config != tc.want {
			t.Errorf("%s: got %q, want %q", name, c.Suggestion.Config, tc.want)
		}
	}
}
