package markdown

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// proof is how plainly a text without a blocker says that it has none.
type proof int

const (
	unproven proof = iota
	nitsOnly       // it lists suggestions, and says no more
	graded         // it rates its findings on a scale, and none is serious
	cleared        // it says that it has no serious finding
	approved       // it approves of the change
	never          // more than any text gives
)

// trouble lists the signs that a passage outside the findings tells of a blocker, each with the proof that makes
// it harmless. An entry that shows a sign marked as a fault may be read as an unrated finding.
var trouble = []struct {
	excusedBy proof
	isFault   bool
	shows     func(passage) bool
}{
	{never, false, func(p passage) bool {
		return p.hasSeriousLabel() && !p.good && (p.rating.word != "important" || !p.led || p.grave || p.faulty)
	}},
	{never, false, func(p passage) bool { return p.underSeriousTitle() && (p.grave || p.in.title.children[0] == p.node) }},
	{never, false, func(p passage) bool { return p.hasSeriousField(severityField) && !p.isHeaderField() }},
	{never, true, func(p passage) bool {
		return p.grave && (p.within(risks) || p.entry && p.faulty && p.within(topic) || p.isTitled() && p.within(other, topic, findings))
	}},
	{never, false, passage.tellsOfMishap},

	{approved, false, passage.hasSeriousLabel},
	{approved, false, func(p passage) bool { return p.hasSeriousField(kindField) || p.hasSeriousField(severityField) }},
	{approved, false, passage.underSeriousTitle},
	{approved, false, func(p passage) bool { return p.isUnreadVerdict() && p.isCoinedVerdict() }},
	{approved, false, func(p passage) bool { return !p.within(coverage) && raises(graveFault(), p.plain) }},
	{approved, true, func(p passage) bool {
		return p.entry && (p.within(risks) || p.grave && p.within(topic) || p.object && p.within(other))
	}},
	{approved, true, func(p passage) bool { return p.isTitled() && p.within(other, topic) }},
	{approved, true, func(p passage) bool { return p.entry && p.stillOpen && !p.within(note, coverage) }},
	{approved, false, passage.failsSubject},
	{approved, true, func(p passage) bool {
		return !p.within(note, coverage) && !p.good && failedCheck().MatchString(p.plain)
	}},

	{cleared, true, func(p passage) bool { return p.grave && p.isOpenToFaults() }},
	{cleared, false, func(p passage) bool {
		return p.isOpenToFaults() && !p.quoted && p.in.rating.severity == "" && raises(singledOut(), p.plain) && !tolerated().MatchString(p.plain)
	}},
	{cleared, false, func(p passage) bool { return p.in.note == "testing" && p.tellsOfFailedRun() }},
	{cleared, true, func(p passage) bool { return p.within(risks) && !p.good && !p.isTitle }},
	{cleared, true, func(p passage) bool { return p.entry && p.faulty && (p.within(topic) || p.in.note == "concern") }},
	{cleared, true, func(p passage) bool { return p.faulty && p.within(other, topic, findings) && p.isMarked() }},
	{cleared, false, func(p passage) bool {
		return p.entry && p.within(other, recap) && p.in.title != nil && p.in.title.level != 1 && urgent().MatchString(plain(p.in.title.text))
	}},
	{cleared, false, func(p passage) bool {
		return p.in.title != nil && p.in.title.level != 1 && p.node != p.in.title && !p.good && !p.quoted &&
			p.in.rating.severity == "" && oneFault().MatchString(plain(p.in.title.text)) && !foundNone().MatchString(p.plain)
	}},
	{cleared, false, func(p passage) bool { return p.faulty && p.within(findings) && p.in.rating.severity == "" }},
	{cleared, false, func(p passage) bool { return p.faulty && p.within(topic, verdict) && raises(damage(), p.plain) }},
	{cleared, false, func(p passage) bool {
		return p.entry && p.within(other) && p.in.title != nil && p.in.title.level > 1 && p.faulty && p.bold
	}},

	{graded, false, func(p passage) bool { return lowScore().MatchString(p.plain) }},
	{graded, true, func(p passage) bool {
		return p.entry && p.within(other) && (p.faulty || len(p.locations) > 0 && p.depth <= 1)
	}},
	{graded, true, func(p passage) bool { return p.entry && p.within(other) && p.opensWithLine() }},
	{graded, false, func(p passage) bool { return p.entry && p.within(other, topic, findings) && p.isStatement() }},
	{graded, false, func(p passage) bool { return p.faulty && p.isOpenToFaults() && raises(damage(), p.plain) }},
	{graded, false, passage.isUnreadVerdict},
	{graded, false, func(p passage) bool { return p.given == nitsOnly && p.isUnexplainedProse() }},
}

// passage is a part with what its wording says.
type passage struct {
	part
	given   proof
	plain   string
	isTitle bool // of a section
	good    bool // it praises; then it is none of those below
	entry   bool // it is set off as a finding would be
	faulty  bool
	grave   bool
	isFault bool
}

func newPassage(p part, given proof) passage {
	s := passage{part: p, given: given, plain: plain(p.text), isTitle: p.node == p.in.title && (p.section.known() || p.level == 1)}
	if p.style >= folded && p.id != "" && len(p.children) > 0 {
		s.plain += " " + plain(p.children[0].text)
	}
	// Praise in one sentence does not excuse a grave fault in another.
	s.good = praises(s.plain) && !s.hasSentence(func(sentence string) bool { return p.marker == noMarker && p.kind == prose && raises(harm(), sentence) })
	if s.good || p.quoted || s.isTitle {
		return s
	}
	s.entry = (p.isItem() || p.style >= boldLead && p.style != title) && (p.field == noField || p.field == titleField)
	s.faulty, s.grave = fault().MatchString(s.plain) || complaint().MatchString(s.plain), raises(harm(), s.plain)
	return s
}

// hasSentence reports whether a sentence that is no praise passes a test.
func (p passage) hasSentence(test func(string) bool) bool {
	return slices.ContainsFunc(stop().Split(p.plain, -1), func(sentence string) bool {
		return test(sentence) && !praises(sentence) && !saysNone(sentence) && !foundNone().MatchString(sentence)
	})
}

// tellsOfMishap reports whether a passage says, in whatever tone, that the code as it stands does harm.
func (p passage) tellsOfMishap() bool {
	past := p.in.earlier || p.in.title != nil && p.in.title.level != 1 && background().MatchString(plain(p.in.title.text)) && p.given == approved
	told := p.kind == prose && p.isOpenToFaults() && p.in.rating.severity == "" && p.hasSentence(doesHarm) && !tolerated().MatchString(p.plain)
	return !past && !p.quoted && (told || raises(standing(), p.plain))
}

// isUnexplainedProse reports whether running text says something of the code, beyond what was changed. A summary
// describes the code anyway, so there it must sound like a complaint.
func (p passage) isUnexplainedProse() bool {
	running := p.kind == prose && p.marker == noMarker && !p.isTitle && !leadsIn(p.text) && p.in.rating.severity == ""
	if !running || !p.within(other, topic, findings, summary, verdict) {
		return false
	}
	return p.hasSentence(func(sentence string) bool {
		if narration().MatchString(sentence) || p.within(summary) || p.field != noField {
			return raises(damage(), sentence) || complaint().MatchString(sentence)
		}
		return strings.Count(sentence, " ") >= 5
	})
}

// tellsOfFailedRun leaves out a cross that only marks what is untested, and a failure that the change did not cause.
func (p passage) tellsOfFailedRun() bool {
	text := strings.NewReplacer("❌ fail", "| fail", "❌", "", "✗", "", "✘", "").Replace(p.plain)
	return failedCheck().MatchString(text) && !excuse().MatchString(text)
}

// isHeaderField reports whether a passage rates the task that the change is for: its priority above the review's
// first section, or the severity in the description of a bug.
func (p passage) isHeaderField() bool {
	if p.in.title == nil || p.in.title.level == 1 {
		return p.name == "priority"
	}
	return nameOf(p.in.title.text).has(func(t term) bool { return among(t.phrase, "description|background|context") })
}

func (p passage) within(roles ...role) bool { return !p.quoted && slices.Contains(roles, p.in.role) }

// isOpenToFaults leaves out the sections in which a fault's name is expected and says nothing about the change.
func (p passage) isOpenToFaults() bool {
	return !p.within(coverage) && !among(p.in.note, "strength|testing|limitation|feedback|documentation|commits")
}

func (p passage) hasSeriousLabel() bool {
	return p.field == noField && p.rating.serious() && p.rating.weight > common
}

func (p passage) hasSeriousField(kind field) bool {
	rates := func(f *node) bool {
		value := nameOf(firstClause(f.value))
		named := f.field == kind && !among(f.name, "impact|rating") || kind == kindField && f.name == "overall risk"
		return named && isLabel(value) && value.rating().serious() && value.rating().weight > common
	}
	return rates(p.node) || p.kind == row && slices.ContainsFunc(p.children, rates)
}

func (p passage) underSeriousTitle() bool {
	return p.within(findings) && p.in.rating.serious() && p.node != p.in.title && len(p.in.title.children) > 0 && p.field == noField &&
		!p.good && !foundNone().MatchString(p.plain) && verdictOf(p.text, false) == ""
}

// isTitled reports whether an entry is a title with a line of a file.
func (p passage) isTitled() bool {
	return p.entry && (p.bold || p.style == headed) && len(p.locations) > 0 && (p.rest == "" || strings.Contains(p.text, "\n"))
}

// opensWithLine reports whether the text under a heading starts by citing a line, and is no praise.
func (p passage) opensWithLine() bool {
	if p.style != headed || len(p.children) == 0 {
		return false
	}
	first := p.children[0]
	return first.kind == prose && first.marker == noMarker && len(first.locations) > 0 && startsWithLocation(first.text) && !praises(first.text)
}

func (p passage) isListTitle() bool {
	return p.style == headed && p.id == "" && len(p.locations) == 0 && p.startsWithList() && len(p.children[0].locations) > 0
}

// isMarked reports whether a passage has a place, an id, a warning sign or a word such as "bug" at its start.
func (p passage) isMarked() bool {
	return p.entry && (len(p.locations) > 0 || p.id != "" || strings.ContainsAny(p.text, "⚠🐛")) || p.faultWord || p.rating.serious()
}

// isStatement reports whether an entry says something of its own within a section, unlike the lines of a header.
func (p passage) isStatement() bool {
	titled := p.in.title != nil && p.in.title != p.node && p.in.title.level != 1
	return titled && p.isItem() && p.depth <= 1 && len(p.text) > 20 && p.in.rating.severity == "" && !strings.HasPrefix(p.text, "[x]")
}

// failsSubject reports whether a title such as "Security: ❌" fails the change in one respect.
func (p passage) failsSubject() bool {
	return p.style == headed && p.section.role == topic && (failedCheck().MatchString(p.plain) || strings.HasSuffix(p.plain, "needs work"))
}

func (p passage) isUnreadVerdict() bool {
	return !p.good && (p.opensVerdict() || p.field == verdictField && p.value != "") && answerOf(p.value) != schemas.Approve
}

// isCoinedVerdict reports whether a verdict is a few words that may mean anything, and not a sentence or a score.
func (p passage) isCoinedVerdict() bool {
	said := words(opening(cmp.Or(p.value, p.text)))
	named := p.name == "verdict" || p.name == "decision" || p.opensVerdict() && strings.Contains(p.in.title.name, "verdict")
	return named && len(said) <= 4 && !slices.ContainsFunc(said, func(w string) bool { return among(w, "approved|pass|comment|comments|minor|nits|suggestions|go") })
}

// isHarmless reports whether a part can tell of no blocker, whatever its words.
func (p part) isHarmless() bool {
	return p.kind == code || p.text == "" || p.in.role == closed || p.fixed && !p.stillOpen || p.section.exact && (p.section.role != topic || p.style != headed) || p.style == headed && len(p.children) == 1 && saysNone(p.children[0].text) ||
		(saysNone(p.text) || saysNone(p.title)) && !raises(graveFault(), plain(p.text)) || isTally(p.node)
}

// doubts returns the passages that may tell of a blocker which is not among the findings.
func (d *document) doubts(kept []*draft, given proof) []passage {
	kept = kept[:min(len(kept), maxCompared)]
	var list []passage
	var explained []*node // belongs to the last passage in doubt
	for _, p := range d.parts {
		if len(list) == maxCompared {
			break
		}
		if len(explained) > 0 && explained[0] == p.node {
			explained = explained[1:]
			continue
		}
		if p.isHarmless() {
			continue
		}
		if s := newPassage(p, given); s.showsTrouble() && !s.isAccountedFor(kept) {
			if list, explained = append(list, s), nil; p.style != headed || p.id != "" {
				explained = p.all()[1:]
			}
		}
	}
	return list
}

func (p *passage) showsTrouble() (shows bool) {
	for _, sign := range trouble {
		if sign.excusedBy > p.given && sign.shows(*p) {
			shows, p.isFault = true, p.isFault || sign.isFault
		}
	}
	return shows
}

func (p passage) isAccountedFor(kept []*draft) bool {
	if p.rating.with(p.statedRating()).serious() || raises(graveFault(), p.plain) {
		return false
	}
	word := cmp.Or(harm().FindString(p.plain), mishap().FindString(p.plain), illEffect().FindString(p.plain))
	return slices.ContainsFunc(kept, func(f *draft) bool { return f.accountsFor(p.node, p.locations) || word != "" && f.tellsOf(word, 1) })
}

// unratedFindings reads as findings the entries that are in doubt, where the text lists faults without rating them.
func (d *document) unratedFindings(kept []*draft, c *claims) []*draft {
	if slices.ContainsFunc(kept, (*draft).isRatedBlocker) {
		return nil
	}
	given := c.proof(kept)
	listsFaults := given <= nitsOnly && c.failure == nil
	var drafts []*draft
	for _, p := range d.doubts(kept, given) {
		listed := p.within(risks, topic) || listsFaults && (p.in.role < recap || c.objection != nil && p.in.role == recap)
		if f := (&draft{node: p.node, in: p.in}); listed && p.isFault && p.entry && !p.isListTitle() && p.field == noField && f.read(d.lines) == nil {
			drafts = append(drafts, f)
		}
	}
	if listsFaults && len(kept)+len(drafts) == 0 && (c.objection != nil || len(c.counts) > 0) {
		return d.citingParagraphs()
	}
	return drafts
}

// citingParagraphs reads as findings the paragraphs that cite a line, in a text that announces findings and lists none.
func (d *document) citingParagraphs() []*draft {
	var drafts []*draft
	for _, p := range d.parts {
		cites := p.kind == prose && p.field == noField && p.in.role == other && p.depth == 0 && !p.quoted && len(p.locations) > 0
		if f := (&draft{node: p.node, in: p.in}); cites && !praises(p.text) && f.read(d.lines) == nil {
			drafts = append(drafts, f)
		}
	}
	return drafts
}
