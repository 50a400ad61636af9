package facts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/engine/internal/parallel"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// findingKey holds all that a stage can change, so the gate reuses each finding that calibration left alone.
type findingKey struct {
	id       string
	severity schemas.Severity
	status   schemas.Status
}

func keyOf(f *state.Finding) findingKey { return findingKey{f.ID, f.Severity, f.Status} }

// batchSize is how many findings are worth a goroutine.
const batchSize = 512

func (in *Input) findings(findings []*state.Finding) *ast.Term {
	fresh := slices.DeleteFunc(slices.Clone(findings), func(f *state.Finding) bool { return in.built[keyOf(f)] != nil })
	batches := slices.Collect(slices.Chunk(fresh, batchSize))
	converted := make([]*ast.Term, len(fresh))
	parallel.Each(len(batches), func(b int) {
		own := newInput(in.config)
		for i, f := range batches[b] {
			converted[b*batchSize+i] = own.finding(f)
		}
	})
	for i, f := range fresh {
		in.built[keyOf(f)] = converted[i]
	}
	return list(findings, func(f *state.Finding) *ast.Term { return in.built[keyOf(f)] })
}

func (in *Input) finding(f *state.Finding) *ast.Term {
	var first schemas.Place
	if len(f.Locations) > 0 {
		first = f.Locations[0]
	}
	assessments := make([]*ast.Term, len(f.Assessments))
	for i, assessment := range f.Assessments {
		assessments[i] = in.assessment(assessment, f.AssessedIn[i])
	}
	return in.object(append(in.stated(f.Facts),
		"id", text(f.ID),
		"title", text(f.Title),
		"body", text(f.Body),
		"severity", word(in.terms, f.Severity),
		"status", word(in.terms, f.Status),
		"reported_severity", word(in.terms, f.Reported),
		"path", in.word(first.Path),
		"line", count(first.Line),
		"grounding", word(in.terms, first.Grounding),
		"scope", word(in.terms, first.Scope),
		"locations", list(f.Locations, in.place),
		"sources", list(f.Sources, in.source),
		"assessments", ast.ArrayTerm(assessments...),
		"history", remember(in.histories, f.History, in.history),
		"decisions", list(f.Decisions, in.decision),
	))
}

func (in *Input) stated(f schemas.Facts) fields {
	return fields{
		"category", in.word(strings.ToLower(f.Category)),
		"origin", in.word(f.Origin),
		"impact", in.word(f.Impact),
		"trigger", in.word(f.Trigger),
		"recovery", in.word(f.Recovery),
		"rule", in.word(f.Rule),
		"withdrawn", flag(f.Withdrawn),
	}
}

func (in *Input) place(p schemas.Place) *ast.Term { return remember(in.places, p, in.newPlace) }

func (in *Input) newPlace(p schemas.Place) *ast.Term {
	return in.object(fields{
		"path", in.word(p.Path),
		"line", count(p.Line),
		"end_line", count(max(p.EndLine, p.Line)),
		"side", in.word(cmp.Or(p.Side, schemas.SideNew)),
		"quote", text(p.Quote),
		"grounding", word(in.terms, p.Grounding),
		"scope", word(in.terms, p.Scope),
	})
}

func (in *Input) source(s schemas.Source) *ast.Term {
	thread := cmp.Or(s.Thread, &schemas.ThreadClaim{})
	return in.object(append(in.stated(s.Facts),
		"reviewer", in.word(s.Reviewer),
		"kind", word(in.terms, cmp.Or(s.Kind, schemas.KindModel)),
		"trust", in.trust(s.Reviewer),
		"id", text(s.ID),
		"title", text(s.Title),
		"severity", word(in.terms, s.Severity),
		"original_severity", in.word(cmp.Or(s.OriginalSeverity, string(s.Severity))),
		"confidence", fraction(s.Confidence),
		"suppressed", in.word(s.Suppressed),
		"thread", in.word(thread.ID),
		"relation", in.word(thread.Relation),
		"stale", flag(s.Stale),
		"locations", list(s.Locations, in.place),
	))
}

func (in *Input) assessment(a schemas.Judgement, status schemas.ReviewStatus) *ast.Term {
	// Code that the change removes is no evidence: a deleted check would refute the finding that it is missing.
	standing := slices.DeleteFunc(slices.Clone(a.Locations), func(p schemas.Place) bool { return p.Side == schemas.SideOld })
	return in.object(fields{
		"reviewer", in.word(a.Reviewer),
		"trust", in.trust(a.Reviewer),
		"status", word(in.terms, status),
		"result", in.word(a.Result),
		"severity", word(in.terms, a.Severity),
		"reason", text(a.Reason),
		"grounded", flag(state.Quoted(standing)),
		"earlier", flag(a.Round != 0),
	})
}

func (in *Input) history(h state.History) *ast.Term {
	return in.object(fields{
		"raised", flag(h.Raised),
		"first_round", count(h.FirstRound),
		"times_raised", count(h.TimesRaised),
		"status", word(in.terms, h.Status),
		"blocked", flag(h.Blocked),
		"highest_severity", word(in.terms, h.Highest),
		"code_changed", flag(h.CodeChanged),
		"file_changed", flag(h.FileChanged),
		"seen_before", flag(h.SeenBefore),
	})
}

func (in *Input) decision(d state.Decision) *ast.Term {
	return in.object(fields{
		"status", word(in.terms, d.Status),
		"reason", text(d.Reason),
		"by", text(d.By),
		"permission", in.permission(d.Permission),
		"local", flag(d.Local),
		"round", count(d.Round),
		"severity", word(in.terms, d.Severity),
		"code_changed", flag(d.CodeChanged),
		"raised_since", flag(d.RaisedSince),
	})
}
