package merge

import (
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/ground"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// Past is what places a finding in time.
type Past struct {
	// Today is the date of the run.
	Today string
	// Head is the commit that is judged, or "".
	Head string
	// Anchors returns those that the ledger holds for a source's fingerprint.
	Anchors func(fingerprint string) []schemas.Anchor
}

// followPosted moves the findings that hosted bots made on earlier commits to where their code is now, and notes the
// code of those on this one.
func followPosted(claims []*claim, code *ground.Code, past Past) (err error) {
	for _, c := range claims {
		if c.Posted == nil {
			continue
		}
		posted := *c.Posted
		c.Posted = &posted
		posted.Earlier, posted.CodeChanged = past.Head != "" && !strings.HasPrefix(past.Head, strings.ToLower(posted.Head)), false
		c.given = c.given && !state.LeftBehind(c.Source)
		if !posted.Earlier {
			posted.Anchors, err = code.Anchors(c.Locations)
		} else {
			// The ledger's were made with that commit's diff at hand, and outlive a force-push.
			if kept := past.Anchors(c.Fingerprint); len(kept) == len(c.Locations) {
				posted.Anchors = kept
			}
			err = c.follow(code)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *claim) follow(code *ground.Code) error {
	if len(c.Posted.Anchors) != len(c.Locations) {
		// Today's code says nothing of lines in a commit that cannot be read.
		c.Posted.Anchors = nil
		for i := range c.Locations {
			c.Locations[i].Grounding = schemas.Unchecked
		}
		return nil
	}
	traces, err := code.Follow(c.Posted.Anchors)
	for i, trace := range traces {
		c.Locations[i] = trace.Place
	}
	c.Posted.CodeChanged = slices.ContainsFunc(traces, func(trace ground.Trace) bool { return trace.CodeChanged && !trace.Cosmetic })
	return err
}
