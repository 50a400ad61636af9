package match

import (
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/match/words"
)

// How much one use of a word counts, by where it stands.
const (
	countTitle  = 1200
	countDefect = 1000 // a sort of defect that the title names
	countProse  = 400
	countPatch  = 200
)

// profile is an item, prepared for comparing.
type profile struct {
	*Item
	index int // of the item in Merge, of its issue in Recall
	list  int // the findings of one list are distinct: a review in Merge, a side in Recall
	spans []span

	heading           []words.Word
	text, title, code vector
	named, mentioned  words.Defects // in the title, and anywhere
	hasNames, terse   bool
}

// reader counts the words of one item.
type reader struct {
	vocabulary *words.Vocabulary
	text, code tally
}

// read fills in the profiles' words, weighted by what tells these findings apart.
func read(profiles []*profile) *words.Vocabulary {
	vocabulary := words.NewVocabulary()
	for _, p := range profiles {
		reader{vocabulary, tally{}, tally{}}.read(p)
	}
	rarity := rarities(profiles, vocabulary.Len())
	for _, p := range profiles {
		for _, v := range []vector{p.text, p.title, p.code} {
			weigh(v, rarity, vocabulary)
		}
	}
	return vocabulary
}

func (r reader) read(p *profile) {
	for _, place := range p.Places[:min(len(p.Places), maxSpans)] {
		r.quote(place.Quote[:min(len(place.Quote), maxText/len(p.spans))])
	}
	p.heading = slices.Collect(r.vocabulary.Read(opening(p.Title)))
	stated := p.heading
	if p.mechanical() {
		stated = slices.AppendSeq(slices.Clone(stated), r.vocabulary.Read(p.Rule))
	}
	p.named = r.vocabulary.Named(stated)
	p.mentioned = p.named
	for _, word := range p.heading {
		r.text.add(word, countTitle)
	}
	for rest := p.named; rest != 0; rest &= rest - 1 {
		r.text.addTerm(r.vocabulary.Defect(rest&-rest), countDefect, asWord|asDefect)
	}
	p.title = r.text.vector()
	readSections(strings.TrimPrefix(p.Body, p.Title), func(in section, line string) { r.line(p, in, line) })
	p.text, p.code = r.text.vector(), r.code.vector()
	p.terse = len(p.text) == len(p.title)
	for _, v := range []vector{p.text, p.title} {
		for i := range v {
			if p.code.has(v[i].term) {
				v[i].role |= inQuote
			}
			p.hasNames = p.hasNames || v[i].role&asName != 0
		}
	}
}

func (r reader) line(p *profile, in section, line string) {
	if in == quoted {
		r.quote(line)
		return
	}
	for word := range r.vocabulary.Read(line) {
		switch {
		case word.Mark: // outside a title, mostly a line number
		case in == patch:
			word.Name = true
			r.text.add(word, countPatch)
		default:
			p.mentioned |= word.Defects
			r.text.add(word, countProse)
		}
	}
}

func (r reader) quote(code string) {
	for word := range r.vocabulary.Read(code) {
		if !word.Mark {
			r.code.add(word, countProse)
		}
	}
}
