package wire

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

// sample checks that a schema is portable, and returns a value for it that uses each last choice.
func sample(t *testing.T, schema map[string]any) any {
	for key := range schema {
		if !slices.Contains([]string{"type", "description", "enum", "items", "properties", "required", "additionalProperties"}, key) {
			t.Errorf("%s is not portable", key)
		}
	}
	switch choices, _ := schema["enum"].([]any); {
	case schema["type"] == "":
		t.Fatal("a form asks for a field that the review schema lacks")
	case choices != nil:
		return choices[len(choices)-1]
	case schema["type"] == "string":
		return "text"
	case schema["type"] == "array":
		return []any{sample(t, schema["items"].(map[string]any))}
	case schema["type"] != "object":
		return 1
	}
	object := maps.Clone(schema["properties"].(map[string]any))
	if len(schema["required"].([]any)) != len(object) || schema["additionalProperties"] != false {
		t.Errorf("an object is not strict: %v", schema)
	}
	for name, property := range object {
		object[name] = sample(t, property.(map[string]any))
	}
	return object
}

func TestAnswerInThePortableSchemaIsAValidReview(t *testing.T) {
	for _, form := range []Form{Review, Examination, Rating, Transcript} {
		data := Schema(form)
		if strings.Contains(string(data), "overstated") != (form == Rating) {
			t.Errorf("the schema of the %s is %s", form, data)
		}
		var schema map[string]any
		if err := json.Unmarshal(data, &schema); err != nil {
			t.Fatalf("%s: %v", data, err)
		}
		answer := encode(sample(t, schema))
		if review, err := Decode(answer, form == Examination || form == Rating); err != nil || review.Problems != nil || len(review.Findings)+len(review.Assessments) != 1 {
			t.Errorf("%s: got %+v, %v", answer, review, err)
		}
	}
}

const found = `{"findings":[{"title":"A {brace}","body":"` + "```" + `\n{\"findings\": []}\n` + "```" + `","severity":"critical"}]}`

var whole = []string{found, "Use {} or {x}:\n```json\n" + found + "\n```\nDone {}.", `{"a": 1} ` + found}

var refused = []string{
	"", "{}", `{"error":"406"}`, `{"findings":null}`, `{"findings":""}`, found[:40], `{"review":{"findings":[]}}`,
	`{"findings":[]} but really ` + found, `{"findings":[]} but really ` + found[:40],
	`{"summary":"cut", "example":{"findings":[]}, "more`, found[:len(found)-1] + `,"findings":[]}`,
	`{"findings":[{"title":"x","severity":"unknown"}]}`, `{"findings":[],"status":"unknown"}`,
	`The diff has {"findings":[]}. ` + strings.Repeat("But it loses data. ", 20),
	`{"findings":` + strings.Repeat("[", 20_000),
}

func TestOnlyOneWholeAnswerIsAccepted(t *testing.T) {
	for _, answer := range whole {
		if review, err := Decode(answer, false); err != nil || review.Status == schemas.Failed || len(review.Findings) != 1 {
			t.Errorf("%s: got %+v, %v", answer, review, err)
		}
	}
	for _, answer := range refused {
		if review, err := Decode(answer, false); err == nil && review.Status != schemas.Failed {
			t.Errorf("%.100s passes", answer)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range slices.Concat(whole, refused[:len(refused)-1]) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, prose string) {
		if review, err := Decode(prose+"\n"+found, false); err == nil && review.Status != schemas.Failed && len(review.Findings) == 0 {
			t.Error("a blocker is hidden by what comes before it")
		}
	})
}
