package recall

import (
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// follow finds the code of several entries in today's tree, in one batch. It skips those that are nil.
func (m *Memory) follow(entries []*entry) error {
	entries = slices.DeleteFunc(entries, func(e *entry) bool { return e == nil || e.traces != nil })
	var anchors []schemas.Anchor
	for _, e := range entries {
		anchors = append(anchors, e.Anchors...)
	}
	traces, err := m.code.Follow(anchors)
	if err != nil {
		return err
	}
	for _, e := range entries {
		e.traces, traces = traces[:len(e.Anchors)], traces[len(e.Anchors):]
	}
	return nil
}

// changed says whether an entry's code and files differ today. With no location, its code is the whole change.
func (m *Memory) changed(e *entry) (code, file bool) {
	differs := e.Change != "" && m.code.Digest() != "" && e.Change != m.code.Digest()
	if len(e.traces) == 0 || len(e.Locations) == 0 {
		return differs, differs
	}
	for _, trace := range e.traces {
		code, file = code || trace.CodeChanged, file || trace.FileChanged || trace.CodeChanged
	}
	return code, file || differs && e.dependsOnAnyFile()
}

// dependsOnAnyFile reports whether the files that an entry cites cannot tell that it was mended: it cites a folder or
// an unclear path, or a tool saw the effect of the change in another place than its cause, as a failing test does.
func (e *entry) dependsOnAnyFile() bool {
	effect := e.Category == schemas.TestFailure || e.Category == schemas.BuildFailure || e.Locations[0].Scope == schemas.ScopeOutside
	return effect && mechanical(e.Sources) || !slices.ContainsFunc(e.Anchors, func(a schemas.Anchor) bool { return a.File != "" })
}

func mechanical(sources []schemas.Source) bool {
	return !slices.ContainsFunc(sources, func(s schemas.Source) bool { return !state.Mechanical(s.Kind) })
}

// changedInSubstance reports whether an entry's code differs by more than comments, white space and wrapping.
// With no location, its code is the files that it names.
func (e *entry) changedInSubstance() bool {
	weighty := e.weightyAnchors()
	return slices.ContainsFunc(weighty, func(i int) bool {
		// Where one source cites lines, another's mention of their file does not make all of it the finding's code.
		vague := e.Anchors[i].Code == "" && slices.ContainsFunc(weighty, func(j int) bool {
			return e.Anchors[j].Code != "" && e.Anchors[j].Path == e.Anchors[i].Path
		})
		return e.traces[i].CodeChanged && !e.traces[i].Cosmetic && !vague
	})
}

// weightyAnchors leaves out what only a nit cites, since mending a nit does not mend the blocker that it was merged with.
func (e *entry) weightyAnchors() []int {
	serious := map[spot]bool{}
	for _, source := range e.Sources {
		for _, place := range source.Locations {
			serious[spotOf(place)] = serious[spotOf(place)] || source.Severity != schemas.Suggestion || source.Decisive
		}
	}
	var all, weighty []int
	for i := range e.traces {
		if all = append(all, i); i < len(e.Locations) && serious[spotOf(e.Locations[i])] && e.Anchors[i].File != "" {
			weighty = append(weighty, i)
		}
	}
	if weighty == nil {
		return all
	}
	return weighty
}

// spot is where a place starts.
type spot struct {
	path string
	line int
}

func spotOf(place schemas.Place) spot { return spot{place.Path, place.Line} }

// followAll follows each timeline, and brings a blocker back where what let it go has been or may be undone.
func (m *Memory) followAll(timelines []*timeline) error {
	var entries []*entry
	for _, t := range timelines {
		entries = append(entries, t.before, t.now, t.lastBlocked())
	}
	if err := m.follow(entries); err != nil {
		return err
	}
	for _, t := range timelines {
		open := t.lastBlocked()
		if open == nil || m.code.Digest() == "" {
			continue
		}
		_, differsFromOpen := m.changed(open)
		_, differsFromFixed := m.changed(t.before)
		filesAreBack := open.Change == m.code.Digest() && t.before.Change != open.Change || !differsFromOpen && differsFromFixed
		// A model's lower rating counts only for changed code, whichever lines it cited.
		softer := state.Highest(t.before.Sources).Rank() < state.Highest(open.Sources).Rank() && !mechanical(open.Sources)
		// Another path or target branch may have a gate that lets it through, and the author can change both back.
		letThrough := t.before.Status == schemas.Open && t.before.Severity != schemas.Suggestion && t.before.Carried
		linesAreBack := !open.changedInSubstance() && (softer || letThrough || t.before.changedInSubstance())
		if linesAreBack || filesAreBack && t.before.Status == schemas.Fixed {
			t.before = open
		}
	}
	return nil
}

// lastBlocked returns the entry in which a finding last blocked, if it has since been fixed, dropped or rated lower.
func (t *timeline) lastBlocked() *entry {
	if t.before == nil || t.before.blocked() {
		return nil
	}
	for _, e := range slices.Backward(t.entries[:slices.Index(t.entries, t.before)+1]) {
		if e.blocked() {
			return e
		} else if e.setAside() {
			break
		}
	}
	return nil
}
