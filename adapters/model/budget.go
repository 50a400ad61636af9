package model

import (
	"errors"
	"fmt"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/model/internal/brief"
	"github.com/reviewctl/reviewctl/adapters/model/internal/prompt"
	"github.com/reviewctl/reviewctl/schemas"
)

var errBudget = errors.New("its budget is spent; raise it to let the reviewer finish")

// skipReason says why the reviewer has nothing to do, or is "".
func (j *Job) skipReason() string {
	if j.examines() {
		return ""
	}
	if len(j.config.Paths) > 0 && len(j.brief.Files) == 0 {
		return "No changed file matches " + strings.Join(j.config.Paths, ", ") + "."
	}
	if least := j.leastCost(); j.overBudget(least) {
		return fmt.Sprintf("The change needs about %d tokens, which is over the budget.", least.InputTokens)
	}
	return ""
}

// leastCost is what it takes just to read the instructions and the diff.
func (j *Job) leastCost() schemas.Usage {
	return j.estimate(len(j.instructions) + len(brief.Diff(j.brief.Files...)))
}

func (j *Job) estimate(bytes int) schemas.Usage {
	return j.priced(schemas.Usage{InputTokens: bytes / prompt.BytesPerToken})
}

// priced works out the cost from the configured price, unless the reviewer reported it.
func (j *Job) priced(u schemas.Usage) schemas.Usage {
	if price := j.config.Price; u.CostUSD == 0 {
		u.CostUSD = (float64(u.InputTokens)*price.Input + float64(u.OutputTokens)*price.Output) / 1e6
	}
	return u
}

func (j *Job) overBudget(next schemas.Usage) bool {
	total, budget := j.spent.Plus(next), j.config.Budget
	return budget.Tokens > 0 && total.InputTokens+total.OutputTokens > budget.Tokens || budget.USD > 0 && total.CostUSD > budget.USD
}

// affordable cuts the bytes wanted for optional material down to half of what the budget has to spare, beyond the
// bytes that must still be sent. The other half is for answers.
func (j *Job) affordable(wanted, needed int) int {
	for wanted > 0 && j.overBudget(j.estimate(needed+2*wanted)) {
		wanted /= 2
	}
	return max(wanted, 0)
}
