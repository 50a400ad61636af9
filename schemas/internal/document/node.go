// Package document reads JSON and YAML into one tree that keeps each value's line.
package document

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// Kind is the type of a value. Kinds are bits, so that a set of them is a Kind too.
type Kind uint8

// The kinds of value.
const (
	Null Kind = 1 << iota
	Bool
	Number
	String
	List
	Object
)

// Node is a value. A member of an object has a Key, and the Line of that key.
type Node struct {
	Key      string
	Text     string // of a scalar, as it was typed
	Children []Node
	Line     int32
	Kind     Kind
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

// AppendJSON appends the value as JSON.
func (n *Node) AppendJSON(out []byte) []byte {
	switch n.Kind {
	case Bool:
		return strconv.AppendBool(out, n.True())
	case Number:
		return append(out, n.Decimal()...)
	case String:
		return appendString(out, n.Text)
	case List:
		return append(n.appendChildren(append(out, '[')), ']')
	case Object:
		return append(n.appendChildren(append(out, '{')), '}')
	}
	return append(out, "null"...)
}

func (n *Node) appendChildren(out []byte) []byte {
	for i := range n.Children {
		if i > 0 {
			out = append(out, ',')
		}
		if n.Kind == Object {
			out = append(appendString(out, n.Children[i].Key), ':')
		}
		out = n.Children[i].AppendJSON(out)
	}
	return out
}

func appendString(out []byte, text string) []byte {
	quoted, _ := json.Marshal(text) // a string always marshals
	return append(out, quoted...)
}
