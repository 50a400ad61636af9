package shape

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"cuelang.org/go/cue"
)

// Schema is a CUE value, with what CUE says about its shape. The shape serves to tidy, to split long lists and to
// word faults.
type Schema struct {
	pkg   *Package
	value cue.Value

	kinds    cue.Kind
	words    []string
	keywords map[string]any // its bounds and patterns, as JSON Schema names them
	bare     bool           // just string or _, so there is nothing to evaluate
	opaque   bool           // it has a constraint that only CUE can word
	list     cue.Value      // the [...X] among its constraints

	expect            string // from @expect: the patterns in plain words
	maxBytes          int    // from @bytes: CUE's own validators count characters
	whenKey, whenWord string // from @when: the field is required when another is that word, or with no word is absent

	once   sync.Once // what follows is read on first use, because a definition may contain itself
	fields []field
	rest   *Schema // of a list's items, or of the keys that are not fields; nil if an object is closed
}

type field struct {
	name     string
	required bool
	value    cue.Value
	schema   *Schema
}

// anything stands for a value that is not constrained, or whose constraints are those of an opaque value around it.
var anything = &Schema{kinds: cue.TopKind, bare: true}

var keywords = map[string]string{
	">=": "minimum", ">": "exclusiveMinimum", "<=": "maximum", "<": "exclusiveMaximum", "=~": "pattern", "!~": "not",
	"MinRunes": "minLength", "MaxRunes": "maxLength", "MinItems": "minItems", "MaxItems": "maxItems",
}

func (p *Package) definition(path cue.Path) *Schema {
	if name := path.String(); p.definitions[name] == nil {
		if value := p.value.LookupPath(path); value.Exists() {
			p.definitions[name] = p.describe(value, 0)
		}
	}
	return p.definitions[path.String()]
}

// schemaOf shares one Schema among the references to a definition.
func (p *Package) schemaOf(v cue.Value) *Schema {
	if _, path := v.ReferencePath(); isDefinition(path) && len(v.Attributes(cue.ValueAttr)) == 0 && p.definition(path) != nil {
		return p.definition(path)
	}
	return p.describe(v, 0)
}

func isDefinition(path cue.Path) bool {
	return len(path.Selectors()) == 1 && path.Selectors()[0].IsDefinition()
}

func (p *Package) describe(v cue.Value, depth int) *Schema {
	s := &Schema{pkg: p, value: v, kinds: cue.TopKind, keywords: map[string]any{}}
	s.read(v, depth)
	if (s.kinds == cue.StringKind || s.kinds == cue.TopKind) && len(s.keywords)+len(s.words) == 0 {
		s.bare = slices.Contains([]string{"string", "_"}, fmt.Sprint(v))
	}
	return s
}

// read adds one of the constraints that make up the value.
func (s *Schema) read(v cue.Value, depth int) {
	const maxDepth = 30 // references may form a cycle
	op, args := v.Expr()
	_, path := v.ReferencePath()
	_, hasDefault := v.Default()
	switch {
	case depth > maxDepth:
		s.opaque = true
	case isDefinition(path):
		s.read(cue.Dereference(v), depth+1)
	case op != cue.OrOp && op != cue.CallOp && isObject(v):
		s.kinds &= cue.StructKind
	case op == cue.AndOp, op == cue.NoOp && hasDefault && v.IncompleteKind() != cue.ListKind:
		for _, arg := range args {
			s.read(arg, depth+1)
		}
	case op == cue.OrOp:
		var kinds cue.Kind
		for _, arg := range args {
			arm := s.pkg.describe(arg, depth+1)
			kinds, s.words, s.opaque = kinds|arm.kinds, append(s.words, arm.words...), s.opaque || arm.words == nil
		}
		s.kinds &= kinds
	case op == cue.NoOp && v.IncompleteKind() != cue.BottomKind:
		s.readType(v)
	case op == cue.CallOp && len(args) == 2:
		_, function := args[0].ReferencePath()
		s.readBound(function.String(), args[1])
	case op != cue.NoOp && len(args) == 1:
		s.kinds &= v.IncompleteKind()
		s.readBound(op.String(), args[0])
	default:
		s.opaque = true
	}
	for _, attribute := range v.Attributes(cue.ValueAttr) {
		switch attribute.Name() {
		case "expect":
			s.expect, _ = attribute.String(0)
		case "bytes":
			s.maxBytes, _ = strconv.Atoi(attribute.Contents())
		case "when":
			s.whenKey, s.whenWord, _ = strings.Cut(attribute.Contents(), "=")
		}
	}
}

// isObject also holds for an object with a condition that is not yet decided, whose kind CUE does not give.
func isObject(v cue.Value) bool {
	return v.IncompleteKind() == cue.StructKind || v.IncompleteKind() == cue.BottomKind && fieldsOf(v) != nil
}

func (s *Schema) readType(v cue.Value) {
	s.kinds &= v.IncompleteKind()
	switch word, err := v.String(); {
	case v.IncompleteKind() == cue.ListKind:
		has := func(selector cue.Selector) bool { return v.LookupPath(cue.MakePath(selector)).Exists() }
		s.opaque = s.opaque || s.list.Exists() || !has(cue.AnyIndex) || has(cue.Index(0))
		s.list = v
	case err == nil:
		s.words = []string{word}
	case v.IsConcrete():
		s.opaque = true
	}
}

func (s *Schema) readBound(name string, arg cue.Value) {
	var limit any
	if text, err := arg.String(); err == nil {
		limit = text
	} else if number, err := arg.Float64(); err == nil {
		limit = number
	}
	keyword := keywords[name]
	if keyword == "" || limit == nil || s.keywords[keyword] != nil {
		s.opaque = true
		return
	}
	s.keywords[keyword] = limit
}

// limit returns a bound on a length, or 0.
func (s *Schema) limit(keyword string) int {
	limit, _ := s.keywords[keyword].(float64)
	return int(limit)
}

// load reads what a list or an object holds.
func (s *Schema) load() *Schema {
	s.once.Do(func() {
		if s.opaque || s.kinds != cue.ListKind && s.kinds != cue.StructKind {
			s.rest = anything
			return
		}
		s.pkg.mu.Lock()
		defer s.pkg.mu.Unlock()
		if s.kinds == cue.ListKind {
			s.rest = s.pkg.restOf(s.list, cue.AnyIndex, "[_]", cue.Index(0))
			return
		}
		s.fields = fieldsOf(s.value)
		for i := range s.fields {
			s.fields[i].schema = s.pkg.schemaOf(s.fields[i].value)
			s.fields[i].required = s.fields[i].required && s.fields[i].schema.whenKey == ""
		}
		if s.value.LookupPath(cue.MakePath(cue.AnyString)).Exists() {
			s.rest = s.pkg.restOf(s.value, cue.AnyString, `{"": _}`, cue.Str(""))
		} else if s.value.IncompleteKind() == cue.StructKind && s.value.Allows(cue.AnyString) {
			s.rest = anything
		}
	})
	return s
}

// restOf describes the X of [...X] or [string]: X. It takes X from an example, because on its own an X that embeds
// a definition refuses its other fields.
func (p *Package) restOf(v cue.Value, pattern cue.Selector, example string, at cue.Selector) *Schema {
	rest := v.LookupPath(cue.MakePath(pattern))
	if _, path := rest.ReferencePath(); !isDefinition(path) {
		rest = v.Unify(p.context.CompileString(example)).LookupPath(cue.MakePath(at))
	}
	return p.schemaOf(rest)
}

func fieldsOf(v cue.Value) (fields []field) {
	for it, err := v.Fields(cue.Optional(true)); err == nil && it.Next(); {
		required := it.Selector().ConstraintType() == cue.RequiredConstraint
		fields = append(fields, field{name: it.Selector().Unquoted(), required: required, value: it.Value()})
	}
	return fields
}

// child returns the schema of an item or a member, or nil for an unknown key, and whether it is a named field.
func (s *Schema) child(key string) (schema *Schema, named bool) {
	for i := range s.load().fields {
		if s.fields[i].name == key {
			return s.fields[i].schema, true
		}
	}
	return s.rest, false
}
