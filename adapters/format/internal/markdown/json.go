package markdown

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

var hump = regexp.MustCompile(`([a-z])([A-Z])`)

// ReadJSON reads JSON in a shape of its writer's own, with the grammar for Markdown: a key is a title or the name of
// a field, and an element of a list is an item. It returns no review for JSON that is broken or shows no sign of being one.
func ReadJSON(data []byte) []schemas.Review {
	if len(data) > MaxBytes || !jsontext.Value(data).IsValid() {
		return nil
	}
	r := jsonReader{dec: jsontext.NewDecoder(bytes.NewBuffer(data)), lines: reading.Lines{Data: data}}
	root, key := &node{}, ""
	if r.dec.PeekKind() == '[' {
		key = "findings"
	}
	r.value(root, key, false)
	if r.tooDeep || r.scalars == 0 { // an empty list alone says too little
		return nil
	}
	d := &document{blocks: []block{{}}}
	d.walk(root, scope{})
	return d.reviews()
}

type jsonReader struct {
	dec     *jsontext.Decoder
	lines   reading.Lines
	scalars int
	tooDeep bool
}

// value adds the next value to a parent. Within an item, nested objects only group its fields.
func (r *jsonReader) value(parent *node, key string, inItem bool) {
	if r.dec.StackDepth() > maxNesting {
		r.tooDeep = r.dec.SkipValue() == nil
		return
	}
	token, _ := r.dec.ReadToken()
	line := r.lines.At(int(r.dec.InputOffset()))
	at := block{first: line, last: line}
	switch kind := token.Kind(); {
	case kind == '{' || kind == '[':
		holdsItems := kind == '[' && (!inItem || r.dec.PeekKind() == '{' && sectionOf(key).role == findings || r.dec.PeekKind() == ']' && among(key, "findings|issues"))
		if key != "" && (holdsItems || !inItem) {
			at.kind, at.level, at.text = heading, 2, key
			parent = parent.adopt(newNode(at, false))
		}
		r.members(parent, key, kind, holdsItems, inItem)
	case kind != 'n':
		r.scalars++
		if n := scalarNode(at, key, token.String(), inItem); n != nil {
			parent.adopt(n)
		}
	}
}

func (r *jsonReader) members(parent *node, key string, kind jsontext.Kind, holdsItems, inItem bool) {
	for r.dec.PeekKind() != '}' && r.dec.PeekKind() != ']' {
		line := r.lines.At(int(r.dec.InputOffset()))
		switch {
		case kind == '{':
			name, _ := r.dec.ReadToken()
			r.value(parent, strings.Join(words(hump.ReplaceAllString(opening(name.String()), "$1 $2")), " "), inItem)
		case holdsItems && r.dec.PeekKind() == '{':
			entry := parent.adopt(&node{block: block{first: line, last: line, marker: bullet, depth: 1, object: true}, style: item})
			if r.value(entry, "", true); len(entry.children) > 0 {
				entry.first, entry.text = entry.children[0].first, opening(source(nil, entry.children))
			}
			if entry.isGroup() {
				parent.children = append(parent.children[:len(parent.children)-1], entry.children...)
			}
		case holdsItems:
			r.value(parent, "", false)
		default:
			r.value(parent, key, true)
		}
	}
	if _, _ = r.dec.ReadToken(); holdsItems && len(parent.children) == 0 {
		parent.adopt(newNode(block{text: "None.", first: parent.first}, false))
	}
}

func scalarNode(at block, key, value string, inItem bool) *node {
	name := nameOf(key)
	switch truth := value == "true" || value == "false"; {
	case strings.TrimSpace(value) == "":
		return nil
	case key == "":
		at.text, at.marker, at.depth = value, bullet, 1
		return newNode(at, false)
	case truth && inItem && isLabel(name): // "blocking": true
		return fieldNode(at, "type", map[string]string{"true": key, "false": "non-blocking"}[value])
	case truth && !inItem && verdictOf(key, false) == schemas.Approve:
		return fieldNode(at, "verdict", value)
	case !inItem && isUnfinished(key, value):
		at.text = "Review incomplete: " + key + " is " + value
		return newNode(at, false)
	case inItem:
		return fieldNode(at, key, value)
	}
	at.text = key + ": " + value
	n := newNode(at, false)
	if n.field != verdictField && n.field != statusField && key != "summary" {
		n.field = detailField
	}
	return n
}

// isGroup reports whether an object only holds the findings of one file or one reviewer.
func (n *node) isGroup() bool {
	return !n.has(severityField, textField) && slices.ContainsFunc(n.children, func(c *node) bool { return c.style == headed })
}

func (n *node) adopt(child *node) *node {
	n.children = append(n.children, child)
	return child
}

// isUnfinished reports whether a member says that the reviewer did not get to the end.
func isUnfinished(key, value string) bool {
	const unfinished = "error|is error|skipped|partial|incomplete|truncated|timeout|timed out|cancelled|aborted|pending"
	return among(key, "success|ok|complete|completed") && value == "false" || among(key, unfinished) && !among(value, "false|0") || among(key, "status|state") && among(strings.Join(words(value), " "), unfinished)
}
