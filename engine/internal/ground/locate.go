package ground

import (
	"cmp"
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// maxCandidates bounds how many files are read to settle one path. Changed ones come first.
const maxCandidates = 32

// Peek resolves a location's path and computes its scope, without reading any file. A path that resolves is
// Unchecked.
func (c *Code) Peek(loc schemas.Location) schemas.Place {
	loc = ordered(loc)
	if c.change == nil {
		return unresolved(loc, schemas.Unchecked)
	}
	res := c.resolve(loc.Path)
	if res.opaque != "" {
		loc.Path = res.opaque
		return schemas.Place{Location: loc, Grounding: schemas.Unchecked, Scope: schemas.ScopeOutside}
	}
	if len(res.files) == 0 {
		return unresolved(loc, schemas.FileMissing)
	}
	return c.choose(loc, lists.Map(res.files, func(name string) schemas.Place {
		loc := loc
		loc.Path = name
		return c.file(name).place(loc, schemas.Unchecked)
	}))
}

// Locate checks locations against the code, and returns one place for each.
func (c *Code) Locate(locs []schemas.Location) ([]schemas.Place, error) {
	places := make([]schemas.Place, len(locs))
	open := map[int]*quote{}
	var wanted []string
	for i, loc := range locs {
		places[i] = c.Peek(loc)
		if c.change == nil || c.resolve(loc.Path).opaque != "" {
			continue
		}
		res, q := c.resolve(loc.Path), parseQuote(loc.Quote)
		if len(res.files) == 1 {
			if place, ok := c.file(res.files[0]).checkUnread(places[i].Location, q); ok {
				places[i] = place
				continue
			}
		}
		open[i] = q
		wanted = append(wanted, c.candidates(res.files)...)
		if q != nil && !q.trivial {
			wanted = append(wanted, res.namesakes...)
		}
		wanted = append(wanted, c.candidates(c.near(res))...)
	}
	if err := c.load(wanted); err != nil {
		return nil, err
	}
	for i, q := range open {
		places[i] = c.locate(ordered(locs[i]), q)
		if state.Missing(places[i]) {
			if place, ok := c.locateInChange(ordered(locs[i]), q); ok {
				places[i] = place
			}
		}
	}
	return places, nil
}

func (c *Code) candidates(names []string) []string {
	if len(names) <= maxCandidates {
		return names
	}
	names = slices.Clone(names)
	slices.SortStableFunc(names, func(a, b string) int { return lists.TrueFirst(c.changed(a), c.changed(b)) })
	return names[:maxCandidates]
}

func (c *Code) locate(loc schemas.Location, q *quote) schemas.Place {
	res := c.resolve(loc.Path)
	if len(res.files) == 0 {
		return c.locateByQuote(loc, q, res.namesakes)
	}
	places := c.checkEach(loc, q, res.files)
	if !slices.ContainsFunc(places, grounded) {
		near := c.checkEach(loc, q, c.near(res))
		if slices.ContainsFunc(near, grounded) || !slices.ContainsFunc(places, possible) && slices.ContainsFunc(near, possible) {
			places = near
		}
	}
	place := c.choose(loc, places)
	switch {
	case possible(place):
	case len(res.files) > maxCandidates || slices.ContainsFunc(places, possible):
		return ambiguous(loc, places)
	case c.partial && !c.changed(place.Path):
		place.Grounding = schemas.Unchecked
	}
	return place
}

// locateByQuote settles a path that does not exist, which takes its quote in a file of the same name.
func (c *Code) locateByQuote(loc schemas.Location, q *quote, namesakes []string) schemas.Place {
	if q != nil && !q.trivial {
		if places := c.checkEach(loc, q, namesakes); slices.ContainsFunc(places, grounded) {
			return c.choose(loc, places)
		}
	}
	if c.partial {
		return unresolved(loc, schemas.Unchecked)
	}
	return unresolved(loc, schemas.FileMissing)
}

func (c *Code) checkEach(loc schemas.Location, q *quote, names []string) []schemas.Place {
	var places []schemas.Place
	for _, name := range c.candidates(names) {
		loc.Path = name
		places = append(places, c.file(name).check(loc, q))
	}
	return places
}

// choose narrows down the places that a location may mean, by each kind of evidence in turn.
func (c *Code) choose(loc schemas.Location, places []schemas.Place) schemas.Place {
	if len(places) == 1 {
		return places[0]
	}
	for _, fits := range []func(schemas.Place) bool{
		grounded,
		func(p schemas.Place) bool { return p.Grounding == schemas.Verified && loc.Line > 0 },
		func(p schemas.Place) bool { return c.changed(p.Path) },
	} {
		if fitting := lists.Filter(places, fits); len(fitting) == 1 {
			return fitting[0]
		} else if len(fitting) > 1 {
			places = fitting
		}
	}
	return ambiguous(loc, places)
}

// ambiguous takes the closest scope of the candidates, so that a result is not left out for being unclear.
func ambiguous(loc schemas.Location, candidates []schemas.Place) schemas.Place {
	place := unresolved(loc, schemas.Ambiguous)
	for _, scope := range []schemas.Scope{schemas.ScopeFile, schemas.ScopeHunk, schemas.ScopeAdded} {
		if slices.ContainsFunc(candidates, func(p schemas.Place) bool { return p.Scope == scope }) {
			place.Scope = scope
		}
	}
	return place
}

func unresolved(loc schemas.Location, grounding schemas.Grounding) schemas.Place {
	loc.Path = tidy(loc.Path)
	return schemas.Place{Location: loc, Grounding: grounding, Scope: schemas.ScopeOutside}
}

func grounded(p schemas.Place) bool {
	return p.Grounding == schemas.Verified || p.Grounding == schemas.Moved
}

func possible(p schemas.Place) bool { return p.Grounding != schemas.LineMissing }

// ordered puts a location's first line first.
func ordered(loc schemas.Location) schemas.Location {
	loc.Line, loc.EndLine = min(max(loc.Line, 0), schemas.MaxLine), min(max(loc.EndLine, 0), schemas.MaxLine)
	loc.Line = cmp.Or(loc.Line, loc.EndLine)
	if loc.EndLine != 0 && loc.EndLine < loc.Line {
		loc.Line, loc.EndLine = loc.EndLine, loc.Line
	}
	return loc
}

func citedLines(loc schemas.Location) lines { return lines{loc.Line, max(loc.Line, loc.EndLine)} }
