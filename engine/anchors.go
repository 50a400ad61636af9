package engine

import (
	"github.com/reviewctl/reviewctl/engine/internal/ground"
	"github.com/reviewctl/reviewctl/schemas"
)

// Anchors returns, for each location in a tree, the hashes by which Evaluate finds its code in a later one. A tree does
// not hold the old side of a change, so nothing is known of the code there.
func Anchors(tree schemas.Tree, locations []schemas.Location) ([]schemas.Anchor, error) {
	code, err := ground.New(&schemas.Change{}, tree, "")
	if err != nil {
		return nil, err
	}
	places, err := code.Locate(locations)
	if err != nil {
		return nil, err
	}
	for i, location := range locations {
		if location.Side == schemas.SideOld {
			places[i] = schemas.Place{Location: schemas.Location{Path: places[i].Path, Line: location.Line, Side: location.Side}, Grounding: schemas.Ambiguous}
		}
	}
	return code.Anchors(places)
}
