package model

import (
	"errors"
	"fmt"

	"github.com/reviewctl/reviewctl/adapters/model/internal/brief"
	"github.com/reviewctl/reviewctl/adapters/model/internal/prompt"
	"github.com/reviewctl/reviewctl/schemas"
)

var errBudget = errors.New("its budget is spent; raise it to let the reviewer finish")

// checkBudget fails a review whose instructions and diff alone are over the budget. To skip it would let a large
// change shed its reviewer.
func (j *Job) checkBudget() error {
	if least := j.estimate(len(j.instructions) + len(brief.Diff(j.brief.Files...))); !j.examines() && j.overBudget(least) {
		return fmt.Errorf("the change needs about %d tokens, which is over its budget; raise the budget, split the change, "+
			"or mark generated files as linguist-generated in the base's .gitattributes", least.InputTokens)
	}
	return nil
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
