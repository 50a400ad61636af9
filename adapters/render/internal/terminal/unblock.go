package terminal

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
	"github.com/reviewctl/reviewctl/schemas"
)

// unblocking offers only the ways that the finding's sources and trail leave open.
func (p *printer) unblocking(r *schemas.Report, f view.Finding) {
	p.heading("What would unblock it")
	var rules []string
	for _, step := range view.Steps(f, schemas.EffectBlock) {
		rules = append(rules, step.Rule)
	}
	if len(rules) > 0 {
		p.hang(span{plain, "  "}, span{plain, "It is blocked by " + strings.Join(rules, " and ") + "."})
	}
	models, reserved := len(f.Sources) > 0, false
	for _, s := range f.Sources {
		models = models && cmp.Or(s.Kind, schemas.KindModel) == schemas.KindModel
		reserved = reserved || s.Kind == schemas.KindPolicy || s.Severity == schemas.Critical
		if s.Thread != nil {
			p.hang(dash, span{plain, "Resolve the thread " + strconv.Quote(s.Thread.ID) + ", if it is why the finding blocks."})
		}
	}
	p.hang(dash, span{plain, "Fix it, and review the new commit."})
	confirmed := slices.ContainsFunc(f.Assessments, func(a schemas.Judgement) bool { return a.Result == "confirmed" })
	if models && len(view.Reviewers(f)) == 1 && !confirmed && len(view.Steps(f, schemas.EffectAtLeast)) == 0 {
		p.hang(dash, span{plain, "If it is wrong, have another reviewer refute it, quoting the code that shows so:"})
		p.line(under, span{cyan, "assessments: [{finding: " + strconv.Quote(f.ID) + ", result: refuted, reason: WHY,"})
		p.line(under, span{cyan, "               locations: [{path: FILE, line: N, quote: CODE}]}]"})
	}
	decline := "Decline or defer it, in the ledger that eval uses"
	if reserved {
		decline += " (by default, a pull request's author cannot do so by comment)"
	}
	p.hang(dash, span{plain, decline + ":"})
	p.line(under, span{cyan, view.DeclineCommand(f)})
	p.hang(dash, span{plain, "Waive it in .reviewctl/config.yaml, on the base branch:"})
	p.line(under, span{cyan, "waivers: [{finding: " + strconv.Quote(f.ID) + ", reason: WHY, owner: WHO}]"})
	if r.Policy.OrgDigest != "" {
		p.hang(under, span{plain, "What the organisation's policy blocks, only the organisation's config can waive."})
	}
}
