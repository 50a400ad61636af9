package schemas

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"github.com/open-policy-agent/opa/v1/rego"
	"pgregory.net/rapid"
)

// stockCUE judges a document in one piece, as `cue vet` does.
func stockCUE(t *testing.T, name string) func([]byte) bool {
	source, err := CUE(name)
	if err != nil {
		t.Fatal(err)
	}
	context := cuecontext.New()
	definition := context.CompileBytes(source).LookupPath(cue.ParsePath(definitionOf(name)))
	return func(data []byte) bool {
		return definition.Unify(context.CompileBytes(data)).Validate(cue.Concrete(true)) == nil
	}
}

func stockJSONSchema(t *testing.T, name string) func([]byte) bool {
	schema, _ := JSONSchema(name)
	query := fmt.Sprintf("json.match_schema(input, %s)[0]", marshal(t, string(schema)))
	prepared, err := rego.New(rego.Query(query), rego.StrictBuiltinErrors(true)).PrepareForEval(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return func(data []byte) bool {
		results, err := prepared.Eval(t.Context(), rego.EvalInput(string(data)))
		return err == nil && results.Allowed()
	}
}

// spoil makes one change somewhere in a document, and lengthens lists on its way there.
func spoil(t *rapid.T, value any) any {
	descend := rapid.IntRange(0, 9).Draw(t, "descend") < 9
	switch value := value.(type) {
	case []any:
		if len(value) > 0 && descend {
			items := slices.Repeat(value[:1], rapid.SampledFrom([]int{1, 10}).Draw(t, "length"))
			items[len(items)-1] = spoil(t, value[len(value)-1])
			return items
		}
	case map[string]any:
		if len(value) > 0 && descend {
			members := maps.Clone(value)
			key := rapid.SampledFrom(append(slices.Sorted(maps.Keys(value)), "other", "#other", "_other")).Draw(t, "key")
			if members[key] = spoil(t, value[key]); members[key] == "drop" {
				delete(members, key)
			}
			return members
		}
	}
	return rapid.SampledFrom([]any{
		"drop", "", " ", "../a", "overstated", strings.Repeat("a", 301), -1, 0, 0.5, true, []any{}, map[string]any{},
	}).Draw(t, "value")
}

// Long lists reach CUE item by item, and its answers are remembered. Neither may change a verdict.
func TestVerdictsAreThoseOfStockValidators(t *testing.T) {
	stored, err := os.ReadFile("../testdata/formats/v1/case.json")
	if err != nil {
		t.Fatal(err)
	}
	var recorded map[string]any
	if err := json.Unmarshal(stored, &recorded); err != nil {
		t.Fatal(err)
	}
	review := modelReview("ann", 2)
	review.Assessments = []Assessment{{Finding: "a", Result: "confirmed"}}
	report := Report{Schema: ReportV1, Verdict: Merge, Reasons: []Reason{}, Findings: []ReportFinding{}, Reviewers: []ReportReviewer{}}
	report.Notes = []ReportNote{{Note: Note{Section: "testing", Text: "a"}, Reviewer: "ann"}}
	ledger := longLedger(1)
	ledger.Rounds[0].Findings = ledger.Rounds[0].Findings[:1]
	config := Config{Reviewers: []ReviewerConfig{{Name: "a", Levels: map[string]Severity{}}}, Rules: map[string]map[string]any{}}
	for i := range 10 {
		config.Reviewers[0].Levels[fmt.Sprint(i)], config.Rules[fmt.Sprint(i)] = Critical, map[string]any{"enabled": true}
	}
	for name, example := range map[string]any{
		"review": review, "report": report, "ledger": ledger, "config": config,
		"pull": Pull{Threads: []Thread{{ID: "a", Comments: []Comment{{Author: "a"}}}}},
		"case": map[string]any{"schema": CaseV1, "now": recorded["now"], "change": recorded["change"], "tree": recorded["tree"], "report": report},
	} {
		t.Run(name, func(t *testing.T) {
			var document any
			if err := json.Unmarshal(marshal(t, example), &document); err != nil || Validate(name, document) != nil {
				t.Fatal(err, Validate(name, document))
			}
			inCUE, inJSONSchema := stockCUE(t, name), stockJSONSchema(t, name)
			rapid.Check(t, func(r *rapid.T) {
				spoilt := spoil(r, document)
				data, err := marshal(t, spoilt), Validate(name, spoilt)
				if want, matched := inCUE(data), inJSONSchema(data); (err == nil) != want || matched != want {
					r.Fatalf("CUE %t, JSON Schema %t, Validate %v:\n%.2000s", want, matched, err, data)
				}
			})
		})
	}
}

// Each field of a finding, at each limit and past it, must fare alike in a tool's review and in a model's.
func TestLinterResultsAreValidInCUE(t *testing.T) {
	finding := Finding{Title: "a", Severity: Critical, Locations: []Location{{Path: "a"}}, Fix: &Fix{}}
	if !isLinterResult(finding) {
		t.Fatal("the plainest result goes to CUE")
	}
	values := []any{-1, MaxLine, MaxLine + 1, true, new(2.0), &ThreadClaim{}, "", " ", "\xff", "high",
		slices.Repeat(finding.Locations, maxLocations), slices.Repeat(finding.Locations, maxLocations+1), []Location{}}
	for _, limit := range []int{maxName, maxPath, maxText} {
		values = append(values, strings.Repeat("a", limit), strings.Repeat("é", limit), strings.Repeat("a", limit+1))
	}
	for _, part := range []any{&finding, &finding.Locations[0], finding.Fix} {
		for _, f := range reflect.VisibleFields(reflect.TypeOf(part).Elem()) {
			field := reflect.ValueOf(part).Elem().FieldByIndex(f.Index)
			before := reflect.ValueOf(field.Interface())
			for i, value := range values {
				if reflect.TypeOf(value).Kind() != field.Kind() || !reflect.ValueOf(value).CanConvert(f.Type) {
					continue
				}
				field.Set(reflect.ValueOf(value).Convert(f.Type))
				tool := CheckReview(Review{Reviewer: Reviewer{Name: "a", Kind: KindTool}, Findings: []Finding{finding}})
				model := CheckReview(Review{Reviewer: Reviewer{Name: "a"}, Findings: []Finding{finding}})
				if tool.Reviewer.Kind = ""; !reflect.DeepEqual(tool, model) {
					t.Errorf("%s with value %d: a tool has %v, a model %v", f.Name, i, tool.Problems, model.Problems)
				}
			}
			field.Set(before)
		}
	}
}

func TestLimits(t *testing.T) {
	lines := `[` + strings.Repeat(`"",`, limitsOf("").Items) + `""]`
	if err := Decode("pull", "f", []byte(`{"labels": `+lines+`}`), nil); !strings.Contains(fmt.Sprint(err), "limit of 500000 items") {
		t.Errorf("got %v", err)
	}
	// A repository may have more files than that.
	recorded := `{"schema": "reviewctl/case/v1", "now": "2026-01-01", "tree": {"paths": ` + lines + `}, "report":
		{"schema": "reviewctl/report/v1", "verdict": "merge", "reasons": [], "findings": [], "reviewers": []}}`
	if err := Decode("case", "f", []byte(recorded), nil); err != nil {
		t.Error(err)
	}
}
