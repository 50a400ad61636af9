package secrets

import (
	"reflect"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// freeText names the fields that hold prose or code. The others hold ids, paths and words of a fixed list, which
// must stay as they are even if a password is "security".
var freeText = map[string]bool{
	"body": true, "detail": true, "diff": true, "joined": true, "lines": true, "message": true, "note": true, "problem": true, "quote": true,
	"reason": true, "replacement": true, "subject": true, "summary": true, "suppressed": true, "text": true, "title": true, "url": true,
}

// Apply returns a copy of a document in which the secrets are masked.
func Apply[T any](m *Mask, document T) T {
	if m != nil {
		m.walk(reflect.ValueOf(&document).Elem(), "")
	}
	return document
}

// walk masks a value in place. It first copies whatever the value shares with the engine's input.
func (m *Mask) walk(v reflect.Value, field string) {
	switch v.Kind() {
	case reflect.String:
		if freeText[strings.ToLower(field)] {
			v.SetString(m.text(v.String()))
		}
	case reflect.Pointer:
		if !v.IsNil() {
			v.Set(m.copied(v.Elem(), field).Addr())
		}
	case reflect.Interface:
		if !v.IsNil() {
			v.Set(m.copied(v.Elem(), field))
		}
	case reflect.Slice:
		if v.Len() > 0 {
			v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
		}
		for i := range v.Len() {
			m.walk(v.Index(i), field)
		}
	case reflect.Map:
		if v.Len() > 0 {
			fresh := reflect.MakeMap(v.Type())
			for key, value := range v.Seq2() {
				fresh.SetMapIndex(key, m.copied(value, key.String()))
			}
			v.Set(fresh)
		}
	case reflect.Struct:
		m.walkStruct(v)
	}
}

func (m *Mask) copied(v reflect.Value, field string) reflect.Value {
	fresh := reflect.New(v.Type()).Elem()
	fresh.Set(v)
	m.walk(fresh, field)
	return fresh
}

func (m *Mask) walkStruct(v reflect.Value) {
	switch it := v.Addr().Interface().(type) {
	case *schemas.Fix:
		// Applying it would write the mask into the code.
		if m.text(it.Replacement) != it.Replacement {
			it.Replacement = ""
		}
	case *schemas.Location:
		// A stored review is judged again, and a masked quote would then look invented.
		if m.text(it.Quote) != it.Quote {
			it.Quote = ""
		}
	case *schemas.ReportFinding:
		m.finding(it)
	}
	for i := range v.NumField() {
		if field := v.Type().Field(i); field.IsExported() {
			m.walk(v.Field(i), field.Name)
		}
	}
}

// finding masks what cannot be found by its text: a line that is short or cut, and the words that sources share.
func (m *Mask) finding(f *schemas.ReportFinding) {
	if f.Excerpt != nil && len(f.Locations) > 0 {
		f.Excerpt = &schemas.Excerpt{Line: f.Excerpt.Line, Lines: slices.Clone(f.Excerpt.Lines)}
		for i := range f.Excerpt.Lines {
			if m.lines[line{f.Locations[0].Path, f.Excerpt.Line + i}] {
				f.Excerpt.Lines[i] = masked
			}
		}
	}
	tells := func(s schemas.Source) bool { return m.text(s.Title+"\n"+s.Body) != s.Title+"\n"+s.Body }
	if m.text(f.Body) != f.Body || slices.ContainsFunc(f.Sources, tells) {
		f.Sources = slices.Clone(f.Sources)
		for i := range f.Sources {
			f.Sources[i].Joined = ""
		}
	}
}
