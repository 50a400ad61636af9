package match

import (
	"slices"
	"strconv"
	"strings"
)

// Merge partitions items into issues. Groups, and the members of each, are in the order of the items.
func Merge(items []Item) []Group {
	profiles, profileOf := distinctItems(items)
	pairs, vocabulary := shortlist(profiles, mayJoin)
	c := newClusters(profiles)
	for i := range items {
		c.credit(profileOf[i], &items[i])
	}
	for _, l := range findLinks(profiles, pairs) {
		c.join(int(l.a), int(l.b))
	}

	groups, groupOf := make([]Group, 0, len(profiles)), make([]int, len(profiles))
	for i, at := range profileOf {
		home, p := c.home(at), profiles[at]
		why := "it is identical to the finding of " + p.Reviewer
		switch {
		case groupOf[home] == 0:
			groups = append(groups, Group{})
			groupOf[home], why = len(groups), ""
		case p.index == i:
			why = explain(p, profiles[c.partner[at]], vocabulary)
		}
		g := &groups[groupOf[home]-1]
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
	type review struct {
		reviewer string
		pass     int
	}
	type content struct{ title, body, places string }
	reviews, seen := map[review]int{}, map[content]int{}
	store := make([]profile, 0, len(items))
	profileOf = make([]int, len(items))
	for i := range items {
		it := &items[i]
		spans := spansOf(it.Places)
		if !it.mechanical() {
			key := content{it.Title, it.Body, placesKey(it)}
			if at, ok := seen[key]; ok {
				profileOf[i] = at
				continue
			}
			seen[key] = len(profiles)
		}
		from := review{it.Reviewer, it.Pass}
		if reviews[from] == 0 {
			reviews[from] = len(reviews) + 1
		}
		store = append(store, profile{Item: it, index: i, list: reviews[from], spans: spans})
		profileOf[i], profiles = len(profiles), append(profiles, &store[len(store)-1])
	}
	return slices.Clip(profiles), profileOf
}

func placesKey(it *Item) string {
	var key []byte
	for _, p := range it.Places {
		key = append(append(key, p.Path...), 0)
		key = append(strconv.AppendInt(key, int64(p.Line), 10), '-')
		key = strconv.AppendInt(key, int64(max(p.Line, p.EndLine)), 10)
		key = append(append(append(append(key, p.Side...), 0), p.Quote...), 0)
	}
	return string(key)
}
