package judge

import (
	"slices"

	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

// Anchored returns the ledger with the hashes of the code that its findings cite. A report that was published without
// a ledger has left none, and no edit could then fix its blockers. They are taken from the commit that was judged, if
// the repository has it. The ledger may be nil, and is not changed.
func (s *Session) Anchored(ledger *schemas.Ledger) *schemas.Ledger {
	if ledger == nil || s.treeAt == nil {
		return ledger
	}
	anchored := *ledger
	anchored.Rounds = slices.Clone(ledger.Rounds)
	known := map[string][]schemas.Anchor{}
	for i, round := range anchored.Rounds {
		entries := slices.Clone(round.Findings)
		for j, e := range entries {
			switch {
			case round.Tree == "" && e.Blocking && len(e.Anchors) > 0:
				entries[j].Anchors = s.withSubstance(round.Head, e)
			case len(e.Anchors) > 0 || len(e.Locations) == 0:
			case e.Carried && e.Status == schemas.Open: // its lines are still those of the round that raised it
				entries[j].Anchors = known[e.ID]
			case e.Blocking || e.Status == schemas.Fixed:
				entries[j].Anchors = s.anchorsAt(round.Head, e.Locations)
			}
			known[e.ID] = entries[j].Anchors
		}
		anchored.Rounds[i].Findings = entries
	}
	return &anchored
}

// withSubstance adds what the first release did not store, and without which a cosmetic edit would fix a blocker. To a
// linter or a rule, such an edit may be the whole fix.
func (s *Session) withSubstance(commit string, e schemas.Entry) []schemas.Anchor {
	if !slices.ContainsFunc(e.Sources, func(s schemas.Source) bool { return s.Kind != schemas.KindTool && s.Kind != schemas.KindPolicy }) {
		return e.Anchors
	}
	anchors := slices.Clone(e.Anchors)
	for i, whole := range s.anchorsAt(commit, e.Locations) {
		if i < len(anchors) && anchors[i].Substance == "" && anchors[i].Code == whole.Code && anchors[i].File == whole.File {
			anchors[i].Substance = whole.Substance
		}
	}
	return anchors
}

// anchorsAt is nil if the commit cannot be read, and the engine then takes the code to be unchanged.
func (s *Session) anchorsAt(commit string, places []schemas.Place) []schemas.Anchor {
	tree := s.treeAt(commit)
	if tree == nil {
		return nil
	}
	var cited []schemas.Location
	for _, place := range places {
		cited = append(cited, place.Location)
	}
	anchors, _ := engine.Anchors(tree, cited)
	return anchors
}
