package shape

import (
	"maps"
	"strings"

	"cuelang.org/go/cue"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

type object = map[string]any

// JSONSchema gives the definition as JSON Schema. It has no $ref and spells out embedded definitions, unlike the
// output of CUE's own generator, because OPA's type checker and models' structured output need plain objects.
func (s *Schema) JSONSchema(title string) ([]byte, error) {
	schema := described(s.jsonSchema(), s.value)
	schema["$schema"], schema["title"] = "http://json-schema.org/draft-07/schema#", title
	data, err := json.Marshal(schema, json.Deterministic(true), jsontext.WithIndent("  "))
	return append(data, '\n'), err
}

func (s *Schema) jsonSchema() object {
	schema := object{}
	maps.Copy(schema, s.keywords)
	if kind, ok := kinds[s.kinds]; ok {
		schema["type"] = kind.jsonType
	}
	for _, word := range s.words {
		push(schema, "enum", word)
	}
	for _, arm := range s.arms {
		push(schema, "anyOf", arm.jsonSchema())
	}
	switch s.load(); s.kinds {
	case cue.ListKind:
		schema["items"] = s.rest.jsonSchema()
	case cue.StructKind:
		s.addFields(schema)
	}
	return schema
}

func (s *Schema) addFields(schema object) {
	if schema["additionalProperties"] = false; s.rest != nil {
		schema["additionalProperties"] = s.rest.jsonSchema()
	}
	properties := object{}
	for _, f := range s.fields {
		schema["properties"], properties[f.name] = properties, described(f.schema.jsonSchema(), f.value)
		if f.required {
			push(schema, "required", f.name)
		}
	}
	for _, c := range s.conditions() {
		target := schema
		if schema["if"] != nil {
			target = object{}
			push(schema, "allOf", target)
		}
		target["if"] = object{"properties": object{c.key: object{"const": c.word}}, "required": []string{c.key}}
		target["then"] = object{"required": []string{c.needs}}
	}
}

func described(schema object, v cue.Value) object {
	if docs := v.Doc(); len(docs) > 0 {
		schema["description"] = strings.Join(strings.Fields(docs[0].Text()), " ")
	}
	return schema
}

func push(schema object, keyword string, value any) {
	list, _ := schema[keyword].([]any)
	schema[keyword] = append(list, value)
}
