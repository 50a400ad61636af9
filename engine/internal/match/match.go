// Package match decides which findings are one issue: within a round (Merge) and across rounds (Recall).
// docs/merging.md describes the method. Every score is a whole number of thousandths, so that it is the same
// on every machine.
package match

import "github.com/reviewctl/reviewctl/schemas"

// Item is one finding, as one reviewer stated it. Pass numbers the review document.
type Item struct {
	Reviewer          string
	Pass              int
	Kind              schemas.Kind
	Rule, Title, Body string
	Places            []schemas.Place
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

// mechanical reports whether a program wrote the item from a template: its place is exact and its words are few.
func (it *Item) mechanical() bool {
	return it.Kind == schemas.KindTool || it.Kind == schemas.KindPolicy
}
