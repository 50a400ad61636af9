package bots

import (
	"cmp"
	"fmt"
	"html"
	"net/url"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	unrated   = "unrated"
	maxWord   = 100
	maxBody   = 8000
	maxPlaces = 20
)

// finding is what a bot wrote about one issue.
type finding struct {
	schemas.Finding
	// addressed says that the bot calls it fixed, and fix names the commit if the bot does.
	addressed bool
	fix       string
	// editorUnknown says that someone other than the bot may have edited it.
	editorUnknown bool
}

// open leaves out what the profile strips and hides.
func (b *bot) open(body string) page {
	p := newPage(body)
	p.text = withoutDetails(b.strip.remove(p.text), b.hide.matches)
	return p
}

// finding reads a part of a page. Known holds what the part's start has told, and level is its section's.
func (b *bot) finding(p page, part string, known groups, level string) finding {
	mark, addressed := b.addressed.first(part)
	f := finding{addressed: addressed, fix: mark.groups["commit"]}
	if f.Locations = locations(known); f.Locations == nil {
		f.Locations = b.placesIn(part)
	}
	part = htmlComment.ReplaceAllString(part, "")
	// A folded block may come before the title, and have bold text of its own.
	lead := withoutDetails(part, func(string) bool { return true })
	for _, pattern := range b.fields {
		for _, m := range find(pattern, lead, 1) {
			known.fill(m.groups)
			part, lead = strings.Replace(part, strings.TrimSpace(lead[m.start:m.end]), "", 1), lead[:m.start]+lead[m.end:]
		}
	}
	f.Title = cmp.Or(plain(known["title"]), firstSentence(lead), firstSentence(part), "A comment without prose")
	f.Body = text.Clip(p.restore(html.UnescapeString(tidy(part))), maxBody)
	f.Rule, f.Category = word(known["rule"]), word(known["category"])
	b.rate(&f.Finding, cmp.Or(known["level"], level))
	return f
}

func word(s string) string { return text.Clip(strings.ToLower(text.Line(s)), maxWord) }

// rate keeps the bot's own word. One that nobody knows is important, like no word at all.
func (b *bot) rate(f *schemas.Finding, level string) {
	level = cmp.Or(word(level), unrated)
	meaning := b.levels[level]
	common, _ := schemas.ParseSeverity(level)
	f.Severity, f.OriginalSeverity = cmp.Or(meaning.Severity, common, schemas.Important), cmp.Or(meaning.Name, level)
	f.Origin = meaning.Origin
}

// placesIn returns all that the first fitting pattern finds.
func (b *bot) placesIn(part string) (places []schemas.Location) {
	for _, pattern := range b.places {
		for _, m := range find(pattern, part, maxPlaces) {
			places = append(places, locations(m.groups)...)
		}
		if places != nil {
			break
		}
	}
	return places
}

// locations holds the place that the groups name, if they name one.
func locations(g groups) []schemas.Location {
	path := html.UnescapeString(g["path"])
	if decoded, err := url.PathUnescape(path); err == nil {
		path = decoded
	}
	if path = strings.TrimSuffix(path, "/"); path == "" {
		return nil
	}
	place := schemas.Location{Path: text.Clip(text.Line(path), 1000), Line: min(g.number("line"), schemas.MaxLine)}
	if end := min(g.number("end"), schemas.MaxLine); end > place.Line {
		place.EndLine = end
	}
	return []schemas.Location{place}
}

// marker is a match of one of the patterns that give a list its structure.
type marker struct {
	match
	kind int
}

// The kinds of marker. Where two start at one place, the earlier kind wins.
const (
	sectionMarker = iota
	endMarker
	fileMarker
	itemMarker
)

func (b *bot) markers(text string) []marker {
	var all, apart []marker
	for kind, alternatives := range []patterns{b.section, b.end, b.file, b.item} {
		for _, pattern := range alternatives {
			for _, m := range find(pattern, text, -1) {
				all = append(all, marker{m, kind})
			}
		}
	}
	slices.SortStableFunc(all, func(x, y marker) int { return cmp.Compare(x.start, y.start) })
	for _, m := range all {
		if len(apart) == 0 || m.start >= apart[len(apart)-1].end {
			apart = append(apart, m)
		}
	}
	return apart
}

// listed reads the findings in the body of a review or a comment, and the levels that it gives to threads, by their ids.
func (b *bot) listed(p page) (findings []finding, levels map[string]string) {
	levels = map[string]string{}
	markers := append(b.markers(p.text), marker{match{start: len(p.text)}, endMarker})
	var section, file groups
	announced, start := 0, len(p.text)
	for i, m := range markers {
		switch {
		case m.kind == sectionMarker:
			section, file = m.groups, nil
			announced, start = announced+min(m.groups.number("count"), schemas.MaxLine), min(start, m.start)
		case m.kind == endMarker:
			section = nil
		case m.kind == fileMarker:
			file = m.groups
		case section == nil:
		case m.groups["thread"] != "":
			levels[m.groups["thread"]] = m.groups["level"]
		default:
			m.groups.fill(file)
			findings = append(findings, b.finding(p, p.text[m.rest:markers[i+1].start], m.groups, section["level"]))
		}
	}
	if lost := announced - len(findings); lost > 0 {
		f := schemas.Finding{
			Title: fmt.Sprintf("%s lists %d more than its profile can read", b.name, lost),
			Body:  text.Clip(p.restore(tidy(htmlComment.ReplaceAllString(p.text[start:], ""))), maxBody),
		}
		b.rate(&f, "")
		findings = append(findings, finding{Finding: f})
	}
	return findings, levels
}
