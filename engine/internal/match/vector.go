package match

import (
	"math"
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/match/words"
)

// unit is the length of a normalised vector.
const unit = 1 << 14

// entry is the weight of one term in one finding.
type entry struct {
	term   words.Term
	weight int32
	role   role
}

// role is a set of the ways in which a finding uses a term.
type role uint8

const (
	asWord   role = 1 << iota // in a sentence
	asName                    // as an identifier
	inQuote                   // in the code that it quotes
	asDefect                  // it names a sort of defect
	asCommon                  // findings of every sort use it
)

// claims reports whether the term says what is wrong, rather than which code it is wrong in.
func (r role) claims() bool { return r&(asWord|inQuote|asCommon) == asWord }

// subject reports whether the term says what the finding is about, rather than what sort of finding it is.
func (r role) subject() bool { return r&(asDefect|asCommon) == 0 }

// vector is sorted by term.
type vector []entry

// overlap is what two vectors share.
type overlap struct {
	cosine   int
	terms    int
	specific int // those that are not common
	subjects int // those of them that name no sort of defect
	claims   int
	names    int
}

func (v vector) overlap(w vector) (o overlap) {
	var dot int64
	for i, j := 0, 0; i < len(v) && j < len(w); {
		a, b := &v[i], &w[j]
		if a.term < b.term {
			i++
			continue
		}
		j++
		if a.term > b.term {
			continue
		}
		i++
		dot += int64(a.weight) * int64(b.weight)
		o.terms++
		if a.role&asCommon == 0 {
			o.specific++
		}
		if (a.role | b.role).subject() {
			o.subjects++
		}
		if a.role.claims() || b.role.claims() {
			o.claims++
		}
		if (a.role|b.role)&asName != 0 {
			o.names++
		}
	}
	o.cosine = int(dot * 1000 / (unit * unit))
	return o
}

func (v vector) find(term words.Term) (entry, bool) {
	at, ok := slices.BinarySearchFunc(v, term, func(e entry, t words.Term) int { return int(e.term - t) })
	if !ok {
		return entry{}, false
	}
	return v[at], true
}

func (v vector) has(term words.Term) bool {
	_, ok := v.find(term)
	return ok
}

func (v vector) normalise() {
	var squares int64
	for _, e := range v {
		squares += int64(e.weight) * int64(e.weight)
	}
	length := max(root(squares), 1)
	for i := range v {
		v[i].weight = int32(int64(v[i].weight) * unit / length)
	}
}

// root is the square root, rounded down. Unlike a logarithm, IEEE 754 fixes its every bit.
func root(n int64) int64 { return int64(math.Sqrt(float64(n))) }
