package match

// A pair's score is the cosine of its texts, plus these.
const (
	bonusClose    = 140 // within nearbyLines
	bonusFile     = 70
	bonusOne      = 60  // only one has a place
	bonusUnplaced = 210 // the reviewers give no places, so the lack of a common one says nothing
	codeShare     = 16  // percent of the cosine of the quoted code
	codeUnknown   = 300 // that cosine, when one quotes nothing
	defectPenalty = 30  // for each title that names a sort of defect which the other finding never mentions

	certain = 10000 // for one title at one place; above anything that the others add up to
)

// What a pair must share to be credible, whatever its score.
const (
	needNearby   = 3 // terms
	needFar      = 8
	needOther    = 12
	chance       = 950 // the cosine times the square root of the number of terms
	chanceBacked = 750 // the same, when both titles name one sort of defect or a tool marks the line
	mostlyShared = 600 // the cosine of a pair that shares two terms at most
	reworded     = 800 // a cosine that needs nothing more
)

// evidence is what speaks for and against two findings being one issue.
type evidence struct {
	overlap
	where     proximity
	offset    int
	sameTitle bool
	distinct  bool // something rules it out, however alike they read
	credible  bool // they share more than chance would give
	score     int
}

func compare(a, b *profile) evidence {
	e := evidence{overlap: a.text.overlap(b.text), sameTitle: sameTitle(a, b)}
	e.where, e.offset = locate(a.spans, b.spans)
	if e.sameTitle && (e.where == sameLines || e.where == sameFile && e.offset == 0) {
		e.credible, e.score = true, certain+e.cosine
		return e
	}
	if a.terse || a.mechanical() || b.terse || b.mechanical() {
		// A long body would drown what a one-line finding shares with the title.
		e.cosine = max(e.cosine, a.title.overlap(b.title).cosine)
	}
	e.distinct = differ(a, b, &e)
	e.credible = !e.distinct && e.enoughForDistance() && e.beyondChance(a, b)
	e.score = e.cosine + placeBonus(e.where) + sameCode(a, b)*codeShare/100
	for _, unshared := range [...]bool{a.namesOtherDefect(b), b.namesOtherDefect(a)} {
		if unshared {
			e.score -= defectPenalty
		}
	}
	return e
}

func placeBonus(where proximity) int {
	switch where {
	case sameLines, adjacent, nearby:
		return bonusClose
	case sameFile, farApart:
		return bonusFile
	case onePlaced:
		return bonusOne
	case unplaced:
		return bonusUnplaced
	}
	return 0
}

func sameCode(a, b *profile) int {
	if len(a.code) == 0 || len(b.code) == 0 {
		return codeUnknown
	}
	return a.code.overlap(b.code).cosine
}

// enoughForDistance asks for more shared terms the further apart the places are.
// A few words fit every bug of one sort.
func (e *evidence) enoughForDistance() bool {
	switch e.where {
	case nearby:
		return e.specific >= needNearby
	case farApart:
		return e.specific >= needFar
	case otherFile:
		return e.specific >= needOther
	}
	return true
}

// beyondChance guards short texts, in which one shared word makes a high cosine.
// The cosine that chance gives falls with the square root of the number of terms.
func (e *evidence) beyondChance(a, b *profile) bool {
	need := int64(chance)
	switch {
	case e.cosine >= reworded:
		return e.sameTitle || len(a.text) > 1 && len(b.text) > 1
	case e.claims == 0 && e.specific < needFar:
		return false
	case a.named&b.named != 0 || a.mechanical() || b.mechanical():
		need = chanceBacked
	case e.specific <= 2 && e.terms <= 3 && e.cosine < mostlyShared:
		return false // two words are often just the name of the thing, as in "HTTP request"
	}
	return int64(e.cosine*e.cosine)*root(int64(len(a.text)*len(b.text))<<8)>>4 >= need*need
}
