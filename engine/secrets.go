package engine

import (
	"github.com/reviewctl/reviewctl/engine/internal/secrets"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// mask covers the leaks of this run, in scope or not, and those of earlier rounds that are still there.
func (p *pipeline) mask(findings []*state.Finding) (*secrets.Mask, error) {
	var leaks []schemas.Location
	for _, pass := range p.run.Passes {
		leaks = append(leaks, pass.Leaks...)
	}
	for _, f := range findings {
		if f.Secret && f.Carried && f.Status != schemas.Fixed {
			for _, place := range f.Locations {
				leaks = append(leaks, place.Location)
			}
		}
	}
	return secrets.NewMask(leaks, p.code)
}
