package shape

import (
	"maps"
	"strings"

	"cuelang.org/go/cue"
)

type object = map[string]any

// JSONSchema gives the definition as JSON Schema. It has no $ref and spells out embedded definitions, unlike the
// output of CUE's own generator, because OPA's type checker and models' structured output need plain objects.
func (s *Schema) JSONSchema() map[string]any { return s.jsonSchema(s.value) }

// jsonSchema takes its description from the comment of documented.
func (s *Schema) jsonSchema(documented cue.Value) object {
	schema := object{}
	maps.Copy(schema, s.keywords)
	if docs := documented.Doc(); len(docs) > 0 {
		schema["description"] = strings.Join(strings.Fields(docs[0].Text()), " ")
	}
	if kind, ok := kinds[s.kinds]; ok {
		schema["type"] = kind.jsonType
	}
	if s.words != nil {
		schema["enum"] = s.words
	}
	if pattern := schema["not"]; pattern != nil {
		schema["not"] = object{"pattern": pattern}
	}
	switch s.load(); s.kinds {
	case cue.ListKind:
		schema["items"] = s.rest.jsonSchema(cue.Value{})
	case cue.StructKind:
		s.addFields(schema)
	}
	return schema
}

func (s *Schema) addFields(schema object) {
	if schema["additionalProperties"] = false; s.rest != nil {
		schema["additionalProperties"] = s.rest.jsonSchema(cue.Value{})
	}
	properties := object{}
	for _, f := range s.fields {
		schema["properties"], properties[f.name] = properties, f.schema.jsonSchema(f.value)
		if f.required {
			schema["required"] = s.names(true)
		} else if key := f.schema.whenKey; key != "" && f.schema.whenWord == "" {
			schema["anyOf"] = []object{{"required": []string{f.name}}, {"required": []string{key}}}
		} else if key != "" {
			schema["if"] = object{"properties": object{key: object{"const": f.schema.whenWord}}, "required": []string{key}}
			schema["then"] = object{"required": []string{f.name}}
		}
	}
}
