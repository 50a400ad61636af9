package facts

import (
	"reflect"
	"sync"
	"unicode/utf8"

	"github.com/open-policy-agent/opa/v1/ast"
)

// toTerm converts a value by its JSON tags, and a nil list or map to an empty one. Going through JSON would take
// several times as long as judging.
func toTerm(tagged any) *ast.Term { return convert(reflect.ValueOf(tagged)) }

func convert(v reflect.Value) *ast.Term {
	switch v.Kind() {
	case reflect.String:
		if !utf8.ValidString(v.String()) {
			return ast.StringTerm(string([]rune(v.String()))) // as a recorded case has it
		}
		return ast.InternedTerm(v.String())
	case reflect.Bool:
		return ast.InternedTerm(v.Bool())
	case reflect.Int, reflect.Int64:
		return ast.InternedTerm(int(v.Int()))
	case reflect.Float64:
		return ast.FloatNumberTerm(v.Float())
	case reflect.Pointer:
		return convert(v.Elem())
	case reflect.Slice:
		items := make([]*ast.Term, v.Len())
		for i := range items {
			items[i] = convert(v.Index(i))
		}
		return ast.ArrayTerm(items...)
	case reflect.Map:
		var members [][2]*ast.Term
		for key, value := range v.Seq2() {
			members = append(members, ast.Item(convert(key), convert(value)))
		}
		return ast.ObjectTerm(members...)
	}
	fields := fieldsOf(v.Type())
	members := make([][2]*ast.Term, len(fields))
	for i, f := range fields {
		members[i] = ast.Item(f.key, convert(v.FieldByIndex(f.index)))
	}
	return ast.ObjectTerm(members...)
}

type field struct {
	key   *ast.Term
	index []int
}

var knownFields sync.Map // of []field, by type

func fieldsOf(t reflect.Type) []field {
	known, _ := knownFields.Load(t)
	fields, _ := known.([]field)
	if fields != nil {
		return fields
	}
	for _, f := range reflect.VisibleFields(t) {
		if key := f.Tag.Get("json"); key != "" && key != "-" {
			fields = append(fields, field{ast.StringTerm(key), f.Index})
		}
	}
	knownFields.Store(t, fields)
	return fields
}
