package markdown

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/reviewctl/reviewctl/schemas"
)

// role is what a section is for. Where a title names several, the last of these counts.
type role int

const (
	other role = iota
	topic      // a subject, under which stand both faults and praise
	note
	risks
	findings
	coverage
	recap // repeats findings, as things to do
	summary
	verdict
	closed // holds what is no longer, or never was, a fault
)

// field is what a name says about the value after it, as in "Severity: high".
type field int

const (
	noField field = iota
	severityField
	kindField // may hold a severity
	placeField
	lineField
	titleField
	textField
	fixField
	statusField
	verdictField
	countField
	idField
	detailField
	commitField
	rosterField
)

// weight says how far a word for a severity can be trusted.
type weight int

const (
	hint   weight = iota + 1 // counts if nothing else rates the finding
	common                   // is as often an ordinary word, or part of a log
	advice                   // says what to do, and yields to a word of a scale
	scale
)

// term is the meaning of a word or a phrase.
type term struct {
	phrase   string
	role     role
	note     string
	field    field
	severity schemas.Severity
	weight   weight
	verdict  string
	fixed    bool
	open     bool
}

func (t term) isFiller() bool { return t == term{phrase: t.phrase} || among(t.phrase, "no|not") }

// vocabulary holds every word that the grammar knows, beside the scales of schemas.ParseSeverity. A phrase may
// stand in several rows. A row with no meaning lists words that may accompany the others.
var vocabulary = index([]struct {
	term
	phrases string
}{
	{term{severity: schemas.Critical, weight: advice}, "blocking|must|must fix|must address|must change|merge blocking|blocks merge|deal breaker|deal breakers|dealbreakers"},
	{term{severity: schemas.Important, weight: advice}, "required|crit|action required|needs fixing|needs fix|needs to be fixed|fix before merge|fix before merging|fix before release|fix before deploy|fix before deploying|fix now|urgent|significant|caution|sev 0|sev 1|sev0|sev1|severity 1"},
	{term{severity: schemas.Important, weight: hint}, "should|should fix|should address|potential issue|🔴|🟥|🚨|⛔|🛑|🚫|🟠|🟧|❗|‼"},
	{term{severity: schemas.Suggestion, weight: advice}, "non blocking|nonblocking|not blocking|non blocker|non blockers|not a blocker|non critical|not required|nice to have|nice to haves|" +
		"med|advisory|advisories|cosmetic|stylistic|style preference|polish|could fix|should consider|if minor|refactor suggestion"},
	{term{severity: schemas.Suggestion, weight: hint}, "consider|worth considering|to consider|could|improvement|improvements|enhancement|enhancements|opportunities|cleanup|cleanups|simplifications|technical debt|tech debt|follow up|follow ups|small|smaller|" +
		"question|thought|chore|quibble|imo|learning|fyi|🟡|🟨|🟢|🔵|🟣|⚪|💡|💭|ℹ|🧹"},
	{term{severity: schemas.Important, weight: common}, "error|errors"},
	{term{severity: schemas.Suggestion, weight: common}, "warning|warn|note|info"},

	{term{role: findings}, "findings|finding|issues|issue|problems|problem|bugs|bug|defects|defect|vulnerabilities|vulnerability|flaws|regressions|violations|comments|weaknesses|" +
		"what s wrong|what s broken|what is broken|weak points|shortcomings|mistakes|what is wrong|what needs work|what needs to change|what to fix|needs improvement|needs attention|missing requirements"},
	{term{role: risks}, "risks|concerns|concern|gaps|red flags|dangers|cons|pitfalls|hazards|threats"},
	{term{role: topic}, "security|correctness|performance|reliability|concurrency|error handling|logic|safety|robustness|edge cases|compatibility|maintainability|readability|" +
		"quality|style|architecture|design|accessibility|data integrity|validation|breaking changes"},
	{term{role: recap, severity: schemas.Suggestion, weight: hint}, "recommendations|recommended|suggested|next steps|future work"},
	{term{role: recap}, "action items|actions|action plan|plan|roadmap|priorities|priority list|quick wins|order|checklist|todo|to do|takeaways|recap|top|statistics|stats|metrics|counts|totals|tally|scorecard|breakdown|matrix|prompt"},
	{term{role: recap, severity: schemas.Important, weight: advice}, "required changes|changes required|required fixes|requested changes|required actions|conditions|conditions for approval"},
	{term{role: summary}, "summary|overview|tl dr|tldr|overall assessment|at a glance"},
	{term{role: verdict, field: verdictField}, "verdict|verdicts|conclusion|decision|overall|assessment|outcome|bottom line|ready to merge|ready for merge|ready for production|ready for release|ready to ship|merge readiness|safe to merge|mergeable|approval|approved|" +
		"overall correctness|final recommendation|overall recommendation|merge recommendation|review status|review result|gate|sign off|judgment|disposition"},
	{term{role: verdict}, "recommendation"},
	{term{role: coverage}, "coverage|coverage summary|files reviewed|reviewed files|files changed|changed files"},
	{term{role: closed}, "found and fixed|found and resolved|identified and fixed|resolved|fixed|addressed|closed|dismissed|withdrawn|rejected findings|rejected issues|rejected candidates|considered and rejected|issues considered|concerns considered|refuted|false positives|false positive|ruled out|non issues|non findings|not issues|fixes applied|fixes verified|" +
		"legend|severity guide|severity levels|severity definitions|severity scale|severity ratings|severity classification|severity criteria|severity key|risk classification|rating scale|approval criteria|rubric"},
	{term{role: note, note: "concern"}, "design observations|design concerns|observations|observation"},
	{term{role: note, note: "strength"}, "strengths|positives|positive|pros|praise|highlights|good|done well|works well|went well|well done|what i like|what i liked|kudos|achievements|improvements made|improvements in this pr"},
	{term{role: note, note: "testing"}, "testing assessment|testing|tests|test coverage|testing gaps|test gaps|coverage gaps|untested scenarios|test plan|test results|verification|verified|checks|checked"},
	{term{role: note, note: "documentation"}, "documentation assessment|documentation|docs"},
	{term{role: note, note: "commits"}, "commit structure|commits|commit messages"},
	{term{role: note, note: "limitation"}, "limitations|residual risk|residual risks|remaining risks|assumptions|caveats|out of scope|not reviewed|did not review|not verified|did not verify|not checked|did not check|risk assessment"},
	{term{role: note, note: "feedback"}, "unresolved feedback|feedback"},
	{term{role: note, note: "context"}, "context|notes|declined in prior rounds|questions|scope|background|methodology|method|walkthrough|what changed|references|what i read"},

	{term{field: severityField}, "severity|priority|sev|level|criticality|importance"},
	{term{field: kindField}, "type|kind|category|classification|label|tag|rating|risk|risk level|impact"},
	{term{field: placeField}, "file|files|location|locations|where|path|filename|filepath|file line|file lines|file s|affected files|relevant file"},
	{term{field: lineField}, "line|lines|line s|line number|line numbers|start line|line start|line range"},
	{term{field: titleField}, "title|issue|problem|finding|bug|concern|defect|vulnerability|summary|headline"},
	{term{field: textField}, "description|comment|message|body|detail|details|what|explanation|text|observation|content"},
	{term{field: fixField}, "fix|suggested fix|recommended fix|proposed fix|possible fix|minimal fix|how to fix|fix shape|recommendation|suggestion|remediation|solution|mitigation|action|required fix|required change|suggested change"},
	{term{field: statusField}, "status|state|result|resolution"},
	{term{field: countField}, "count|total|number"},
	{term{field: idField}, "id|no|ref"},
	{term{field: detailField}, "why|why it matters|why this matters|reason|reasoning|rationale|evidence|confidence|likelihood|effort|score|root cause|cause|scenario|exploit scenario|failure scenario|" +
		"example|code|current code|current|expected|actual|before|after|repro|reproduction|steps to reproduce|consequence|trigger|source|rule|cwe|owasp|end line|line end|notes|context"},
	{term{field: commitField}, "review sha|reviewed commit"},
	{term{field: rosterField}, "reviewers"},

	{term{verdict: schemas.Approve}, "approve|approved|approving|lgtm|pass|passed|passes|accept|accepted|ship it|ship|ready|ready to merge|ready for merge|ready for production|ready for release|ready to ship|production ready|looks good|looks great|good to merge|good to go|safe to merge|ok to merge|clean|patch is correct|compliant|spec compliant|mergeable"},
	{term{verdict: schemas.RequestChanges}, "request changes|requesting changes|requests changes|requested changes|changes requested|changes required|changes needed|changes recommended|rework|reject|rejected|" +
		"do not merge|don t merge|do not ship|not ready|not approved|not safe|not mergeable|not yet|cannot approve|merge with fixes|with fixes|after fixes|block|blocked|fail|failed|fails|no go|no ship|nack|nak|conditional pass|conditional approval|conditionally approved|hold|revise|" +
		"fix first|fix before merge|fix before merging|fix required|fixes required|fixes needed|revision required|revisions required|needs work|needs attention|needs changes|needs change|needs fixes|needs fix|needs revision|needs rework|" +
		"requires changes|requires fixes|needs improvement|patch is incorrect|incorrect|unsafe|non compliant|not compliant"},
	{term{fixed: true}, "fixed|resolved|addressed|closed|done|corrected|mitigated|fix verified|fix applied|remediated|patched|false positive|dismissed|refuted|not an issue|not a bug|no longer applies|obsolete"},
	{term{open: true}, "open|still|unresolved|unfixed|unaddressed|outstanding|partial|partially|partly|not|remains|remaining|regressed|reopened|incomplete"},

	{term{}, "and|or|of|the|to|for|in|by|with|a|s|this|my|all|any|other|new|found|identified|detected|items|areas|fixes|merge|merging|review|results|detailed|key|main|final|executive|potential|possible|" +
		"additional|general|specific|actionable|full|consolidated|inline|acknowledged|known|previous|previously|prior|earlier|now|already|fully|confirmed|badge|high level|low level|be|pr|things|stuff|points|i|auto|original|appendix|used|immediate|since|during"},
})

func index(rows []struct {
	term
	phrases string
}) map[string]term {
	terms := map[string]term{}
	for _, row := range rows {
		for phrase := range strings.SplitSeq(row.phrases, "|") {
			t := terms[phrase]
			terms[phrase] = term{
				phrase, max(t.role, row.role), cmp.Or(t.note, row.note), cmp.Or(t.field, row.field), cmp.Or(t.severity, row.severity),
				cmp.Or(t.weight, row.weight), cmp.Or(t.verdict, row.verdict), t.fixed || row.fixed, t.open || row.open,
			}
		}
	}
	return terms
}

func lookUp(phrase string) (term, bool) {
	t, known := vocabulary[phrase]
	if t.severity != "" || phrase == "notes" {
		return t, true
	}
	for _, singular := range []string{phrase, strings.TrimSuffix(phrase, "s")} {
		if severity, ok := schemas.ParseSeverity(singular); ok {
			t.phrase, t.severity, t.weight = singular, severity, scale
			return t, true
		}
	}
	return t, known
}

// name is a short text as the vocabulary sees it.
type name struct {
	terms   []term // an unknown word is a term with no phrase
	unknown int
	words   int
}

const longestPhrase = 4

func nameOf(text string) name {
	list := words(opening(text))
	n := name{words: len(list)}
	for len(list) > 0 {
		length := min(longestPhrase, len(list))
		t, known := lookUp(strings.Join(list[:length], " "))
		for !known && length > 1 {
			length--
			t, known = lookUp(strings.Join(list[:length], " "))
		}
		isWord := unicode.IsLetter([]rune(list[0])[0]) // and no number or sign
		if !isWord {
			n.words--
		} else if !known {
			n.unknown++
		}
		if known || isWord {
			n.terms = append(n.terms, t)
		}
		list = list[length:]
	}
	return n
}

var word = regexp.MustCompile(`[\pL\d]+|[\p{So}‼]`)

// words returns the lower-case words, numbers and signs of a text.
func words(text string) []string {
	return word.FindAllString(strings.ToLower(strings.ReplaceAll(text, "ℹ", "💡")), -1)
}

// pure reports whether there are words, and all are known.
func (n name) pure() bool { return n.words > 0 && n.unknown == 0 }

func (n name) has(test func(term) bool) bool { return slices.ContainsFunc(n.terms, test) }

func (n name) isOpen() bool { return n.has(func(t term) bool { return t.open }) }

// isStillOpen reports whether a mark such as "not fixed" or "unresolved" says that an item stands.
func (n name) isStillOpen() bool {
	return n.isOpen() && n.rating().severity == "" && n.has(func(t term) bool { return t.fixed || t.open && t.phrase != "not" })
}

// isFixed reports whether a mark such as "fixed in a1b2c3d" says that an item is dealt with.
func (n name) isFixed() bool {
	first := slices.IndexFunc(n.terms, func(t term) bool { return t.fixed })
	return first >= 0 && !n.isOpen() && !slices.ContainsFunc(n.terms[:first], func(t term) bool {
		return t.phrase == "" || among(t.phrase, "must|should|to|be|could|no")
	})
}

// rating is the severity that words state.
type rating struct {
	severity schemas.Severity
	lowest   schemas.Severity // differs from severity in a title such as "Critical and minor"
	word     string
	weight   weight
}

func (r rating) serious() bool { return serious(r.severity) }

// with joins two statements about one thing. The weightier counts, but "blocking" is never a mere suggestion.
func (r rating) with(next rating) rating {
	if next.weight > r.weight || next.weight == r.weight && next.severity.Rank() > r.severity.Rank() {
		r, next = next, r
	}
	switch {
	case next.weight == advice && next.serious() && !r.serious():
		return rating{schemas.Important, schemas.Important, next.word, scale}
	case next.weight == r.weight && next.lowest.Rank() < r.lowest.Rank():
		r.lowest = next.lowest
	}
	return r
}

func (n name) rating() rating {
	var r rating
	for _, t := range n.terms {
		if t.severity != "" {
			r = r.with(rating{t.severity, t.severity, t.phrase, t.weight})
		}
	}
	return r
}

// field returns what a name such as "Suggested fix" or "New issue" introduces.
func (n name) field() field {
	if !n.pure() || n.words > 4 {
		return noField
	}
	found := noField
	for _, t := range n.terms {
		switch {
		case t.field == noField && (t.severity != "" || t.open || t.role != other && t.role != topic):
			return noField
		case t.field != noField && (found == noField || t.field == verdictField || found == titleField || found == detailField) && found != verdictField:
			found = t.field
		}
	}
	return found
}

func among(word, list string) bool {
	for each := range strings.SplitSeq(list, "|") {
		if each == word {
			return true
		}
	}
	return false
}
