package match

import (
	"fmt"
	"strings"
)

// Merge partitions items into issues. Groups, and the members of each, are in the order of the items.
func Merge(items []Item) []Group {
	profiles, profileOf := distinctItems(items)
	pairs, vocabulary := shortlist(profiles, mayJoin)
	c := newClusters(profiles)
	for i := range items {
		c.stated[profileOf[i]][authorOf(&items[i])] = profileOf[i]
	}
	for _, l := range findLinks(profiles, pairs) {
		c.join(l.a, l.b)
	}

	groups, groupOf := make([]Group, 0, len(profiles)), make([]int, len(profiles))
	for i, at := range profileOf {
		root, p := c.root(at), profiles[at]
		why := "it is identical to the finding of " + p.Reviewer
		switch {
		case groupOf[root] == 0:
			groups = append(groups, Group{})
			groupOf[root], why = len(groups), ""
		case p.index == i:
			why = explain(p, profiles[c.partner[at]], vocabulary)
		}
		g := &groups[groupOf[root]-1]
		g.Members, g.Why = append(g.Members, i), append(g.Why, why)
	}
	return groups
}

func mayJoin(a, b *profile) bool {
	if a.mechanical() && b.mechanical() {
		return a.Reviewer != b.Reviewer
	}
	return a.list != b.list || strings.EqualFold(a.Title, b.Title)
}

// distinctItems gives identical findings one profile, so that a copy is not taken for a second opinion.
func distinctItems(items []Item) (profiles []*profile, profileOf []int) {
	type content struct{ title, body, places string }
	reviews, seen := map[author]int{}, map[content]int{}
	profileOf = make([]int, len(items))
	for i := range items {
		it := &items[i]
		if !it.mechanical() {
			key := content{it.Title, it.Body, placesKey(it)}
			if at, ok := seen[key]; ok {
				profileOf[i] = at
				continue
			}
			seen[key] = len(profiles)
		}
		from := author{reviewer: it.Reviewer, pass: it.Pass}
		if reviews[from] == 0 {
			reviews[from] = len(reviews) + 1
		}
		profileOf[i] = len(profiles)
		profiles = append(profiles, &profile{Item: it, index: i, list: reviews[from], spans: spansOf(it.Places)})
	}
	return profiles, profileOf
}

func placesKey(it *Item) (key string) {
	for _, p := range it.Places {
		key += fmt.Sprintf("%q %d %d %q %q", p.Path, p.Line, max(p.Line, p.EndLine), p.Side, p.Quote)
	}
	return key
}
