package shape_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/rego"

	"github.com/reviewctl/reviewctl/schemas"
	"github.com/reviewctl/reviewctl/schemas/internal/shape"
)

// CUE's verdict on a whole document is the truth. The evidence, the explanations and the JSON Schema must each
// reach it alone. One schema sees all the examples, so what it remembers is tested too.
func TestEveryJudgeAgreesWithCUE(t *testing.T) {
	const examples = 120
	for _, name := range schemas.Names() {
		t.Run(name, func(t *testing.T) {
			source, _ := schemas.CUE(name)
			schema, err := shape.Compile(source, "#"+strings.ToUpper(name[:1])+name[1:])
			if err != nil {
				t.Fatal(err)
			}
			if schema.Partial() {
				t.Fatal("the CUE uses a form that shapes do not cover; see docs/schemas.md")
			}
			matches := jsonSchemaJudge(t, name)
			valid := 0
			for seed := range uint64(examples) {
				example := schema.Example(seed)
				want := schema.Unified(example)
				data := example.AppendJSON(nil)
				if proven, matched, explained := schema.Proven(example), matches(data), schema.Explained(example); proven != want || matched != want || explained != want {
					t.Fatalf("CUE %t, evidence %t, JSON Schema %t, explanation %t:\n%s", want, proven, matched, explained, data)
				}
				if want {
					valid++
				}
			}
			if valid < examples/10 || valid > examples*9/10 {
				t.Errorf("%d of %d examples are valid, which tests only one verdict", valid, examples)
			}
		})
	}
}

func jsonSchemaJudge(t *testing.T, name string) func([]byte) bool {
	schema, _ := schemas.JSONSchema(name)
	quoted, _ := json.Marshal(string(schema))
	query, err := rego.New(rego.Query("json.match_schema(input, "+string(quoted)+")[0]"), rego.StrictBuiltinErrors(true)).PrepareForEval(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return func(data []byte) bool {
		results, err := query.Eval(t.Context(), rego.EvalInput(string(data)))
		if err != nil {
			t.Fatal(err)
		}
		return results.Allowed()
	}
}
