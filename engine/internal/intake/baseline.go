package intake

import (
	"regexp"
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/ground"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// complaint is what a result says, and about which file.
type complaint struct {
	path, rule, title string
	severity          schemas.Severity
}

// numbers are those that stand alone. A line or a complexity in a message changes while the issue stays.
var numbers = regexp.MustCompile(`\b\d+\b`)

func complaintOf(f schemas.Finding, code *ground.Code) (complaint, int) {
	at := code.Peek(f.Locations[0])
	return complaint{at.Path, f.Rule, numbers.ReplaceAllString(f.Title, "0"), f.Severity}, at.Line
}

// countNew marks the results that the tool's report on the base lacks. Each result of the base accounts for one of
// the change: that on the line to which its code has moved, or else any with the same complaint, since the base may
// have moved on.
func countNew(pass *state.Pass, findings []schemas.Finding, counts []bool, code *ground.Code) {
	switch {
	case pass.Baseline == nil:
		fail(pass, true, "its scope is new, but there is no report on the base to compare it with; give one as base:FILE")
		return
	case pass.Baseline.Problem != "":
		fail(pass, true, "its report on the base cannot be used, so nothing says which results are new: %.500s", pass.Baseline.Problem)
		return
	}
	type placed struct {
		complaint
		line int
	}
	atLine, inFile := map[placed]int{}, map[complaint]int{}
	renumber := map[string]func(int) int{}
	for _, f := range pass.Baseline.Findings {
		if len(f.Locations) == 0 || f.Suppressed != "" {
			continue
		}
		c, line := complaintOf(f, code)
		if renumber[c.path] == nil {
			renumber[c.path] = code.Renumbering(c.path)
		}
		if now := renumber[c.path](line); now > 0 || line == 0 {
			atLine[placed{c, now}]++
			inFile[c]++
		}
	}
	var moved []int
	for i, f := range findings {
		if len(f.Locations) == 0 || f.Suppressed != "" {
			continue
		}
		if c, line := complaintOf(f, code); atLine[placed{c, line}] > 0 {
			atLine[placed{c, line}]--
			inFile[c]--
		} else if !counts[i] {
			moved = append(moved, i)
		}
	}
	slices.SortStableFunc(moved, func(a, b int) int { return findings[a].Locations[0].Line - findings[b].Locations[0].Line })
	for _, i := range moved {
		c, _ := complaintOf(findings[i], code)
		inFile[c]--
		counts[i] = inFile[c] < 0
	}
}
