package terminal

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
	"github.com/reviewctl/reviewctl/schemas"
)

// ExplainVerdict writes why the verdict is what it is, and what would change it.
func ExplainVerdict(w io.Writer, r *schemas.Report, color bool) error {
	p, v := newPrinter(w, color), view.Of(r)
	p.verdict(v)
	p.alerts(v, nil)
	p.heading("Why")
	for _, reason := range r.Reasons {
		p.hang(dash, span{plain, reason.Reason}, rule(reason.Rule))
	}
	if len(r.Reasons) == 0 {
		p.hang(dash, span{plain, "No rule blocks an open finding, and none finds the review incomplete."})
	}
	spared := view.Where(v.All()[len(v.Blockers):], func(f view.Finding) bool {
		return f.Severity != schemas.Suggestion || len(view.Decisions(f)) > 0
	})
	for _, group := range []view.Group{{Title: "What blocks", Findings: v.Blockers}, {Title: "What does not block", Findings: spared}} {
		p.section(group.Title, len(group.Findings))
		for _, f := range group.Findings {
			p.brief(f, r.Round)
			for _, step := range view.Decisions(f) {
				p.hang(under, span{plain, view.Sentence(step)}, rule(view.Join(" at ", step.Rule, view.Origin(step))))
			}
			p.dispute(f)
			if view.Standing(f) == "follow-up" && len(view.Steps(f, schemas.EffectExcuse)) == 0 {
				p.hang(under, span{plain, unblocked(f)})
			}
		}
	}
	p.notices(v)
	p.whatWouldChange(v)
	p.context(v)
	return p.out.Flush()
}

func (p *printer) whatWouldChange(v view.Report) {
	if v.Verdict == schemas.Merge {
		return
	}
	p.heading("What would change it")
	if len(v.Blockers) > 0 {
		p.hang(dash, span{plain, "Fix, decline or waive each blocker. For the ways that are open to one:"})
		p.line(under, span{cyan, "reviewctl explain REPORT " + v.Blockers[0].Label})
	}
	if v.Verdict == schemas.Incomplete || len(v.Gaps()) > 0 {
		p.hang(dash, span{plain, "Supply what the reasons above say is missing, failed or stale, and judge again. " +
			"The quorum is set by `quorum` in the base's .reviewctl/config.yaml."})
	}
}

// ExplainFinding writes who said what about a finding, what the code showed, and what each rule did.
func ExplainFinding(w io.Writer, r *schemas.Report, f view.Finding, color bool) error {
	p := newPrinter(w, color)
	p.hang(span{colorOf(f).bold(), f.Label + "  "}, span{bold, f.Title})
	p.line(span{plain, view.Join(" · ", string(f.Severity), view.Standing(f), "id "+f.ID, view.Age(f, r.Round))})
	p.dispute(f)
	p.section("Who said what", len(f.Sources))
	author := bodyAuthor(f)
	for i, source := range f.Sources {
		if i > 0 {
			p.line()
		}
		p.source(f, source, i == author)
	}
	if author < 0 && f.Body != "" {
		p.line()
		p.prose(margin, f.Body, math.MaxInt)
	}
	p.heading("What the code shows")
	if len(f.Locations) == 0 {
		p.line(span{plain, "  It cites no place, so there was nothing to check."})
	}
	p.places("  ", f.Locations)
	p.excerpt(f)
	p.fix(f, math.MaxInt)
	p.assessments(f)
	p.heading("What the rules did")
	for _, step := range f.Trail {
		p.hang(dash, span{plain, view.Sentence(step)})
		p.line(under, span{dim, view.Join(" at ", step.Rule, view.Origin(step))})
	}
	if f.Status == schemas.Open && !f.Blocking && len(view.Steps(f, schemas.EffectExcuse)) == 0 {
		p.hang(dash, span{plain, unblocked(f)})
	}
	if f.Blocking {
		p.unblocking(r, f)
	}
	return p.out.Flush()
}

// bodyAuthor is the index of the source under which the finding's own body is shown.
func bodyAuthor(f view.Finding) int {
	if i := slices.IndexFunc(f.Sources, func(s schemas.Source) bool { return s.Body == "" && s.Title == f.Title }); i >= 0 {
		return i
	}
	return slices.IndexFunc(f.Sources, func(s schemas.Source) bool { return s.Body == "" })
}

func unblocked(f view.Finding) string {
	return view.Cite("No rule blocks it", strings.Join(view.Facts(f.Facts), ", ")) + "."
}

func (p *printer) source(f view.Finding, s schemas.Source, hasBody bool) {
	p.hang(span{plain, "  "}, span{bold, view.Join(" ", s.Reviewer, s.ID) + ":"}, span{plain, s.Title})
	p.hang(under, span{dim, strings.Join(view.Statements(s), " · ")})
	if s.Joined != "" {
		p.hang(under, span{plain, "Joined: " + s.Joined})
	}
	if len(f.Sources) > 1 {
		p.places(margin, s.Locations)
	}
	if hasBody {
		s.Body = f.Body
	}
	p.prose(margin, s.Body, math.MaxInt)
}

func (p *printer) places(indent string, places []schemas.Place) {
	for _, at := range places {
		seen := fmt.Sprintf("%s (%s)", view.Grounding(at), at.Grounding)
		if at.Grounding != schemas.Unchecked && at.Grounding != schemas.FileMissing {
			seen += "; " + cmp.Or(scopes[at.Scope], "outside the change")
		}
		p.hang(span{plain, indent}, span{cyan, view.Place(at) + ":"}, span{plain, seen})
		if at.Grounding != schemas.Verified && at.Grounding != schemas.Moved {
			p.prose(indent+"  │ ", at.Quote, shownLines)
		}
	}
}

var scopes = map[schemas.Scope]string{
	schemas.ScopeAdded: "on an added line", schemas.ScopeHunk: "in a changed hunk", schemas.ScopeFile: "in a changed file",
}

func (p *printer) assessments(f view.Finding) {
	p.section("What other reviewers made of it", len(f.Assessments))
	for _, a := range f.Assessments {
		p.hang(span{plain, "  "}, span{bold, a.Reviewer + ":"}, span{plain, view.Assessment(a)})
		p.prose(margin, a.Reason, math.MaxInt)
		p.places(margin, a.Locations)
	}
}
