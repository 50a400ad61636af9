package ground

import (
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

const (
	excerptContext = 2
	excerptLines   = 20
	excerptWidth   = 240
	maxTextLines   = 200
	maxTextBytes   = 16 << 10
)

// viewOf returns the side of the file that a place cites lines of, or nil.
func (c *Code) viewOf(p schemas.Place) *view {
	f := c.files[p.Path]
	if f == nil || p.Line <= 0 || p.Grounding == schemas.Ambiguous || p.Grounding == schemas.FileMissing {
		return nil
	}
	if v := f.side(p.Side); len(v.within(citedLines(p.Location))) > 0 {
		return v
	}
	return nil
}

// Excerpt returns the code at and around a place that Locate or Follow gave, or nil if there is none to show.
func (c *Code) Excerpt(p schemas.Place) *schemas.Excerpt {
	v := c.viewOf(p)
	if v == nil {
		return nil
	}
	cited := v.within(citedLines(p.Location))[0].number
	first := cited
	for first > cited-excerptContext && v.shows(lines{first - 1, first}) {
		first--
	}
	excerpt := &schemas.Excerpt{Line: first}
	last := min(citedLines(p.Location).last+excerptContext, first+excerptLines-1)
	for i, r := range v.within(lines{first, last}) {
		if r.number != first+i {
			break
		}
		if short := clip(r.text, excerptWidth); short != r.text {
			r.text = short + "…"
		}
		excerpt.Lines = append(excerpt.Lines, r.text)
	}
	return excerpt
}

// Text returns the start of the cited lines with each run of white space as one space, or "".
func (c *Code) Text(p schemas.Place) string {
	v := c.viewOf(p)
	if v == nil {
		return ""
	}
	var words []string
	left := maxTextBytes
	for _, r := range v.within(lines{p.Line, min(citedLines(p.Location).last, p.Line+maxTextLines-1)}) {
		text := clip(strings.TrimSpace(r.text), left)
		words, left = append(words, strings.Fields(text)...), left-len(text)
	}
	return strings.Join(words, " ")
}

// clip cuts text to at most limit bytes, between characters.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "")
}
