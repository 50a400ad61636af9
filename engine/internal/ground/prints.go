package ground

import (
	"fmt"
	"sort"

	"github.com/reviewctl/reviewctl/schemas"
)

// prints are the hashes of a view's lines, blank ones left out. Any run of lines is hashed in constant time.
type prints struct {
	numbers []int
	sums    []uint64 // sums[i] is the polynomial hash of the first i lines
	powers  []uint64
	runs    map[int]map[uint64][]int // by length and hash, where short runs start
}

const (
	printBase = 0x9e3779b97f4a7c15
	// contextLines is how many lines on each side tell copies of the same code apart.
	contextLines = 3
	// Runs up to this length are indexed. Longer ones are few, and each length would take its own index.
	maxIndexedRun = 4
)

func (f *file) printsOf(side string) *prints { return f.side(side).printed(side == schemas.SideOld) }

// printed hashes a view. On the old side a line's hash says whether it is removed, so that restored code no
// longer matches.
func (v *view) printed(old bool) *prints {
	if v.prints != nil {
		return v.prints
	}
	p := &prints{sums: []uint64{0}, powers: []uint64{1}, runs: map[int]map[uint64][]int{}}
	for _, r := range v.rows {
		text := squash(r.text)
		if text == "" {
			continue
		}
		// A line such as "}" is removed in one diff and context in the next, as git pairs it with new code.
		if r.edited && old && weigh(text) > 0 {
			text += gap
		}
		count := len(p.numbers)
		p.numbers = append(p.numbers, r.number)
		p.sums = append(p.sums, p.sums[count]*printBase+lineHash(text))
		p.powers = append(p.powers, p.powers[count]*printBase)
	}
	v.prints = p
	return p
}

// hash covers the lines from one position up to another, as far as they exist.
func (p *prints) hash(from, to int) uint64 {
	from, to = min(max(from, 0), len(p.numbers)), min(max(to, 0), len(p.numbers))
	return p.sums[to] - p.sums[from]*p.powers[to-from]
}

func (p *prints) before(position int) uint32 {
	return uint32(p.hash(position-contextLines, position) >> 32)
}
func (p *prints) after(position int) uint32 {
	return uint32(p.hash(position, position+contextLines) >> 32)
}

// run returns the positions between which some lines are. Blank ones go with the code that follows them, or else
// with the last.
func (p *prints) run(l lines) (from, to int) {
	from = min(sort.SearchInts(p.numbers, l.first), len(p.numbers)-1)
	return from, max(sort.SearchInts(p.numbers, l.last+1), from+1)
}

// copies returns every position at which a run of lines starts.
func (p *prints) copies(length int, hash uint64) []int {
	if length > maxIndexedRun {
		var starts []int
		for i := 0; i+length <= len(p.numbers); i++ {
			if p.sums[i+length]-p.sums[i]*p.powers[length] == hash {
				starts = append(starts, i)
			}
		}
		return starts
	}
	if p.runs[length] == nil {
		index := make(map[uint64][]int, len(p.numbers))
		for i := 0; i+length <= len(p.numbers); i++ {
			index[p.hash(i, i+length)] = append(index[p.hash(i, i+length)], i)
		}
		p.runs[length] = index
	}
	return p.runs[length][hash]
}

// mark is an anchor's hashes, unpacked.
type mark struct {
	length        int // in lines that are not blank
	code          uint64
	before, after uint32
}

func (m mark) pack() (code, around string) {
	return fmt.Sprintf("%d:%016x", m.length, m.code), fmt.Sprintf("%08x:%08x", m.before, m.after)
}

func unpack(a schemas.Anchor) (m mark, ok bool) {
	_, err := fmt.Sscanf(a.Code+" "+a.Around, "%d:%x %x:%x", &m.length, &m.code, &m.before, &m.after)
	return m, err == nil && m.length > 0 && m.length <= schemas.MaxLine
}

// fit counts the sides, of two, on which the run at a position has the mark's context.
func (p *prints) fit(m mark, position int) int {
	fit := 0
	if p.before(position) == m.before {
		fit++
	}
	if p.after(position+m.length) == m.after {
		fit++
	}
	return fit
}

// fingerprint identifies a file's contents. Its first letter says how it was made, as only like ones compare.
func (f *file) fingerprint() string {
	switch v := f.side(schemas.SideNew); {
	case f.opaque != "":
		return "f" + f.opaque
	case f.is(schemas.FileDeleted):
		return "f-"
	case v.whole:
		return "f" + v.fingerprint()
	case len(f.hunks()) > 0:
		return "h" + v.fingerprint()
	}
	return ""
}

// fingerprint keeps white space, since in some languages a fix is no more than that.
func (v *view) fingerprint() string {
	if v.digest == "" {
		v.digest = digest(v.source())
	}
	return v.digest
}
