// Package recall gives findings their ids and their history, from the ledger and into the next one.
package recall

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/ground"
	"github.com/reviewctl/reviewctl/schemas"
)

// Memory is a ledger, opened for one run.
type Memory struct {
	// Round is the number of the round being judged.
	Round int

	ledger *schemas.Ledger
	code   *ground.Code
	head   string
	// earlier holds the rounds before this head. current is what an earlier run on this head left, if any.
	earlier []schemas.Round
	current *schemas.Round
	threads []*thread
	byID    map[string]*thread
	heard   map[string]int
}

// thread is one finding's entries, oldest first.
type thread struct {
	id      string
	entries []entry
	// before is its latest entry before this head. now is its entry from an earlier run on this head.
	before, now *entry
	decisions   []decision
	// traces say where the code of its latest entry is today.
	traces []ground.Trace
	taken  bool
}

type entry struct {
	*schemas.Entry
	round int
}

// Open places a run among the ledger's rounds. ledger may be nil, and round 0 lets the head decide.
func Open(ledger *schemas.Ledger, round int, change *schemas.Change, code *ground.Code) (*Memory, error) {
	m := &Memory{ledger: cmp.Or(ledger, schemas.NewLedger()), code: code, byID: map[string]*thread{}}
	if ledger != nil && change != nil {
		if m.head = change.Head; m.head == "" {
			m.head = "patch:" + code.Digest()
		}
	}
	m.earlier, m.Round = m.ledger.Rounds, max(round, 1)
	if count := len(m.earlier); count > 0 {
		last := &m.earlier[count-1]
		switch {
		case round != 0 && round < last.Number:
			return nil, fmt.Errorf("the ledger is already at round %d, so round %d cannot be judged; leave out --round", last.Number, round)
		case round == 0 && last.Head != m.head:
			m.Round = last.Number + 1
		case round == 0:
			m.Round = last.Number
		}
		if m.Round == last.Number && last.Head == m.head {
			m.earlier, m.current = m.earlier[:count-1], last
		}
	}
	m.index()
	return m, nil
}

func (m *Memory) index() {
	for r := range m.ledger.Rounds {
		round := &m.ledger.Rounds[r]
		for i := range round.Findings {
			e := entry{&round.Findings[i], round.Number}
			if len(e.Sources) == 0 {
				continue
			}
			t := m.thread(e.ID)
			t.entries = append(t.entries, e)
			switch {
			case round != m.current:
				t.before = &e
			case !e.Carried || t.before == nil:
				t.now = &e
			}
		}
	}
}

func (m *Memory) thread(id string) *thread {
	if m.byID[id] == nil {
		m.byID[id] = &thread{id: id}
		m.threads = append(m.threads, m.byID[id])
	}
	return m.byID[id]
}

// Stored returns the reviews that earlier runs on this head gave.
func (m *Memory) Stored() []schemas.Review {
	if m.current == nil {
		return nil
	}
	return m.current.Reviews
}

func (t *thread) latest() *entry { return cmp.Or(t.now, t.before) }

// lasts reports whether a finding stays in the report when nobody raises it again: it blocked, it would have
// but for an exception that may end, or somebody has decided about it.
func (t *thread) lasts() bool {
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
	switch last.Status {
	case schemas.Waived, schemas.Declined, schemas.Deferred:
		return true
	case schemas.Open:
		return last.Blocking || slices.ContainsFunc(last.Trail, func(step schemas.Step) bool { return step.Effect == schemas.EffectBlock })
	}
	return false
}

// follow finds the code of several entries in today's tree, in one batch.
func (m *Memory) follow(entries []*entry) ([][]ground.Trace, error) {
	var anchors []schemas.Anchor
	for _, e := range entries {
		anchors = append(anchors, e.Anchors...)
	}
	traces, err := m.code.Follow(anchors)
	if err != nil {
		return nil, err
	}
	found := make([][]ground.Trace, len(entries))
	for i, e := range entries {
		found[i], traces = traces[:len(e.Anchors)], traces[len(e.Anchors):]
	}
	return found, nil
}

// changed says whether an entry's code and files differ today. With no location, its code is the whole change.
func (m *Memory) changed(e *entry, traces []ground.Trace) (code, file bool) {
	if len(traces) == 0 {
		differs := e.Change != "" && m.code.Digest() != "" && e.Change != m.code.Digest()
		return differs, differs
	}
	for _, trace := range traces {
		code, file = code || trace.CodeChanged, file || trace.FileChanged || trace.CodeChanged
	}
	return code, file
}
