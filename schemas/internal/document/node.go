// Package document reads JSON and YAML into one tree that keeps each value's line.
package document

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// The kinds of value. They are CUE's, which are bits.
const (
	Null   = cue.NullKind
	Bool   = cue.BoolKind
	Number = cue.NumberKind
	String = cue.StringKind
	List   = cue.ListKind
	Object = cue.StructKind
)

// Node is a value. A member of an object has a Key, and the Line of that key.
type Node struct {
	Key      string
	Text     string // of a scalar, as it was typed
	Children []Node
	Line     int32
	Kind     cue.Kind
	Unquoted bool // a YAML number or truth value, which its author may have meant as text
}

// Get returns an object's member, or nil. It may be called on nil.
func (n *Node) Get(key string) *Node {
	if n == nil || n.Kind != Object {
		return nil
	}
	for i := range n.Children {
		if n.Children[i].Key == key {
			return &n.Children[i]
		}
	}
	return nil
}

// Step returns an object's member or a list's item, or nil.
func (n *Node) Step(keyOrIndex string) *Node {
	if i, err := strconv.Atoi(keyOrIndex); err == nil && i >= 0 && i < len(n.Items()) {
		return &n.Children[i]
	}
	return n.Get(keyOrIndex)
}

// Items returns a list's items, and nothing for nil or another kind of value.
func (n *Node) Items() []Node {
	if n == nil || n.Kind != List {
		return nil
	}
	return n.Children
}

// TextOf returns the text of an object's scalar member, or "".
func (n *Node) TextOf(key string) string {
	if member := n.Get(key); member != nil && member.Kind != Null {
		return member.Text
	}
	return ""
}

// Set adds a member to an object, or replaces the one with its key.
func (n *Node) Set(member Node) {
	if old := n.Get(member.Key); old != nil {
		*old = member
		return
	}
	n.Children = append(slices.Clip(n.Children), member)
}

// True reports whether a truth value is true.
func (n *Node) True() bool { return strings.EqualFold(n.Text, "true") }

// Decimal gives a number as JSON writes it. YAML has more ways, such as +1, .5, 0x10 and 1_000.
func (n *Node) Decimal() string {
	if !n.Unquoted || json.Valid([]byte(n.Text)) {
		return n.Text
	}
	text := strings.ReplaceAll(n.Text, "_", "")
	for _, base := range []int{10, 0} {
		if whole, err := strconv.ParseInt(text, base, 64); err == nil {
			return strconv.FormatInt(whole, 10)
		}
	}
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	return ""
}

// Value gives the node as plain Go values. A number that Go cannot hold is 0, and so is -0.0.
func (n *Node) Value() any {
	switch n.Kind {
	case Bool:
		return n.True()
	case Number:
		if whole, err := strconv.ParseInt(n.Decimal(), 10, 64); err == nil {
			return whole
		} else if number, err := strconv.ParseFloat(n.Decimal(), 64); err == nil && number != 0 {
			return number
		}
		return 0
	case String:
		return n.Text
	case List:
		items := make([]any, len(n.Children))
		for i := range n.Children {
			items[i] = n.Children[i].Value()
		}
		return items
	case Object:
		members := make(map[string]any, len(n.Children))
		for i := range n.Children {
			members[n.Children[i].Key] = n.Children[i].Value()
		}
		return members
	}
	return nil
}

// Decode stores the value in a Go value, as encoding/json would.
func (n *Node) Decode(into any) error {
	data, err := jsonv2.Marshal(n.Value(), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}
