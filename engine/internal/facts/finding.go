package facts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/engine/internal/parallel"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

type finding struct {
	ID               string           `json:"id"`
	Title            string           `json:"title"`
	Body             string           `json:"body"`
	Severity         schemas.Severity `json:"severity"`
	Status           schemas.Status   `json:"status"`
	ReportedSeverity schemas.Severity `json:"reported_severity"`
	stated
	Path        string            `json:"path"`
	Line        int               `json:"line"`
	Grounding   schemas.Grounding `json:"grounding"`
	Scope       schemas.Scope     `json:"scope"`
	Locations   []place           `json:"locations"`
	Sources     []source          `json:"sources"`
	Assessments []assessment      `json:"assessments"`
	History     state.History     `json:"history"`
	Decisions   []decision        `json:"decisions"`
}

type stated struct {
	Category  string `json:"category"`
	Origin    string `json:"origin"`
	Impact    string `json:"impact"`
	Trigger   string `json:"trigger"`
	Recovery  string `json:"recovery"`
	Rule      string `json:"rule"`
	Withdrawn bool   `json:"withdrawn"`
	Secret    bool   `json:"secret"`
}

type place struct {
	Path      string            `json:"path"`
	Line      int               `json:"line"`
	EndLine   int               `json:"end_line"`
	Side      string            `json:"side"`
	Quote     string            `json:"quote"`
	Grounding schemas.Grounding `json:"grounding"`
	Scope     schemas.Scope     `json:"scope"`
}

type source struct {
	Reviewer         string           `json:"reviewer"`
	Kind             schemas.Kind     `json:"kind"`
	Trust            string           `json:"trust"`
	ID               string           `json:"id"`
	Title            string           `json:"title"`
	Severity         schemas.Severity `json:"severity"`
	OriginalSeverity string           `json:"original_severity"`
	stated
	Confidence float64 `json:"confidence"`
	Suppressed string  `json:"suppressed"`
	Thread     string  `json:"thread"`
	Relation   string  `json:"relation"`
	Stale      bool    `json:"stale"`
	Decisive   bool    `json:"decisive"`
	Bot        bool    `json:"bot"`
	Addressed  bool    `json:"addressed"`
	Locations  []place `json:"locations"`
}

type assessment struct {
	Reviewer string               `json:"reviewer"`
	Trust    string               `json:"trust"`
	Status   schemas.ReviewStatus `json:"status"`
	Result   string               `json:"result"`
	Severity schemas.Severity     `json:"severity"`
	Reason   string               `json:"reason"`
	Grounded bool                 `json:"grounded"`
	Earlier  bool                 `json:"earlier"`

	Likelihood float64 `json:"likelihood"`
	Impact     string  `json:"impact"`
	Trigger    string  `json:"trigger"`
	Recovery   string  `json:"recovery"`
	Origin     string  `json:"origin"`
	SameAs     string  `json:"same_as"`
}

type decision struct {
	Status      schemas.Status     `json:"status"`
	Reason      string             `json:"reason"`
	By          string             `json:"by"`
	Permission  schemas.Permission `json:"permission"`
	Local       bool               `json:"local"`
	Teams       []string           `json:"teams"`
	Resolved    bool               `json:"resolved"`
	Round       int                `json:"round"`
	Severity    schemas.Severity   `json:"severity"`
	CodeChanged bool               `json:"code_changed"`
	RaisedSince bool               `json:"raised_since"`
	BlockedBy   []state.RuleRef    `json:"blocked_by"`
}

// findingKey holds all that a stage can change, so the gate reuses each finding that calibration left alone.
type findingKey struct {
	finding  *state.Finding
	severity schemas.Severity
	status   schemas.Status
}

func keyOf(f *state.Finding) findingKey { return findingKey{f, f.Severity, f.Status} }

func (in *Input) findings(findings []*state.Finding) (*ast.Term, error) {
	terms := lists.Map(findings, func(f *state.Finding) *ast.Term { return in.built[keyOf(f)] })
	err := parallel.Each(len(findings), func(i int) error {
		if terms[i] == nil {
			terms[i] = toTerm(in.finding(findings[i]))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i, f := range findings {
		in.built[keyOf(f)] = terms[i]
	}
	return ast.ArrayTerm(terms...), nil
}

func (in *Input) finding(f *state.Finding) finding {
	first := state.First(f.Locations)
	assessments := make([]assessment, len(f.Assessments))
	for i, a := range f.Assessments {
		assessments[i] = in.assessment(a, f.AssessedIn[i])
	}
	return finding{
		ID: f.ID, Title: f.Title, Body: f.Body, Severity: f.Severity, Status: f.Status, ReportedSeverity: f.Reported,
		stated: newStated(f.Facts), Path: first.Path, Line: first.Line, Grounding: first.Grounding, Scope: first.Scope,
		Locations: lists.Map(f.Locations, newPlace), Sources: lists.Map(f.Sources, in.source), Assessments: assessments,
		History: f.History, Decisions: lists.Map(f.Decisions, in.decision),
	}
}

func newStated(f schemas.Facts) stated {
	f.Category = strings.ToLower(f.Category)
	return stated(f)
}

func newPlace(p schemas.Place) place {
	return place{
		Path: p.Path, Line: p.Line, EndLine: max(p.EndLine, p.Line), Side: cmp.Or(p.Side, schemas.SideNew),
		Quote: p.Quote, Grounding: p.Grounding, Scope: p.Scope,
	}
}

func (in *Input) source(s schemas.Source) source {
	thread := cmp.Or(s.Thread, &schemas.ThreadClaim{})
	return source{
		Reviewer: s.Reviewer, Kind: cmp.Or(s.Kind, schemas.KindModel), Trust: in.trust(s.Reviewer), ID: s.ID, Title: s.Title,
		Severity: s.Severity, OriginalSeverity: cmp.Or(s.OriginalSeverity, string(s.Severity)), stated: newStated(s.Facts),
		Confidence: *cmp.Or(s.Confidence, new(0.0)), Suppressed: s.Suppressed, Thread: thread.ID, Relation: thread.Relation,
		Stale: s.Stale, Decisive: s.Decisive, Bot: s.Posted != nil, Addressed: s.Posted != nil && s.Posted.Addressed,
		Locations: lists.Map(s.Locations, newPlace),
	}
}

func (in *Input) assessment(a schemas.Judgement, status schemas.ReviewStatus) assessment {
	// Code that the change removes is no evidence: a deleted check would refute the finding that it is missing.
	standing := slices.DeleteFunc(slices.Clone(a.Locations), func(p schemas.Place) bool { return p.Side == schemas.SideOld })
	return assessment{
		Reviewer: a.Reviewer, Trust: in.trust(a.Reviewer), Status: status, Result: a.Result, Severity: a.Severity, Reason: a.Reason,
		Grounded: state.Quoted(standing), Earlier: a.Round != 0,
		// A likelihood that was not stated must not fall below a threshold.
		Likelihood: *cmp.Or(a.Likelihood, new(1.0)),
		Impact:     a.Impact, Trigger: a.Trigger, Recovery: a.Recovery, Origin: a.Origin, SameAs: a.SameAs,
	}
}

func (in *Input) decision(d state.Decision) decision {
	return decision{
		Status: d.Status, Reason: d.Reason, By: d.By, Permission: permission(d.Permission), Local: d.Local, Resolved: d.Resolved, Round: d.Round,
		Severity: d.Severity, CodeChanged: d.CodeChanged, RaisedSince: d.RaisedSince, BlockedBy: d.BlockedBy,
		Teams: cmp.Or(in.pull, &schemas.Pull{}).Teams[d.By],
	}
}
