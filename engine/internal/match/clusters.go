package match

import (
	"maps"
	"slices"
)

const (
	averageAt  = 380 // the mean score that two clusters need
	bridgeAt   = 400 // the cosine that a bundle has with each of its issues
	bridgeOver = 200 // and as a percentage of theirs with each other
	fewPairs   = 3   // one objection is enough, but among more pairs with no places it takes half
	sample     = 8   // members that speak for a cluster
)

// author is a review, or a tool with all its runs. What one author lists as two findings stays apart.
type author struct {
	reviewer string
	pass     int
	tool     bool
}

func authorOf(it *Item) author {
	if it.mechanical() {
		return author{reviewer: it.Reviewer, tool: true}
	}
	return author{reviewer: it.Reviewer, pass: it.Pass}
}

// clusters joins profiles into issues, and refuses a join that the rest of either issue speaks against.
type clusters struct {
	profiles []*profile
	parent   []int
	partner  []int            // whom each was first joined to
	members  [][]int          // a sample, for each root
	stated   []map[author]int // each author's first profile, for each root
	refused  map[pair]bool
}

func newClusters(profiles []*profile) *clusters {
	c := &clusters{profiles: profiles, refused: map[pair]bool{}}
	for i := range profiles {
		c.parent, c.partner = append(c.parent, i), append(c.partner, i)
		c.members, c.stated = append(c.members, []int{i}), append(c.stated, map[author]int{})
	}
	return c
}

// root returns the first profile of a profile's cluster.
func (c *clusters) root(i int) int {
	for c.parent[i] != i {
		c.parent[i] = c.parent[c.parent[i]]
		i = c.parent[i]
	}
	return i
}

func (c *clusters) join(a, b int) {
	roots := pairOf(c.root(a), c.root(b))
	x, y := roots.a, roots.b
	if x == y || c.refused[roots] {
		return
	}
	if c.keptApart(x, y) || !c.agree(c.members[x], c.members[y]) {
		c.refused[roots] = true
		return
	}
	c.parent[y] = x
	c.members[x] = append(c.members[x], c.members[y]...)
	c.members[x] = c.members[x][:min(len(c.members[x]), sample)]
	maps.Copy(c.stated[y], c.stated[x]) // The earlier cluster's profiles prevail.
	c.stated[x] = c.stated[y]
	if c.partner[a] == a {
		c.partner[a] = b
	}
	if c.partner[b] == b {
		c.partner[b] = a
	}
}

// keptApart reports whether one author has a finding in each cluster, and meant them as two.
func (c *clusters) keptApart(x, y int) bool {
	for by, profile := range c.stated[y] {
		if other, both := c.stated[x][by]; both && (by.tool || !c.evidence(other, profile).repeats()) {
			return true
		}
	}
	return false
}

// agree reports whether two clusters are alike as wholes, and not through one member alone.
func (c *clusters) agree(xs, ys []int) bool {
	if len(xs)+len(ys) == 2 {
		return true
	}
	total, against, pairs := 0, 0, len(xs)*len(ys)
	both := slices.Concat(xs, ys)
	for _, x := range xs {
		for _, y := range ys {
			e := c.evidence(x, y)
			total += min(e.score, 1000)
			if e.distinct || !e.credible && c.bridged(x, y, e.cosine, both) {
				if against++; e.where != unplaced || pairs <= fewPairs || 2*against >= pairs {
					return false
				}
			}
		}
	}
	return total >= averageAt*pairs
}

// bridged reports whether a member reads much more like each of x and y than they do like each other:
// the mark of a finding that bundles two issues.
func (c *clusters) bridged(x, y, cosine int, members []int) bool {
	need := max(bridgeAt, cosine*bridgeOver/100)
	return slices.ContainsFunc(members, func(z int) bool {
		return z != x && z != y && c.evidence(x, z).cosine >= need && c.evidence(y, z).cosine >= need
	})
}

func (c *clusters) evidence(a, b int) evidence {
	return compare(c.profiles[min(a, b)], c.profiles[max(a, b)])
}
