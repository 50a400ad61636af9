package rounds

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// thresholdRule is the rule whose parameter "threshold" is calibrated.
const thresholdRule = "calibration.unlikely"

// A setting is suggested once this many examined findings have an outcome, and this many have each outcome.
const (
	minOutcomes    = 20
	minEachOutcome = 5
)

// Setting is a threshold, which may be that of a preset.
type Setting struct {
	Threshold float64 `json:"threshold"`
	Preset    string  `json:"preset,omitempty"`
}

// Calibration is what each setting would have done to the blockers that models raised.
type Calibration struct {
	Ledgers int `json:"ledgers"`
	// Findings counts those that would block with no threshold, apart from the Unexamined ones, which lack a
	// likelihood that could have lowered them.
	Findings   int `json:"findings"`
	Unexamined int `json:"unexamined"`
	Curve
	// NeverBlocked counts the findings that the threshold then in force lowered.
	NeverBlocked            int             `json:"never_blocked"`
	NeverBlockedWithOutcome int             `json:"never_blocked_with_outcome"`
	Reviewers               []ReviewerCurve `json:"reviewers"`
	Current                 float64         `json:"current_threshold"`
	MaxLoss                 float64         `json:"max_loss"`
	// Models compares the models and hosted bots by all that they raised, examined or not. It is empty with only one.
	Models []Reviewer `json:"models,omitempty"`
	// Suggestion is nil with too little data.
	Suggestion *Suggestion `json:"suggestion"`
	Advice     string      `json:"advice"`
	Caveat     string      `json:"caveat"`
}

// Curve has one point for each setting, by threshold.
type Curve struct {
	Mended   int     `json:"mended"`
	Declined int     `json:"declined"`
	Points   []Point `json:"settings"`
}

// ReviewerCurve is the Curve of the findings that one reviewer raised, alone or with others.
type ReviewerCurve struct {
	Name string `json:"name"`
	Curve
}

// Point counts the mended findings that a setting would have stopped from blocking, and the declined ones that it
// would have spared people.
type Point struct {
	Setting
	Stopped Share `json:"mended_stopped"`
	Spared  Share `json:"declined_spared"`
}

// Share is a count of a total, with the 95% Wilson interval of its rate.
type Share struct {
	Count int     `json:"count"`
	Of    int     `json:"of"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

func shareOf(count, total int) Share {
	if total == 0 {
		return Share{High: 1}
	}
	const z = 1.96
	k, n := float64(count), float64(total)
	middle, spread := (k+z*z/2)/(n+z*z), z*math.Sqrt(k*(n-k)/n+z*z/4)/(n+z*z)
	round := func(rate float64) float64 { return math.Abs(math.Round(rate*1000)) / 1000 }
	return Share{Count: count, Of: total, Low: round(middle - spread), High: round(middle + spread)}
}

func (s Share) rate() float64 { return float64(s.Count) / float64(max(s.Of, 1)) }

// Suggestion is the best setting, and the config that selects it.
type Suggestion struct {
	Point
	Config string `json:"config"`
}

// Calibrate tries each setting on the ledgers added so far. It suggests the one that spares the most declined
// findings, and stops at most the share maxLoss of the mended ones from blocking.
func (t *Tally) Calibrate(ctx context.Context, policy *Policy, maxLoss float64) (*Calibration, error) {
	settings := policy.settings()
	all, err := t.observe(ctx, policy)
	if err != nil {
		return nil, err
	}
	observed, err := withoutUnexamined(ctx, policy, all)
	if err != nil {
		return nil, err
	}
	for _, setting := range settings {
		blocks, err := policy.wouldBlock(ctx, setting, findingsOf(observed))
		if err != nil {
			return nil, err
		}
		for i, o := range observed {
			o.blocks = append(o.blocks, blocks[i])
		}
	}
	c := &Calibration{
		Ledgers: len(t.ledgers), Findings: len(observed), Unexamined: len(all) - len(observed), Curve: curveOf(observed, settings),
		Reviewers: t.reviewerCurves(observed, settings), Models: t.models(), Current: policy.threshold, MaxLoss: maxLoss,
	}
	for _, o := range observed {
		if o.lowered() {
			c.NeverBlocked++
			if o.outcome == schemas.Fixed || o.outcome == schemas.Declined {
				c.NeverBlockedWithOutcome++
			}
		}
	}
	c.Caveat = fmt.Sprintf("Findings that never blocked are under-observed, since nobody had to mend or decline them. "+
		"The threshold of the time lowered %d, and %d of those have an outcome. So these figures cannot show what a lower threshold would catch.",
		c.NeverBlocked, c.NeverBlockedWithOutcome)
	examined := curveOf(slices.DeleteFunc(observed, func(o *observation) bool { return !o.examined() }), settings)
	if examined.Mended+examined.Declined < minOutcomes || min(examined.Mended, examined.Declined) < minEachOutcome {
		c.Advice = fmt.Sprintf("There is too little data to suggest a setting. That takes %d findings with an examiner's likelihood and an outcome, "+
			"at least %d mended and %[2]d declined. These ledgers have %d mended and %d declined.", minOutcomes, minEachOutcome, examined.Mended, examined.Declined)
	} else {
		c.suggest(policy)
	}
	return c, nil
}

// settings are the presets, the threshold in force, and each tenth from 0.
func (p *Policy) settings() []Setting {
	settings := append(slices.Clone(p.presets), Setting{Threshold: p.threshold})
	for tenths := range 10 {
		settings = append(settings, Setting{Threshold: float64(tenths) / 10})
	}
	slices.SortStableFunc(settings, func(a, b Setting) int { return cmp.Compare(a.Threshold, b.Threshold) })
	return slices.CompactFunc(settings, func(a, b Setting) bool { return a.Threshold == b.Threshold && (a.Preset == "" || b.Preset == "") })
}

func curveOf(observed []*observation, settings []Setting) Curve {
	var curve Curve
	for i, setting := range settings {
		all, passed := map[schemas.Status]int{}, map[schemas.Status]int{}
		for _, o := range observed {
			if all[o.outcome]++; !o.blocks[i] {
				passed[o.outcome]++
			}
		}
		curve.Mended, curve.Declined = all[schemas.Fixed], all[schemas.Declined]
		curve.Points = append(curve.Points, Point{setting, shareOf(passed[schemas.Fixed], curve.Mended), shareOf(passed[schemas.Declined], curve.Declined)})
	}
	return curve
}

func (t *Tally) reviewerCurves(observed []*observation, settings []Setting) []ReviewerCurve {
	curves := []ReviewerCurve{}
	for _, key := range slices.Sorted(maps.Keys(t.reviewers)) {
		raised := slices.DeleteFunc(slices.Clone(observed), func(o *observation) bool {
			return !slices.ContainsFunc(o.Sources, func(s schemas.Source) bool { return strings.ToLower(s.Reviewer) == key })
		})
		if len(raised) > 0 {
			curves = append(curves, ReviewerCurve{t.reviewers[key].Name, curveOf(raised, settings)})
		}
	}
	return curves
}

func (t *Tally) models() (models []Reviewer) {
	models = slices.DeleteFunc(t.reviewerStats(), func(r Reviewer) bool { return r.Kind != schemas.KindModel || r.Findings == 0 })
	if len(models) < 2 {
		return nil
	}
	return models
}

// suggest changes nothing without cause: among equals it takes the threshold in force, and then the lowest.
func (c *Calibration) suggest(policy *Policy) {
	best := c.Points[0]
	for _, p := range c.Points {
		same := p.Spared == best.Spared && p.Stopped == best.Stopped
		if p.Stopped.rate() <= c.MaxLoss && (p.Spared.Count > best.Spared.Count || same && p.Threshold == c.Current) {
			best = p
		}
	}
	c.Suggestion = &Suggestion{Point: best}
	if best.Preset != "" {
		c.Suggestion.Config = "preset: " + best.Preset + "\n"
	}
	if best.Preset == "" || policy.explicit {
		c.Suggestion.Config += fmt.Sprintf("rules:\n  %s: {threshold: %v}\n", thresholdRule, best.Threshold)
	}
	verb := "Use"
	if best.Threshold == c.Current {
		verb = "Keep"
	}
	c.Advice = fmt.Sprintf("%s the threshold %v. No other spares more declined findings while at most %s of the mended ones stop blocking. "+
		"It spares %d of %d declined findings (95%% interval %s), and %d of %d mended ones stop blocking (%s).",
		verb, best.Threshold, percent(c.MaxLoss), best.Spared.Count, c.Declined, best.Spared.Interval(), best.Stopped.Count, c.Mended, best.Stopped.Interval())
}
