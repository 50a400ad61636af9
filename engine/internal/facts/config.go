package facts

import (
	"cmp"

	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/schemas"
)

type config struct {
	Quorum      quorum       `json:"quorum"`
	Reviewers   []remapping  `json:"reviewers"`
	Waivers     []waiver     `json:"waivers"`
	Conventions []convention `json:"conventions"`
}

type quorum struct {
	All      bool     `json:"all"`
	Min      int      `json:"min"`
	Required []string `json:"required"`
}

type remapping struct {
	Name   string                      `json:"name"`
	Levels map[string]schemas.Severity `json:"levels"`
	Rules  map[string]schemas.Severity `json:"rules"`
}

type waiver struct {
	Finding string `json:"finding"`
	Rule    string `json:"rule"`
	Path    string `json:"path"`
	Reason  string `json:"reason"`
	Owner   string `json:"owner"`
	Expires string `json:"expires"`
}

type convention struct {
	ID       string           `json:"id"`
	Message  string           `json:"message"`
	Severity schemas.Severity `json:"severity"`
	Paths    []string         `json:"paths"`
	Except   []string         `json:"except"`
	Forbid   string           `json:"forbid"`
	Require  []string         `json:"require"`
	Subject  string           `json:"subject"`
}

func newConfig(c schemas.Config) config {
	return config{
		Quorum: quorum{All: c.Quorum.Min == nil, Min: *cmp.Or(c.Quorum.Min, new(1)), Required: c.Quorum.Required},
		Reviewers: lists.Map(c.Reviewers, func(r schemas.ReviewerConfig) remapping {
			return remapping{Name: r.Name, Levels: r.Levels, Rules: r.Rules}
		}),
		Waivers: lists.Map(c.Waivers, func(w schemas.Waiver) waiver { return waiver(w) }),
		Conventions: lists.Map(c.Conventions, func(c schemas.Convention) convention {
			c.Severity = cmp.Or(c.Severity, schemas.Important)
			return convention(c)
		}),
	}
}
