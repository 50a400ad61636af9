package match

import "slices"

const (
	averageAt  = 380 // the mean score that two clusters need
	bridgeAt   = 400 // the cosine that a bundle has with each of its issues
	bridgeOver = 200 // and as a percentage of theirs with each other
	fewPairs   = 3   // one objection is enough, but among more pairs with no places it takes half
	sample     = 8   // members that speak for a cluster
)

// voice is a review, or a tool with all its runs. Each has a say of its own on what is distinct.
type voice struct {
	reviewer string
	pass     int
	tool     bool
}

// statement is a finding that a voice made.
type statement struct {
	voice
	profile int
}

// clusters joins profiles into issues, and refuses a join that the rest of either issue speaks against.
type clusters struct {
	profiles []*profile
	parent   []int
	partner  []int         // whom each was first joined to
	members  [][]int       // a sample, for each home
	voices   [][]statement // the first of each voice, for each home
	refused  map[pair]bool
	known    map[pair]evidence
}

func newClusters(profiles []*profile) *clusters {
	n := len(profiles)
	c := &clusters{
		profiles: profiles, parent: make([]int, n), partner: make([]int, n), members: make([][]int, n),
		voices: make([][]statement, n), refused: map[pair]bool{}, known: map[pair]evidence{},
	}
	selves := make([]int, n)
	for i := range profiles {
		c.parent[i], c.partner[i], selves[i] = i, i, i
		c.members[i] = selves[i : i+1 : i+1]
	}
	return c
}

// credit records who stated a profile.
func (c *clusters) credit(profile int, it *Item) {
	v := voice{reviewer: it.Reviewer, pass: it.Pass}
	if it.mechanical() {
		v = voice{reviewer: it.Reviewer, tool: true}
	}
	c.addVoice(profile, statement{v, profile})
}

func (c *clusters) addVoice(home int, s statement) {
	if c.stated(home, s.voice) < 0 {
		c.voices[home] = append(c.voices[home], s)
	}
}

// stated returns the profile that a voice has in a cluster, or -1.
func (c *clusters) stated(home int, v voice) int {
	for _, s := range c.voices[home] {
		if s.voice == v {
			return s.profile
		}
	}
	return -1
}

func (c *clusters) home(i int) int {
	for c.parent[i] != i {
		c.parent[i] = c.parent[c.parent[i]]
		i = c.parent[i]
	}
	return i
}

func (c *clusters) join(a, b int) {
	homes := pairOf(c.home(a), c.home(b))
	x, y := int(homes.a), int(homes.b)
	if x == y || c.refused[homes] {
		return
	}
	if c.keptApart(x, y) || !c.agree(c.members[x], c.members[y]) {
		c.refused[homes] = true
		return
	}
	c.parent[y] = x
	c.members[x] = append(c.members[x], c.members[y]...)
	c.members[x] = c.members[x][:min(len(c.members[x]), sample)]
	for _, s := range c.voices[y] {
		c.addVoice(x, s)
	}
	if c.partner[a] == a {
		c.partner[a] = b
	}
	if c.partner[b] == b {
		c.partner[b] = a
	}
}

// keptApart reports whether one voice has a finding in each cluster, and meant them as two.
func (c *clusters) keptApart(x, y int) bool {
	for _, s := range c.voices[y] {
		other := c.stated(x, s.voice)
		if other < 0 {
			continue
		}
		if s.tool || !sameTitle(c.profiles[other], c.profiles[s.profile]) {
			return true
		}
		if e := c.evidence(other, s.profile); !e.repeats() {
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
	p := pairOf(a, b)
	e, ok := c.known[p]
	if !ok {
		e = compare(c.profiles[p.a], c.profiles[p.b])
		c.known[p] = e
	}
	return e
}
