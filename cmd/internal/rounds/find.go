package rounds

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

// minPrefix keeps a stale label, such as C1, from being taken for the start of an id.
const minPrefix = 4

// Find returns the finding that a person names: by its label in the latest round, its id or the start of its id,
// in any letter case.
func Find(l *schemas.Ledger, name string) (schemas.ReportFinding, error) {
	var none schemas.ReportFinding
	if len(l.Rounds) == 0 {
		return none, errors.New("the ledger has no rounds yet")
	}
	latest := &l.Rounds[len(l.Rounds)-1]
	if entry := labelled(latest, name); entry != nil {
		return entry.ReportFinding, nil
	}
	byID := map[string]*schemas.Entry{}
	for _, round := range l.Rounds {
		for i := range round.Findings {
			byID[round.Findings[i].ID] = &round.Findings[i]
		}
	}
	prefix := strings.ToLower(name)
	if entry := byID[prefix]; entry != nil {
		return entry.ReportFinding, nil
	}
	ids := slices.Sorted(maps.Keys(byID))
	matches := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !strings.HasPrefix(id, prefix) })
	switch {
	case len(matches) == 1 && len(prefix) >= minPrefix:
		return byID[matches[0]].ReportFinding, nil
	case len(matches) > 1 && len(prefix) >= minPrefix:
		return none, fmt.Errorf("%d ids start with %q: %s", len(matches), name, some(matches))
	}
	return none, fmt.Errorf("no finding is called %q; %s", name, hint(l, name, ids))
}

func labelled(round *schemas.Round, label string) *schemas.Entry {
	for i := range round.Findings {
		if label != "" && strings.EqualFold(round.Findings[i].Label, label) {
			return &round.Findings[i]
		}
	}
	return nil
}

func hint(l *schemas.Ledger, name string, ids []string) string {
	for _, round := range slices.Backward(l.Rounds) {
		if entry := labelled(&round, name); entry != nil {
			return fmt.Sprintf("a label belongs to one round, and in round %d it meant the id %s", round.Number, entry.ID)
		}
	}
	if nearest, ok := suggest.Nearest(name, ids); ok {
		return fmt.Sprintf("the nearest id is %s", nearest)
	}
	latest := l.Rounds[len(l.Rounds)-1]
	labels := make([]string, len(latest.Findings))
	for i := range latest.Findings {
		labels[i] = latest.Findings[i].Label
	}
	if len(labels) == 0 {
		return fmt.Sprintf("round %d has no findings, so give at least %d characters of an id", latest.Number, minPrefix)
	}
	return fmt.Sprintf("give at least %d characters of an id, or a label of round %d (%s)", minPrefix, latest.Number, some(labels))
}

func some(names []string) string {
	const shown = 12
	if len(names) > shown {
		return strings.Join(names[:shown], ", ") + ", …"
	}
	return strings.Join(names, ", ")
}
