package rounds

import (
	"fmt"
	"strings"
)

// String gives the settings, the same by reviewer, and the advice. The config comes last, ready to be copied.
func (c *Calibration) String() string {
	parts := []string{wrap(c.Summary())}
	if c.Mended+c.Declined > 0 {
		settings := table{{"THRESHOLD", "PRESET", "MENDED THAT STOP BLOCKING", "DECLINED THAT ARE SPARED", ""}}
		reviewers := table{{"REVIEWER", "MENDED", "DECLINED"}}
		for _, p := range c.Points {
			settings.add(p.Threshold, p.Preset, p.Stopped, p.Spared, c.Remark(p))
			reviewers[0] = append(reviewers[0], p.Threshold)
		}
		for _, r := range c.Reviewers {
			row := []any{r.Name, r.Mended, r.Declined}
			for _, p := range r.Points {
				row = append(row, fmt.Sprintf("%d/%d", p.Stopped.Count, p.Spared.Count))
			}
			reviewers.add(row...)
		}
		parts = append(parts, settings.String()+"In brackets is the 95% interval of each share.\n",
			reviewers.String()+"Under each threshold: mended findings that stop blocking / declined ones that are spared.\n")
	}
	if c.Models != nil {
		models := table{{"REVIEWER", "RAISED", "MENDED", "DECLINED", "MENDED AND RAISED BY NO OTHER"}}
		for _, r := range c.Models {
			models.add(r.Name, r.Findings, r.Fixed, r.Declined, r.UniqueFixed)
		}
		parts = append(parts, models.String()+"These are all their findings, examined or not. The last column is what you would lose without each.\n")
	}
	parts = append(parts, wrap(c.Caveat), wrap(c.Advice))
	if c.Suggestion != nil {
		parts = append(parts, "# For .reviewctl/config.yaml\n"+c.Suggestion.Config)
	}
	return strings.Join(parts, "\n")
}

// Summary says how much data there is.
func (c *Calibration) Summary() string {
	summary := fmt.Sprintf("%s, with %s of models that would block with no threshold: %d mended, %d declined, %d neither.",
		count(c.Ledgers, "ledger"), count(c.Findings, "finding"), c.Mended, c.Declined, c.Findings-c.Mended-c.Declined)
	if c.Unexamined > 0 {
		summary += fmt.Sprintf(" It leaves out %d that no examiner gave a likelihood.", c.Unexamined)
	}
	return summary
}

// Remark marks the setting in force and the suggested one.
func (c *Calibration) Remark(p Point) string {
	var remarks []string
	if p.Threshold == c.Current {
		remarks = append(remarks, "in force")
	}
	if c.Suggestion != nil && p.Setting == c.Suggestion.Setting {
		remarks = append(remarks, "suggested")
	}
	return strings.Join(remarks, ", ")
}

func (s Share) String() string {
	if s.Of == 0 {
		return "-"
	}
	return fmt.Sprintf("%d of %d (%s)", s.Count, s.Of, s.Interval())
}

// Interval is "2% to 21%".
func (s Share) Interval() string { return percent(s.Low) + " to " + percent(s.High) }

func percent(rate float64) string { return fmt.Sprintf("%.0f%%", 100*rate) }

func wrap(paragraph string) string {
	const width = 100
	lines := []string{""}
	for word := range strings.FieldsSeq(paragraph) {
		if last := &lines[len(lines)-1]; len(*last)+len(word) < width {
			*last = strings.TrimSpace(*last + " " + word)
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n") + "\n"
}
