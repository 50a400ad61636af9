// Package match decides which findings are one issue: within a round (Merge) and across rounds (Recall).
// docs/reference/merging.md describes the method. Every score is a whole number of thousandths, so that it is the same
// on every machine.
package match

import (
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// Item is one finding, as one reviewer stated it. Pass numbers the review document.
type Item struct {
	Reviewer          string
	Pass              int
	Kind              schemas.Kind
	Rule, Title, Body string
	Places            []schemas.Place
	Severity          schemas.Severity
	Harmful           bool // its impact is security or data loss
}

// Group is one issue. Why[i] says in words why Members[i] was joined, and is empty for the first.
type Group struct {
	Members []int
	Why     []string
}

// Issue is a merged finding. Settled means that it was declined or deferred, so a wrong match silences a bug.
type Issue struct {
	Items   []Item
	Settled bool
}

// Exceeds reports whether an item is worse than anything that was said of the issue.
func (it *Item) Exceeds(issue Issue) bool {
	higher, firstHarm := true, it.Harmful
	for i := range issue.Items {
		higher = higher && it.Severity.Rank() > issue.Items[i].Severity.Rank()
		firstHarm = firstHarm && !issue.Items[i].Harmful
	}
	return higher || firstHarm
}

// Exceeds reports whether any of an issue's items exceeds another issue.
func (issue Issue) Exceeds(other Issue) bool {
	return slices.ContainsFunc(issue.Items, func(it Item) bool { return it.Exceeds(other) })
}

// mechanical reports whether a program wrote the item from a template: its place is exact and its words are few.
func (it *Item) mechanical() bool { return state.Mechanical(it.Kind) }
