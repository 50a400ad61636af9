package shape

import (
	"bytes"
	"encoding/json"

	"cuelang.org/go/cue/token"

	"github.com/reviewctl/reviewctl/schemas/internal/document"
)

type object = map[string]any

// JSONSchema gives the definition as JSON Schema. It has no $ref and spells out embedded definitions, unlike the
// output of CUE's own generator, because OPA's type checker and models' structured output need plain objects.
func (s *Schema) JSONSchema(title string) ([]byte, error) {
	schema := s.root.jsonSchema()
	schema["$schema"] = "http://json-schema.org/draft-07/schema#"
	schema["title"] = title
	put(schema, "description", s.doc)
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(schema)
	return out.Bytes(), err
}

func (s *shape) jsonSchema() object {
	schema := object{}
	switch s.kind {
	case document.Null:
		schema["type"] = "null"
	case document.Bool:
		schema["type"] = "boolean"
	case document.Number:
		s.numberSchema(schema)
	case document.String:
		s.stringSchema(schema)
	case document.List:
		schema["type"] = "array"
		put(schema, "minItems", s.minLength)
		put(schema, "maxItems", s.maxLength)
		schema["items"] = orAnything(s.items).jsonSchema()
	case document.Object:
		s.objectSchema(schema)
	}
	for _, arm := range s.either {
		push(schema, "anyOf", arm.jsonSchema())
	}
	return schema
}

func (s *shape) numberSchema(schema object) {
	schema["type"] = "number"
	if s.whole {
		schema["type"] = "integer"
	}
	keywords := map[token.Token]string{
		token.GEQ: "minimum", token.GTR: "exclusiveMinimum", token.LEQ: "maximum", token.LSS: "exclusiveMaximum",
	}
	for _, b := range s.bounds {
		demand(schema, keywords[b.op], b.limit)
	}
}

func (s *shape) stringSchema(schema object) {
	schema["type"] = "string"
	put(schema, "minLength", s.minLength)
	put(schema, "maxLength", s.maxLength)
	for _, word := range s.words {
		push(schema, "enum", word)
	}
	for _, p := range s.patterns {
		if p.negated {
			demand(schema, "not", object{"pattern": p.source})
		} else {
			demand(schema, "pattern", p.source)
		}
	}
}

func (s *shape) objectSchema(schema object) {
	schema["type"] = "object"
	schema["additionalProperties"] = false
	if s.rest != nil {
		schema["additionalProperties"] = s.rest.jsonSchema()
	}
	properties := object{}
	for _, f := range s.fields {
		property := f.shape.jsonSchema()
		put(property, "description", f.doc)
		properties[f.name] = property
		schema["properties"] = properties
		if f.presence != token.OPTION {
			push(schema, "required", f.name)
		}
	}
	for _, c := range s.conditions {
		target := schema
		if schema["if"] != nil {
			target = object{}
			push(schema, "allOf", target)
		}
		target["if"] = object{"properties": object{c.key: object{"const": c.word}}, "required": []string{c.key}}
		target["then"] = object{"required": []string{c.needs}}
	}
}

// put sets a keyword unless its value is zero.
func put[T comparable](schema object, keyword string, value T) {
	if value != *new(T) {
		schema[keyword] = value
	}
}

// demand sets a keyword, and keeps an earlier demand with the same keyword.
func demand(schema object, keyword string, value any) {
	if schema[keyword] != nil {
		push(schema, "allOf", object{keyword: value})
		return
	}
	schema[keyword] = value
}

func push(schema object, keyword string, value any) {
	list, _ := schema[keyword].([]any)
	schema[keyword] = append(list, value)
}
