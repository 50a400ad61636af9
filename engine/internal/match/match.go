// Package match decides which findings are one issue: within a round (Merge) and across rounds (Recall).
package match

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/reviewctl/reviewctl/schemas"
)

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

const joinAt, settleAt = 40, 50

type link struct{ a, b, score int }

// Merge partitions items into issues, ordered by their first members.
func Merge(items []Item) []Group {
	var links []link
	sets := make([]map[string]bool, len(items))
	for b := range items {
		sets[b] = words(items[b])
		for a := range b {
			if items[a].Pass == items[b].Pass && items[a].Reviewer == items[b].Reviewer {
				continue
			}
			if s := score(items[a], items[b], sets[a], sets[b]); s >= joinAt {
				links = append(links, link{a, b, s})
			}
		}
	}
	slices.SortStableFunc(links, func(x, y link) int { return cmp.Compare(y.score, x.score) })
	groups, home := make([]Group, len(items)), make([]int, len(items))
	for i := range items {
		groups[i], home[i] = Group{[]int{i}, []string{""}}, i
	}
	for _, l := range links {
		a, b := min(home[l.a], home[l.b]), max(home[l.a], home[l.b])
		if a == b || shareReviewer(items, groups[a], groups[b]) {
			continue
		}
		for _, m := range groups[b].Members {
			home[m] = a
			groups[a].Members = append(groups[a].Members, m)
			groups[a].Why = append(groups[a].Why, fmt.Sprintf("similar wording and place (%d%%)", min(l.score, 100)))
		}
		groups[b] = Group{}
	}
	return slices.DeleteFunc(groups, func(g Group) bool { return len(g.Members) == 0 })
}

// Recall returns, for each of now, its index in earlier or -1. No index is given twice.
func Recall(now, earlier []Issue) []int {
	found, taken := make([]int, len(now)), make([]bool, len(earlier))
	for i, issue := range now {
		found[i] = -1
		best := 0
		for j, old := range earlier {
			need := joinAt
			if old.Settled {
				need = settleAt
			}
			if s := issueScore(issue, old); !taken[j] && s >= need && s > best {
				found[i], best = j, s
			}
		}
		if found[i] >= 0 {
			taken[found[i]] = true
		}
	}
	return found
}

func issueScore(x, y Issue) (best int) {
	for _, a := range x.Items {
		for _, b := range y.Items {
			if (mechanical(a) || mechanical(b)) && a.Rule != b.Rule {
				continue
			}
			best = max(best, score(a, b, words(a), words(b)))
		}
	}
	return best
}

func mechanical(it Item) bool { return it.Kind == schemas.KindTool || it.Kind == schemas.KindPolicy }

func shareReviewer(items []Item, x, y Group) bool {
	for _, i := range x.Members {
		for _, j := range y.Members {
			if a, b := items[i], items[j]; a.Reviewer == b.Reviewer && (a.Pass == b.Pass || mechanical(a)) {
				return true
			}
		}
	}
	return false
}

func words(it Item) map[string]bool {
	set := map[string]bool{}
	for _, w := range strings.FieldsFunc(strings.ToLower(it.Title+" "+it.Body), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}) {
		set[w] = true
	}
	return set
}

func score(a, b Item, x, y map[string]bool) int {
	shared := 0
	for w := range x {
		if y[w] {
			shared++
		}
	}
	s := 200 * shared / max(len(x)+len(y), 1)
	if a.Title == b.Title {
		s = max(s, 60)
	}
	if len(a.Places) == 0 || len(b.Places) == 0 {
		return s
	}
	for _, p := range a.Places {
		for _, q := range b.Places {
			if path.Base(p.Path) == path.Base(q.Path) && p.Line <= max(q.Line, q.EndLine)+3 && q.Line <= max(p.Line, p.EndLine)+3 {
				return s + 10
			}
		}
	}
	return s / 3
}
