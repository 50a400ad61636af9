package publish

import (
	"cmp"
	"context"

	"github.com/reviewctl/reviewctl/adapters/forge"
)

// submitPiecemeal sends each comment that is still missing as a write of its own. One whose place is refused does not
// hold back the others.
func (p *publication) submitPiecemeal(ctx context.Context) (refusal error) {
	shown := map[string]bool{}
	for _, c := range p.now.posted() {
		shown[c.finding] = true
	}
	defer p.refresh()
	for _, c := range p.placed {
		if shown[c.finding] {
			continue
		}
		one := *p.drafted
		one.Unsent = []forge.Inline{c.Inline}
		err := p.write(ctx, func() error {
			p.started = append(p.started, c.finding)
			return p.forge.SubmitReview(ctx, one)
		})
		if fatal(ctx, err) || forge.Transient(err) || refused(err) {
			return err
		}
		refusal = cmp.Or(refusal, err)
	}
	p.drafted = nil
	return refusal
}
