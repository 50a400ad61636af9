package record

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

type jsonSchema struct{ Properties map[string]jsonSchema }

// The package schemas tests its own types, and cannot see these.
func TestTheTypesHaveTheKeysOfTheSchema(t *testing.T) {
	data, _ := schemas.JSONSchema("case")
	var root jsonSchema
	if err := json.Unmarshal(data, &root); err != nil {
		t.Fatal(err)
	}
	for goType, schema := range map[reflect.Type]jsonSchema{
		reflect.TypeFor[Case](): root, reflect.TypeFor[snapshot](): root.Properties["tree"], reflect.TypeFor[engine.PolicySource](): root.Properties["policy"],
	} {
		var keys []string
		for field := range goType.Fields() {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); field.IsExported() {
				keys = append(keys, key)
			}
		}
		slices.Sort(keys)
		if want := slices.Sorted(maps.Keys(schema.Properties)); !slices.Equal(keys, want) {
			t.Errorf("%s has %v, and case.cue has %v", goType, keys, want)
		}
	}
}

func TestWhatIsEmptyIsReadBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "case.json")
	saved := &Case{Schema: schemas.CaseV1, Now: "2026-01-01", Change: &schemas.Change{}, Tree: &snapshot{Files: map[string][]byte{"nil": nil, "empty": {}}}}
	err := saved.Save(path, &schemas.Report{
		Schema: schemas.ReportV1, Verdict: schemas.Incomplete,
		Reasons: []schemas.Reason{}, Findings: []schemas.ReportFinding{}, Reviewers: []schemas.ReportReviewer{},
	})
	if err != nil {
		t.Fatal(err)
	}
	if read, err := Read(path); err != nil || !reflect.DeepEqual(read, saved) {
		t.Errorf("got %+v, %v", read, err)
	}
}
