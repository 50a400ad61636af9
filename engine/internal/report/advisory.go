package report

import (
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// adviceNotices gives one notice for each advisory rule and date, naming the findings that it would block.
func adviceNotices(findings []*state.Finding) []schemas.Notice {
	var order []schemas.WouldBlock
	labels := map[schemas.WouldBlock][]string{}
	for _, f := range findings {
		if f.WouldBlock == nil {
			continue
		}
		if labels[*f.WouldBlock] == nil {
			order = append(order, *f.WouldBlock)
		}
		labels[*f.WouldBlock] = append(labels[*f.WouldBlock], f.Label)
	}
	var notices []schemas.Notice
	for _, advice := range order {
		notices = append(notices, schemas.Notice{Rule: "advisory", Reason: advice.Sentence(someOf(labels[advice])), Prominent: true})
	}
	return notices
}
