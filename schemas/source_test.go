package schemas

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

var update = flag.Bool("update", false, "write the JSON Schemas")

func TestJSONSchemasAreFresh(t *testing.T) {
	for _, name := range Names() {
		source, err := CUE(name)
		if err != nil {
			t.Fatal(err)
		}
		schema, err := compile(source, definitionOf(name))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		generated := schema.JSONSchema()
		generated["$schema"], generated["title"] = "http://json-schema.org/draft-07/schema#", "reviewctl "+name
		want, err := jsonv2.Marshal(generated, jsonv2.Deterministic(true), jsontext.WithIndent("  "))
		if want = append(want, '\n'); err == nil && *update {
			err = os.WriteFile("json/"+name+".json", want, 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := JSONSchema(name); !*update && !bytes.Equal(got, want) {
			t.Errorf("json/%s.json is stale; run go generate ./schemas", name)
		}
	}
	if generated, _ := files.ReadDir("json"); len(generated) != len(Names()) {
		t.Errorf("json/ has %d files for %d schemas", len(generated), len(Names()))
	}
}

type jsonSchema struct {
	Type                 string
	Properties           map[string]jsonSchema
	Required             []string
	Items                *jsonSchema
	AdditionalProperties json.RawMessage
}

func TestGoTypesMatchTheCUE(t *testing.T) {
	for name, value := range map[string]any{
		"review": Review{}, "finding": Finding{}, "report": Report{}, "config": Config{}, "ledger": Ledger{}, "pull": Pull{},
	} {
		data, err := JSONSchema(name)
		if err != nil {
			t.Fatal(err)
		}
		compareType(t, name, reflect.TypeOf(value), parseJSONSchema(t, data))
	}
	data, _ := JSONSchema("case")
	compareType(t, "change", reflect.TypeFor[Change](), parseJSONSchema(t, data).Properties["change"])
}

func parseJSONSchema(t *testing.T, data []byte) (schema jsonSchema) {
	t.Helper()
	if err := json.Unmarshal(data, &schema); err != nil {
		t.Fatalf("%s: %v", data, err)
	}
	return schema
}

func compareType(t *testing.T, path string, goType reflect.Type, schema jsonSchema) {
	t.Helper()
	if goType.Kind() == reflect.Pointer {
		goType = goType.Elem()
	}
	want := map[reflect.Kind]string{
		reflect.String: "string", reflect.Bool: "boolean", reflect.Int: "integer", reflect.Int64: "integer",
		reflect.Float64: "number", reflect.Slice: "array", reflect.Map: "object", reflect.Struct: "object",
	}[goType.Kind()]
	if want != schema.Type {
		t.Errorf("%s is %s in Go and %q in CUE", path, goType, schema.Type)
		return
	}
	switch goType.Kind() {
	case reflect.Slice:
		compareType(t, path+"[]", goType.Elem(), *schema.Items)
	case reflect.Map:
		compareType(t, path+".*", goType.Elem(), parseJSONSchema(t, schema.AdditionalProperties))
	case reflect.Struct:
		compareFields(t, path, goType, schema)
	}
}

func compareFields(t *testing.T, path string, goType reflect.Type, schema jsonSchema) {
	t.Helper()
	if string(schema.AdditionalProperties) != "false" {
		t.Errorf("%s is not closed in CUE", path)
	}
	unmatched := maps.Clone(schema.Properties)
	for _, field := range reflect.VisibleFields(goType) {
		if field.Anonymous || field.Tag.Get("json") == "-" {
			continue
		}
		key, omit, _ := strings.Cut(field.Tag.Get("json"), ",")
		property, ok := unmatched[key]
		delete(unmatched, key)
		switch {
		case !ok:
			t.Errorf("%s.%s is in Go but not in CUE", path, key)
		case omit != "" && slices.Contains(schema.Required, key):
			t.Errorf("%s.%s is required in CUE, but Go may leave it out", path, key)
		default:
			compareType(t, path+"."+key, field.Type, property)
		}
	}
	for key := range unmatched {
		t.Errorf("%s.%s is in CUE but not in Go", path, key)
	}
}
