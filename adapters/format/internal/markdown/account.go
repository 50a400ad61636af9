package markdown

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

// Unaccounted returns the signs of trouble in a text that a review does not account for, as lost findings. It also
// returns the text's own verdict, and those of its findings that the review lacks.
func Unaccounted(text []byte, review schemas.Review) schemas.Review {
	if problem := checkLimits(text); problem != nil {
		problem.LostFinding = true
		return reading.Failed(*problem)
	}
	d := parse(text, scope{})
	c := d.claims()
	var known []*draft
	for _, f := range review.Findings[:min(len(review.Findings), maxCompared)] {
		known = append(known, &draft{node: &node{}, finding: f})
	}
	c.rated = true
	rest := schemas.Review{Verdict: c.verdict()}
	if review.Verdict == schemas.Approve || len(review.Findings) == 0 && c.objection == nil {
		c.cleared = true
	}
	for _, f := range d.readFindings(&rest, c) {
		summarised := f.in.repeats && countSerious(review.Findings) > 0
		if serious(f.finding.Severity) && !f.finding.Withdrawn && !summarised && !slices.ContainsFunc(known, func(k *draft) bool { return k.covers(f) && k.accountsFor(f.node, f.finding.Locations) }) {
			rest.Findings = append(rest.Findings, f.finding)
			reading.Fail(&rest, reading.Lostf(f.first, "the text has a finding that the review lacks, or rates lower: %s", reading.Quote(f.finding.Title)))
		}
	}
	reading.Fail(&rest, d.account(review, known, c)...)
	reading.Fail(&rest, c.unread(review)...)
	return rest
}

// CutOff returns the problem of a text that stops before its end.
func CutOff(text []byte, review schemas.Review) []schemas.Problem {
	if checkLimits(text) != nil {
		return nil
	}
	return parse(text, scope{}).cutOff(review)
}

// account returns the signs of trouble that no finding accounts for.
func (d *document) account(review schemas.Review, kept []*draft, c *claims) []schemas.Problem {
	var problems []schemas.Problem
	for _, n := range c.counts {
		if c.isUnmet(n, review.Findings) {
			problems = append(problems, reading.Lostf(n.at.first, "the text counts more findings than were read: %s", reading.Quote(n.at.text)))
		}
	}
	if c.objection != nil && len(review.Findings) == 0 {
		problems = append(problems, reading.Lostf(c.objection.first, "the verdict objects to the change, but the review lists no finding: %s", reading.Quote(c.objection.text)))
	}
	for _, b := range d.blocks {
		if b.kind == code && b.language == "" && hiddenFinding.MatchString(b.text) {
			problems = append(problems, reading.Lostf(b.first, "a finding stands inside this code block; check the fences and the indentation"))
		}
	}
	if countSerious(review.Findings) > 0 {
		return problems // the rest of the text may well speak of that blocker
	}
	given := c.proof(kept)
	if c.objection != nil && len(kept) > 0 {
		given = approved // no pass is at stake, since the policy holds the reviewer to its verdict
	}
	if given < cleared && len(kept) > 0 {
		problems = append(problems, d.contradictions(kept)...)
	}
	if d.foreign && c.objection == nil {
		problems = append(problems, d.untranslated(given)...)
	}
	for _, p := range d.doubts(kept, given) {
		problems = append(problems, reading.Lostf(p.first, "%s reads like a finding, but has no severity that can be read", reading.Quote(p.text)))
	}
	return problems
}

// contradictions returns what belies a list of mere suggestions: a failed run, or one that calls itself a blocker.
func (d *document) contradictions(kept []*draft) (problems []schemas.Problem) {
	for _, p := range d.parts {
		if (p.kind == code || p.in.role == other) && failedRun().MatchString(p.text) {
			problems = append(problems, reading.Lostf(p.first, "this output shows a failure, but no finding tells of one"))
		}
	}
	for _, f := range kept {
		if raises(ownBlocker(), plain(f.text+"\n"+f.finding.Body)) {
			problems = append(problems, reading.Lostf(f.first, "%s calls itself a blocker, but is rated as a suggestion", reading.Quote(f.text)))
		}
	}
	return problems
}

// isUnmet reports whether a count promises findings that are missing. It may include those that are fixed or withdrawn.
func (c *claims) isUnmet(n statedCount, findings []schemas.Finding) bool {
	blockers := len(slices.DeleteFunc(slices.Clone(findings), func(f schemas.Finding) bool { return !serious(f.Severity) }))
	switch {
	case c.settled && c.approval != nil:
		return false
	case !nameOf(n.word).rating().serious():
		return !c.settled && blockers == 0 && n.number > len(findings)
	case blockers == 0:
		return true
	}
	inSentence := nameOf(n.at.text).unknown > 3 // where "important" need not mean the severity
	return n.number > blockers && !c.settled && !inSentence
}

// isReview tells a review without findings from an outage's message, or from prose that no grammar reads.
func (d *document) isReview(c *claims, review schemas.Review) bool {
	titled := slices.ContainsFunc(d.parts, func(p part) bool {
		return p.section.exact && p.section.role == findings && !p.quoted && p.section.rating.weight != common
	})
	return titled || c.saysNone || c.settled || c.approval != nil || len(review.Problems) > 0 && c.failure == nil
}

// isOutage reports whether the text is an error's message, perhaps with advice that reads like a suggestion.
func (d *document) isOutage(review schemas.Review) bool {
	return len(d.parts) > 0 && d.parts[0].first <= 2 && outage().MatchString(opening(d.parts[0].text)) &&
		!slices.ContainsFunc(review.Problems, func(p schemas.Problem) bool { return p.Line > d.parts[0].last }) &&
		!slices.ContainsFunc(d.drafts, func(f *draft) bool {
			return f.in.role == findings || serious(f.finding.Severity) || len(f.finding.Locations) > 0
		})
}

// isChatter reports whether the findings are only the notes and warnings of a log, or of a model that has not begun.
func isChatter(kept []*draft, c *claims) bool {
	return len(kept) > 0 && c.approval == nil && c.objection == nil && !c.saysNone && !slices.ContainsFunc(kept, func(f *draft) bool {
		word := cmp.Or(f.finding.OriginalSeverity, string(f.finding.Severity))
		return f.in.role == findings || len(f.finding.Locations) > 0 || f.id != "" || !among(word, "suggestion|warning|warn|note|info|💡")
	})
}

// notClean says why a review without findings is not a clean one.
func (d *document) notClean(c *claims) []schemas.Problem {
	if c.approval != nil || c.settled {
		return nil
	}
	for _, p := range d.parts {
		if r := p.section.rating; p.section.exact && p.section.role == findings && r.serious() && len(p.children) == 0 && len(countsIn(plain(p.text))) == 0 && !strings.Contains(plain(p.text), "none") {
			return []schemas.Problem{reading.Problemf(p.first, `the heading %s has neither findings nor "None." under it`, reading.Quote(p.text))}
		}
	}
	if !c.partlyCleared {
		return []schemas.Problem{reading.Problemf(0, "the review lists no findings, but neither approves nor says that there are no important issues; it may be cut off")}
	}
	return nil
}

func (d *document) cutOff(review schemas.Review) []schemas.Problem {
	if d.lines == nil || len(d.blocks) == 0 {
		return nil
	}
	last := d.blocks[len(d.blocks)-1]
	var end part
	if len(d.parts) > 0 && d.parts[len(d.parts)-1].first == last.first {
		end = d.parts[len(d.parts)-1]
	}
	switch {
	case last.unclosed:
		return []schemas.Problem{reading.Lostf(last.first, "the review is cut off: this code fence is never closed")}
	case end.node != nil && end.style >= title && end.style != folded && end.value == "" && !strings.Contains(plain(end.text), ": ") && answerOf(end.text) == "" && !saysNone(end.text) && !strings.HasSuffix(end.text, "(0)") && len(countsIn(plain(end.text))) == 0 && (end.section.exact || countSerious(review.Findings) == 0 && leadsIn(end.text)):
		return []schemas.Problem{reading.Lostf(last.first, "the review is cut off: nothing follows the heading %s", reading.Quote(last.text))}
	case last.kind == prose && end.in.role != coverage && d.endsMidSentence(last, countSerious(review.Findings) == 0):
		return []schemas.Problem{reading.Lostf(last.last, "the review is cut off in mid-sentence")}
	}
	return nil
}

// endsMidSentence reports whether the last block stops at a word that ends no sentence. If a pass is at stake, it
// is enough that a paragraph lacks the full stop that its writer uses elsewhere.
func (d *document) endsMidSentence(last block, strict bool) bool {
	line := last.text[strings.LastIndexByte(last.text, '\n')+1:]
	text := plain(line[max(len(line)-maxHead, 0):])
	final, _ := utf8.DecodeLastRuneInString(line)
	sentences := stop().Split(text, -1)
	switch {
	case dangling().MatchString(text) && strings.Count(text, " ") > 2 && !unicode.IsUpper(final) && final != '*' && final != '`':
		return true
	case !strict || strings.Contains(line, "://"):
		return false
	case leadsIn(line) || strings.Count(maskCode(last.text), "**")%2 == 1 || strings.Count(last.text, "`")%2 == 1:
		return true
	}
	f, _, _ := parseField(line)
	unended := last.last == len(d.lines) && last.marker == noMarker && f == noField && strings.Count(text, " ") >= 6
	return unicode.IsLetter(final) && (unended || strings.Contains(text, ". ") && strings.Count(sentences[len(sentences)-1], " ") >= 3)
}
