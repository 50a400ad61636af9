package decide

import (
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/rules"
)

// On returns the rules without what is only advice on a day. With "", everything counts.
func (r *Rules) On(day string) *Rules {
	on := &Rules{all: slices.Clone(r.all), org: slices.Clone(r.org), repo: r.repo}
	for _, bound := range [][]boundRule{on.all, on.org} {
		for i := range bound {
			bound[i].day = day
		}
	}
	return on
}

func (b boundRule) onlyAdvises(o rules.Outcome) bool { return b.day != "" && o.AdvisoryUntil >= b.day }
