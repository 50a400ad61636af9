package reading

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// MaxPath is the length of the longest path that the review schema allows.
const MaxPath = 4096

// The other bounds of the review schema.
const (
	maxName      = 300
	maxText      = 65536
	maxLocations = 50
)

// Name fits s to a field of one short line.
func Name(s string) string {
	return text.Clip(text.Squeeze(s), maxName)
}

// Text fits s to a field of free text.
func Text(s string) string {
	return text.Clip(strings.TrimSpace(s), maxText)
}

// Paragraphs joins the parts that are not empty.
func Paragraphs(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return strings.TrimSpace(part) == "" }), "\n\n")
}

// Fit brings a finding within the schema's bounds. What does not fit in the title continues in the body.
func Fit(f schemas.Finding) schemas.Finding {
	title, rest := splitTitle(f.Title)
	f.Title, f.Body = title, Paragraphs(rest, f.Body)
	f.ID, f.Rule, f.Category, f.OriginalSeverity = Name(f.ID), Name(f.Rule), Name(f.Category), Name(f.OriginalSeverity)
	f.Suppressed = Text(f.Suppressed)
	if len(f.URL) > MaxPath {
		f.URL = ""
	}
	f.Locations = fitLocations(f.Locations)
	if len(f.Locations) > maxLocations {
		f.Body = Paragraphs(f.Body, alsoAt(f.Locations[maxLocations:]))
		f.Locations = f.Locations[:maxLocations]
	}
	f.Body = Text(f.Body)
	f.Fix = fitFix(f.Fix)
	return f
}

func splitTitle(s string) (title, rest string) {
	title, rest, _ = strings.Cut(strings.TrimSpace(s), "\n")
	if title = strings.TrimSpace(title); utf8.RuneCountInString(title) <= maxName {
		return Name(title), rest
	}
	cut := len(text.Clip(title, maxName)) - len("…")
	if space := strings.LastIndexByte(title[:cut], ' '); space > cut/2 {
		cut = space
	}
	return Name(title[:cut] + "…"), Paragraphs("…"+strings.TrimSpace(title[cut:]), rest)
}

func fitLocations(locations []schemas.Location) []schemas.Location {
	kept := locations[:0]
	for _, l := range locations {
		if strings.TrimSpace(l.Path) == "" {
			continue
		}
		l.Path = text.Clip(l.Path, MaxPath)
		l.Line, l.EndLine = min(max(l.Line, 0), schemas.MaxLine), min(l.EndLine, schemas.MaxLine)
		if l.Line == 0 || l.EndLine <= l.Line {
			l.EndLine = 0
		}
		if len(l.Quote) > maxText {
			l.Quote = ""
		}
		kept = append(kept, l)
	}
	if len(kept) == 0 {
		return nil
	}
	return kept
}

func alsoAt(locations []schemas.Location) string {
	var b strings.Builder
	b.WriteString("Also at:")
	for _, l := range locations {
		if b.Len() > maxText {
			break
		}
		b.WriteString("\n" + Item(l, ""))
	}
	return b.String()
}

// Item lists a place in a finding's body, with a remark or none.
func Item(l schemas.Location, remark string) string {
	item := "- " + l.Path
	if l.Line > 0 {
		item += ":" + strconv.Itoa(l.Line)
	}
	return strings.TrimSpace(item + " " + remark)
}

// fitFix leaves out code that is too long, because a part of a patch would do harm.
func fitFix(fix *schemas.Fix) *schemas.Fix {
	if fix == nil {
		return nil
	}
	fitted := schemas.Fix{Text: Text(fix.Text)}
	if len(fix.Diff) <= maxText {
		fitted.Diff = fix.Diff
	}
	if len(fix.Replacement) <= maxText {
		fitted.Replacement = fix.Replacement
	}
	if fitted == (schemas.Fix{}) {
		return nil
	}
	return &fitted
}
