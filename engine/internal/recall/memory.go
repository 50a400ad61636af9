// Package recall gives findings their ids and their history, from the ledger and into the next one.
package recall

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/ground"
	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/schemas"
)

// Memory is a ledger, opened for one run.
type Memory struct {
	// Round is the number of the round being judged.
	Round int

	ledger     *schemas.Ledger
	code       *ground.Code
	head, tree string
	target     Target
	// earlier holds the rounds before this head. current is what an earlier run on this head left, if any.
	earlier []schemas.Round
	current *schemas.Round
	// inherited is the last round, if it judged this very change under another branch's policy.
	inherited *schemas.Round
	timelines []*timeline
	byID      map[string]*timeline
	firstSeen map[string]schemas.FirstSeen
}

// timeline is one finding's entries, oldest first.
type timeline struct {
	id      string
	entries []*entry
	// before is its latest entry before this head. now is its entry from an earlier run on this head.
	before, now *entry
	decisions   []decision
	taken       bool
}

type entry struct {
	*schemas.Entry
	round int
	// traces say where its code is today, once it has been followed.
	traces []ground.Trace
}

// Open places a run among the ledger's rounds. ledger may be nil, and round 0 lets the change decide.
func Open(ledger *schemas.Ledger, round int, change *schemas.Change, target Target, code *ground.Code) (*Memory, error) {
	m := &Memory{ledger: cmp.Or(ledger, schemas.NewLedger()), code: code, target: target, byID: map[string]*timeline{}}
	if ledger != nil && change != nil {
		if m.head, m.tree = change.Head, change.TreeID; m.head == "" {
			m.head = "patch:" + code.Digest()
		}
	}
	m.earlier, m.Round = m.ledger.Rounds, max(round, 1)
	if count := len(m.earlier); count > 0 {
		last := &m.earlier[count-1]
		// A new commit with the same files is the same change. Against another base, one head is another change,
		// which the stored reviews never saw.
		same := (last.Head == m.head || m.tree != "" && last.Tree == m.tree) && (last.Change == "" || last.Change == code.Digest())
		if same && m.foreign(last) {
			same, m.inherited = false, last
		}
		switch {
		case round != 0 && round < last.Number:
			return nil, fmt.Errorf("the ledger is already at round %d, so round %d cannot be judged; leave out --round", last.Number, round)
		case round == 0 && !same:
			m.Round = last.Number + 1
		case round == 0:
			m.Round = last.Number
		}
		if m.Round == last.Number && same {
			m.earlier, m.current = m.earlier[:count-1], last
		}
	}
	m.index()
	return m, nil
}

func (m *Memory) index() {
	blockedHere := map[string]bool{}
	for r := range m.ledger.Rounds {
		round := &m.ledger.Rounds[r]
		for i := range round.Findings {
			e := &entry{Entry: &round.Findings[i], round: round.Number}
			switch {
			case len(e.Sources) == 0:
				continue
			case !m.foreign(round):
				blockedHere[e.ID] = e.blocked()
			// Another branch's policy, which the author may have written, cannot clear what this one's blocked.
			case blockedHere[e.ID] && e.Carried:
				continue
			case blockedHere[e.ID]:
				e.Entry = new(*e.Entry)
				e.Status, e.Blocking = schemas.Open, true
			}
			t := m.timeline(e.ID)
			t.entries = append(t.entries, e)
			switch {
			case round != m.current:
				t.before = e
			case !e.Carried || t.before == nil:
				t.now = e
			}
		}
	}
}

func (m *Memory) timeline(id string) *timeline {
	if m.byID[id] == nil {
		m.byID[id] = &timeline{id: id}
		m.timelines = append(m.timelines, m.byID[id])
	}
	return m.byID[id]
}

// Copy returns the memory as it was opened, for a recall that leaves this one as it is.
func (m *Memory) Copy() *Memory {
	copied := *m
	copied.timelines, copied.byID = nil, map[string]*timeline{}
	copied.index()
	return &copied
}

// Held returns the fingerprints of the sources that an id had in an earlier run of this round.
func (m *Memory) Held(id string) []string {
	if t := m.byID[id]; t != nil && t.now != nil {
		return lists.Map(t.now.Sources, func(s schemas.Source) string { return s.Fingerprint })
	}
	return nil
}

// Stored returns the reviews that earlier runs of this round gave. They hold for each of its heads.
func (m *Memory) Stored() []schemas.Review {
	round := cmp.Or(m.current, m.inherited)
	if round == nil {
		return nil
	}
	reviews := slices.Clone(round.Reviews)
	for i := range reviews {
		if round.Head != m.head && strings.HasPrefix(round.Head, strings.ToLower(reviews[i].Head)) {
			reviews[i].Head = ""
		}
		if m.inherited != nil {
			reviews[i] = forAnotherBranch(reviews[i])
		}
	}
	return reviews
}

func (t *timeline) latest() *entry { return cmp.Or(t.now, t.before) }

// lasts reports whether a finding stays in the report when nobody raises it again: it blocked, it would have
// but for an exception that may end, or somebody has decided about it.
func (t *timeline) lasts() bool {
	last := t.latest()
	if last == nil {
		return false
	}
	if len(t.decisions) > 0 {
		latest := t.decisions[len(t.decisions)-1]
		if latest.Round >= last.round && latest.Status != last.Status {
			return true
		}
	}
	return last.setAside() || last.blocked() || last.Status == schemas.Open && slices.ContainsFunc(last.Sources, namesThread)
}

func (e *entry) setAside() bool {
	return e.Status == schemas.Waived || e.Status == schemas.Declined || e.Status == schemas.Deferred
}

// blocked is also true of a blocker that was excused.
func (e *entry) blocked() bool {
	return e.Status == schemas.Open &&
		(e.Blocking || slices.ContainsFunc(e.Trail, func(step schemas.Step) bool { return step.Effect == schemas.EffectBlock }))
}

func namesThread(source schemas.Source) bool { return source.Thread != nil }
