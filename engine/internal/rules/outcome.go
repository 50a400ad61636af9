package rules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

// Outcome is one element of one of a rule's sets. Its step's To holds the severity or status that it asks for.
type Outcome struct {
	schemas.Step
	Finding   string
	Prominent bool
	Raised    *schemas.Finding
	// Org says that an organisation's rule gave it.
	Org bool
	// AdvisoryUntil is the last day on which it is only advice, or "".
	AdvisoryUntil string
}

// RaisedID is the rule id that a raised finding goes by.
func (o Outcome) RaisedID() string { return cmp.Or(o.Raised.Rule, o.Rule) }

// Settlements are the states that settle may ask for. The first one wins.
var Settlements = []string{string(schemas.Fixed), string(schemas.Waived), string(schemas.Declined), string(schemas.Deferred)}

var severities = []string{string(schemas.Critical), string(schemas.Important), string(schemas.Suggestion)}

// maxTitle is the schema's bound. A title made from a long line or subject is cut, so that a change cannot
// break the rule that objects to it.
const maxTitle = 300

func (s set) read(element any) (Outcome, error) {
	object, ok := element.(map[string]any)
	if !ok {
		return Outcome{}, fmt.Errorf("want an object, got %.80v", fmt.Sprint(element))
	}
	for _, key := range messageKeys {
		if object[key] == noMessage {
			return Outcome{}, fmt.Errorf("%q reads an item that a list lacks; test for it first, or use a field that always exists, such as f.path", key)
		}
	}
	if s.name == schemas.EffectRaise {
		return readFinding(object)
	}

	for _, key := range slices.Sorted(maps.Keys(object)) {
		if !slices.Contains(s.keys, key) && !slices.Contains(s.optional, key) {
			return Outcome{}, fmt.Errorf("unknown key %q; %s", key, suggest.Hint(key, s.keys, "the keys are "+strings.Join(s.keys, ", ")))
		}
	}
	if s.name == schemas.EffectBlock && object["finding"] == nil {
		return Outcome{}, errors.New(`block needs the "finding" that it blocks; to object to the change itself, use raise or incomplete`)
	}
	text := map[string]string{}
	for _, key := range s.keys {
		if text[key], _ = object[key].(string); text[key] == "" {
			return Outcome{}, fmt.Errorf("%q must be a string that is not empty", key)
		}
	}
	for key, allowed := range map[string][]string{"severity": severities, "status": Settlements} {
		if value, given := text[key]; given && !slices.Contains(allowed, value) {
			return Outcome{}, fmt.Errorf("%q is %q; want one of %s", key, value, strings.Join(allowed, ", "))
		}
	}
	return Outcome{
		Step:      schemas.Step{Reason: text["reason"], To: text["severity"] + text["status"]},
		Finding:   text["finding"],
		Prominent: object["prominent"] == true,
	}, nil
}

func readFinding(object map[string]any) (Outcome, error) {
	if title, ok := object["title"].(string); ok && len([]rune(title)) > maxTitle {
		object["title"] = string([]rune(title)[:maxTitle-1]) + "…"
	}
	// As in the input, path and line stand for the first location.
	if _, listed := object["locations"]; !listed && object["path"] != nil {
		location := map[string]any{}
		for _, key := range []string{"path", "line", "end_line"} {
			if value, given := object[key]; given {
				location[key] = value
				delete(object, key)
			}
		}
		if location["path"] != "" {
			object["locations"] = []any{location}
		}
	}
	if err := schemas.Validate("finding", object); err != nil {
		return Outcome{}, err
	}
	finding := &schemas.Finding{}
	if err := convert(object, finding); err != nil {
		return Outcome{}, err
	}
	if finding.Severity.Rank() == 0 {
		return Outcome{}, fmt.Errorf(`"severity" is %q; want one of %s`, finding.Severity, strings.Join(severities, ", "))
	}
	return Outcome{Raised: finding}, nil
}
