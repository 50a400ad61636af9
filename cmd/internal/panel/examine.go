package panel

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/model"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/schemas"
)

// anyFinding stands in where an examination is planned before its findings are known.
var anyFinding = []schemas.ReportFinding{{}}

// examiner is a model that may be asked about findings.
type examiner struct {
	*model.Reviewer
	name string
	// failed says that its review failed.
	failed bool
}

// examine puts each blocker that rests on one model's word, and each earlier blocker whose code changed, to another
// model. The reviews are those of p.reviewers, in their order.
func (p *panel) examine(ctx context.Context, evidence judge.Evidence, reviews []schemas.Review) ([]schemas.Review, error) {
	examiners := p.candidates(reviews)
	alone := len(examiners) == 1 && p.examiners == nil && len(evidence.Reviews)+len(p.session.Bots) == 0
	if enabled := p.session.Config.CrossExamine; len(examiners) == 0 || alone || enabled != nil && !*enabled {
		return nil, nil
	}
	reused, err := p.storedExaminations(ctx, examiners)
	if err != nil {
		return nil, err
	}
	evidence.Reviews = slices.Concat(evidence.Reviews, reviews, reused)
	result, err := p.session.Evaluate(ctx, evidence)
	if err != nil {
		return nil, err
	}
	blockers := slices.DeleteFunc(slices.Clone(result.Report.Findings), func(f schemas.ReportFinding) bool { return !f.Blocking && f.WouldBlock == nil })
	open := slices.DeleteFunc(result.Report.Findings, func(f schemas.ReportFinding) bool { return model.Assessed(f, reused) })

	var jobs []job
	var unasked []schemas.Review
	for i, findings := range assign(open, result.Recheck, examiners) {
		if findings == nil {
			continue
		}
		j, err := p.plan(examiners[i].Reviewer, findings, blockers)
		if err != nil {
			return nil, err
		}
		if !examiners[i].failed {
			jobs = append(jobs, j)
			continue
		}
		failure := j.Failure("it was not asked about earlier blockers, because its review failed")
		if err := p.out.save(j.file, failure); err != nil {
			return nil, err
		}
		unasked = append(unasked, failure)
	}
	examinations, err := p.runAll(ctx, jobs)
	return slices.Concat(reused, examinations, unasked), err
}

// storedExaminations takes from the ledger what the examiners have said of this code, so that no question is paid
// for twice.
func (p *panel) storedExaminations(ctx context.Context, examiners []examiner) (all []schemas.Review, err error) {
	for _, e := range examiners {
		j, err := p.plan(e.Reviewer, anyFinding, nil)
		if err != nil {
			return nil, err
		}
		stored, err := j.Stored(ctx, p.ledger)
		if err != nil {
			return nil, err
		}
		for i, examination := range stored {
			p.report(Event{Reviewer: e.name, Text: "reused: " + describe(examination), Done: true})
			if err := p.out.save(fmt.Sprintf("%s.cross-examination.%d.json", fileName(e.name), i+1), examination); err != nil {
				return nil, err
			}
		}
		all = append(all, stored...)
	}
	return all, nil
}

// candidates are the models with the role of examiner or, if there are none, those that reviewed.
func (p *panel) candidates(reviews []schemas.Review) (all []examiner) {
	for _, dedicated := range p.examiners {
		all = append(all, examiner{Reviewer: dedicated, name: dedicated.Config().Name})
	}
	if all != nil {
		return all
	}
	for i, review := range reviews {
		config, failed := p.reviewers[i].Config(), review.Status == schemas.Failed
		// A command that failed has not shown whether it is a model or a linter.
		unproven := failed && config.Adapter == "command"
		if review.Reviewer.Kind == schemas.KindModel && review.Status != schemas.Skipped && !unproven {
			all = append(all, examiner{Reviewer: p.reviewers[i], name: config.Name, failed: failed})
		}
	}
	return all
}

// assign gives, for each examiner, the findings that it is to examine.
func assign(findings []schemas.ReportFinding, recheck []string, examiners []examiner) [][]schemas.ReportFinding {
	assigned := make([][]schemas.ReportFinding, len(examiners))
	for _, finding := range findings {
		earlier := slices.Contains(recheck, finding.ID)
		if !earlier && !isLoneBlocker(finding) {
			continue
		}
		serious := ratesSerious(finding)
		// Anybody can see whether an earlier blocker is fixed. It goes even to one that failed, so that it stands.
		able := func(e examiner) bool { return earlier || !e.failed && !serious[strings.ToLower(e.name)] }
		// One that did not raise it is best, then one that works, then the least busy.
		cost := func(i int) int {
			return len(assigned[i]) + len(findings)*(weight(examiners[i].failed)+2*weight(raised(finding, examiners[i].name)))
		}
		best := -1
		for i, e := range examiners {
			if able(e) && (best < 0 || cost(i) < cost(best)) {
				best = i
			}
		}
		if best >= 0 {
			assigned[best] = append(assigned[best], finding)
		}
	}
	return assigned
}

func weight(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func raised(finding schemas.ReportFinding, name string) bool {
	return slices.ContainsFunc(finding.Sources, func(s schemas.Source) bool { return strings.EqualFold(s.Reviewer, name) })
}

// isLoneBlocker reports whether a finding blocks on the word of one model.
func isLoneBlocker(finding schemas.ReportFinding) bool {
	serious := ratesSerious(finding)
	blocks := finding.Blocking || finding.WouldBlock != nil
	// A bot's thread outlasts its round, but an examination that lowered it does not.
	unexamined := len(finding.Assessments) == 0 && slices.ContainsFunc(finding.Sources, func(s schemas.Source) bool { return s.Posted != nil })
	return blocks && (!finding.Carried || unexamined) && len(serious) == 1 && !slices.ContainsFunc(finding.Sources, func(s schemas.Source) bool {
		return serious[strings.ToLower(s.Reviewer)] && s.Kind != "" && s.Kind != schemas.KindModel
	})
}

// ratesSerious returns, in lower case, who rates a finding above a suggestion. Where nobody does, a rule has made a
// blocker of it, and all who raised it count.
func ratesSerious(finding schemas.ReportFinding) map[string]bool {
	all, serious := map[string]bool{}, map[string]bool{}
	for _, source := range finding.Sources {
		if source.Stale || source.Withdrawn {
			continue
		}
		name := strings.ToLower(source.Reviewer)
		if all[name] = true; source.Severity != schemas.Suggestion {
			serious[name] = true
		}
	}
	if len(serious) == 0 {
		return all
	}
	return serious
}
