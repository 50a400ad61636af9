package markdown

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

const maxReviewers = 32

var (
	rosterEntry = regexp.MustCompile(`([^,()]+)(?:\(([^()]*)\))?`)
	effort      = regexp.MustCompile(`effort: *(\w+)`)
)

// cutAppendix reports whether the document is a consolidated report, and leaves out the appendix of one. Such a
// report lists its reviewers or has their reviews as an appendix.
func (d *document) cutAppendix() (consolidated bool) {
	for i, b := range d.blocks {
		if value := headerValue(b, rosterField); value != "" && !consolidated {
			d.readRoster(value)
			consolidated = true
		}
		if b.kind != heading || b.quoted {
			continue
		}
		list := words(opening(b.text))
		consolidated = consolidated || slices.Contains(list, "consolidated")
		if len(list) > 0 && list[0] == "appendix" && (consolidated || slices.Contains(list, "reviews")) {
			d.blocks = d.blocks[:i]
			return true
		}
	}
	return consolidated
}

// headerValue returns the value of a line or a row that is the wanted field, or "".
func headerValue(b block, wanted field) string {
	text := b.text
	if b.kind == row {
		text = strings.Join(cells(text), ": ")
	}
	if f, _, value := parseField(text); f == wanted && b.kind != code && !b.quoted {
		return value
	}
	return ""
}

func (d *document) readRoster(text string) {
	for _, m := range rosterEntry.FindAllStringSubmatch(text, maxReviewers) {
		reviewer := schemas.Reviewer{Name: reading.Name(strings.Trim(m[1], " *~`"))}
		if e := effort.FindStringSubmatch(m[2]); e != nil {
			reviewer.Effort = reading.Name(e[1])
		}
		d.roster = append(d.roster, reviewer)
	}
}

func splitNames(credit string) []string {
	var names []string
	for name := range strings.FieldsFuncSeq(parenthesis.ReplaceAllString(credit, ""), func(r rune) bool { return r == ',' || r == ';' || r == '+' }) {
		if name = reading.Name(name); name != "" && len(names) < maxReviewers {
			names = append(names, name)
		}
	}
	return names
}

// reviewer finds the one on the roster that a credit means: "Claude" is "Claude Opus" if there is no other. Beside
// a roster, an unknown word in lower case, such as "verified", is a remark and not a name.
func (d *document) reviewer(credit string) (schemas.Reviewer, bool) {
	var matches []schemas.Reviewer
	for _, r := range d.roster {
		if strings.EqualFold(r.Name, credit) {
			return r, true
		}
		if strings.HasPrefix(strings.ToLower(r.Name), strings.ToLower(credit)+" ") {
			matches = append(matches, r)
		}
	}
	if len(matches) == 1 {
		return matches[0], true
	}
	return schemas.Reviewer{Name: credit}, len(d.roster) == 0 || !unicode.IsLower(rune(credit[0]))
}

// byReviewer deals a report's findings out to their reviewers. The summary and the notes are the report's own,
// and go with the first review only.
func (d *document) byReviewer(whole schemas.Review, credits [][]string) []schemas.Review {
	byName := map[string]*schemas.Review{}
	for i, names := range credits {
		for _, reviewer := range d.credited(names, byName) {
			if byName[reviewer.Name] == nil {
				byName[reviewer.Name] = &schemas.Review{
					Reviewer: reviewer, Status: whole.Status, Head: whole.Head, Coverage: whole.Coverage, Problems: slices.Clone(whole.Problems),
				}
			}
			byName[reviewer.Name].Findings = append(byName[reviewer.Name].Findings, whole.Findings[i])
		}
	}
	if len(byName) == 0 {
		return []schemas.Review{whole}
	}
	var reviews []schemas.Review
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		reviews = append(reviews, *byName[name])
	}
	reviews[0].Summary, reviews[0].Notes = whole.Summary, whole.Notes
	if !slices.ContainsFunc(whole.Findings, func(f schemas.Finding) bool { return f.Severity != schemas.Suggestion }) {
		reviews[0].Verdict = whole.Verdict
	}
	return reviews
}

// credited returns each reviewer of a finding once, or the nameless one.
func (d *document) credited(names []string, known map[string]*schemas.Review) []schemas.Reviewer {
	var reviewers []schemas.Reviewer
	for _, name := range names {
		r, ok := d.reviewer(name)
		if ok && !slices.Contains(reviewers, r) && (known[r.Name] != nil || len(known)+len(reviewers) < maxReviewers) {
			reviewers = append(reviewers, r)
		}
	}
	if len(reviewers) == 0 {
		return []schemas.Reviewer{{}}
	}
	return reviewers
}
