package document

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A layout is a Go type that maps to JSON in the plainest way: tagged structs, slices, pointers and scalars. Such
// types are converted directly, which is several times faster than going through JSON text.
type layout struct {
	elem    *layout
	members []memberLayout
	byKey   map[string]int
}

type memberLayout struct {
	key                 string
	index               []int
	omitEmpty, omitZero bool
	*layout
}

var layouts sync.Map // from reflect.Type to *layout

// layoutOf returns nil for a type that needs encoding/json.
func layoutOf(t reflect.Type) *layout {
	if known, ok := layouts.Load(t); ok {
		return known.(*layout)
	}
	l := newLayout(t, nil)
	layouts.Store(t, l)
	return l
}

func newLayout(t reflect.Type, within []reflect.Type) *layout {
	if slices.Contains(within, t) || hasOwnForm(t) {
		return nil
	}
	within = append(within, t)
	switch kind := t.Kind(); {
	case kind == reflect.String, kind == reflect.Bool, kind == reflect.Int, kind == reflect.Float64:
		return &layout{}
	case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Map && t.Key() == reflect.TypeFor[string]():
		if elem := newLayout(t.Elem(), within); elem != nil {
			return &layout{elem: elem}
		}
	case kind == reflect.Struct:
		if l := (&layout{byKey: map[string]int{}}); l.addFields(t, nil, within) {
			return l
		}
	}
	return nil
}

func hasOwnForm(t reflect.Type) bool {
	return t == reflect.TypeFor[json.Number]() || slices.ContainsFunc([]reflect.Type{
		reflect.TypeFor[json.Marshaler](), reflect.TypeFor[json.Unmarshaler](),
		reflect.TypeFor[encoding.TextMarshaler](), reflect.TypeFor[encoding.TextUnmarshaler](),
		reflect.TypeFor[interface{ IsZero() bool }](),
	}, reflect.PointerTo(t).Implements)
}

func (l *layout) addFields(t reflect.Type, prefix []int, within []reflect.Type) bool {
	for f := range t.Fields() {
		index := slices.Concat(prefix, f.Index)
		key, option, _ := strings.Cut(f.Tag.Get("json"), ",")
		if f.Anonymous && f.Tag == "" && f.IsExported() && f.Type.Kind() == reflect.Struct {
			if !l.addFields(f.Type, index, within) {
				return false
			}
			continue
		}
		member := memberLayout{key, index, option == "omitempty", option == "omitzero", newLayout(f.Type, within)}
		_, repeated := l.byKey[key]
		if repeated || key == "" || key == "-" || !f.IsExported() || member.layout == nil ||
			option != "" && !member.omitEmpty && !member.omitZero {
			return false
		}
		l.byKey[key] = len(l.members)
		l.members = append(l.members, member)
	}
	return true
}

func (m *memberLayout) omits(v reflect.Value) bool {
	if kind := v.Kind(); m.omitEmpty && (kind == reflect.Slice || kind == reflect.Map) {
		return v.Len() == 0
	}
	return (m.omitZero || m.omitEmpty && v.Kind() != reflect.Struct) && v.IsZero()
}
