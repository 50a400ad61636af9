package document

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// From gives the document that a Go value would be as JSON, without lines.
func From(value any) (*Node, error) {
	if v := reflect.ValueOf(value); v.IsValid() {
		if l := layoutOf(v.Type()); l != nil {
			var b builder
			root := b.value(l, v)
			return &root, checkLimits(0, 0, b.values)
		}
	}
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return (&jsonParser{text: string(data)}).document()
}

type builder struct {
	values int
	open   []Node // the members so far of every struct that is not yet done
}

func (b *builder) value(l *layout, v reflect.Value) Node {
	kind := v.Kind()
	if b.values > maxValues || l.elem != nil && v.IsNil() {
		return Node{Kind: Null}
	}
	if kind == reflect.Pointer {
		return b.value(l.elem, v.Elem())
	}
	b.values++
	switch kind {
	case reflect.Struct:
		return Node{Kind: Object, Children: b.fields(l, v)}
	case reflect.Map:
		return Node{Kind: Object, Children: b.entries(l, v)}
	case reflect.Slice:
		items := make([]Node, v.Len())
		for i := range items {
			items[i] = b.value(l.elem, v.Index(i))
		}
		return Node{Kind: List, Children: items}
	}
	return scalarFrom(v)
}

func (b *builder) fields(l *layout, v reflect.Value) []Node {
	start := len(b.open)
	for i := range l.members {
		m := &l.members[i]
		if field := v.FieldByIndex(m.index); !m.omits(field) {
			member := b.value(m.layout, field)
			member.Key = m.key
			b.open = append(b.open, member)
		}
	}
	members := slices.Clone(b.open[start:])
	b.open = b.open[:start]
	return members
}

func (b *builder) entries(l *layout, v reflect.Value) []Node {
	var members []Node
	for key, value := range v.Seq2() {
		member := b.value(l.elem, value)
		member.Key = validText(key.String())
		members = append(members, member)
	}
	slices.SortFunc(members, func(a, b Node) int { return strings.Compare(a.Key, b.Key) })
	return members
}

func scalarFrom(v reflect.Value) Node {
	switch v.Kind() {
	case reflect.Bool:
		return Node{Kind: Bool, Text: strconv.FormatBool(v.Bool())}
	case reflect.Int:
		return Node{Kind: Number, Text: strconv.FormatInt(v.Int(), 10)}
	case reflect.Float64:
		node := Node{Kind: Number, Text: strconv.FormatFloat(v.Float(), 'g', -1, 64)}
		if math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0) {
			node.Kind = String // a fault of this one field, where encoding/json would give up
		}
		return node
	}
	return Node{Kind: String, Text: validText(v.String())}
}

func validText(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return string([]rune(text))
}

// Decode stores the value in a Go value, as encoding/json would.
func (n *Node) Decode(into any) error {
	if v := reflect.ValueOf(into); v.Kind() == reflect.Pointer && !v.IsNil() {
		if l := layoutOf(v.Type()); l != nil && n.store(l.elem, v.Elem()) {
			return nil
		}
	}
	return json.Unmarshal(n.AppendJSON(nil), into)
}

// store reports false for whatever does not fit exactly, and leaves it to encoding/json to cope or complain.
func (n *Node) store(l *layout, v reflect.Value) bool {
	switch kind := v.Kind(); {
	case kind == reflect.Pointer && n.Kind != Null:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		return n.store(l.elem, v.Elem())
	case kind == reflect.Struct && n.Kind == Object:
		for i := range n.Children {
			m, ok := l.byKey[n.Children[i].Key]
			if !ok || !n.Children[i].store(l.members[m].layout, v.FieldByIndex(l.members[m].index)) {
				return false
			}
		}
		return true
	case kind == reflect.Map && n.Kind == Object:
		return n.storeEntries(l, v)
	case kind == reflect.Slice && n.Kind == List:
		v.Set(reflect.MakeSlice(v.Type(), len(n.Children), len(n.Children)))
		for i := range n.Children {
			if !n.Children[i].store(l.elem, v.Index(i)) {
				return false
			}
		}
		return true
	}
	return n.storeScalar(v)
}

func (n *Node) storeEntries(l *layout, v reflect.Value) bool {
	if v.IsNil() {
		v.Set(reflect.MakeMap(v.Type()))
	}
	for i := range n.Children {
		value := reflect.New(v.Type().Elem()).Elem()
		if !n.Children[i].store(l.elem, value) {
			return false
		}
		v.SetMapIndex(reflect.ValueOf(n.Children[i].Key), value)
	}
	return true
}

func (n *Node) storeScalar(v reflect.Value) bool {
	switch kind := v.Kind(); {
	case kind == reflect.String && n.Kind == String:
		v.SetString(n.Text)
	case kind == reflect.Bool && n.Kind == Bool:
		v.SetBool(n.True())
	case kind == reflect.Int && n.Kind == Number:
		number, err := strconv.Atoi(n.Decimal())
		v.SetInt(int64(number))
		return err == nil
	case kind == reflect.Float64 && n.Kind == Number:
		number, err := strconv.ParseFloat(n.Decimal(), 64)
		v.SetFloat(number)
		return err == nil
	default:
		return false
	}
	return true
}
