// Package document reads JSON and YAML into plain Go values, and finds the lines that they stand on.
package document

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// Document is a parsed file.
type Document struct {
	// Value is made of Object, []any, string, bool, nil, json.Number and Unquoted.
	Value any
	// Line returns the line of what a path of keys and list indexes leads to, or 0.
	Line func(path []string) int
}

// Object is a JSON object or a YAML mapping.
type Object = map[string]any

// Unquoted is a YAML number or truth value, which its author may have meant as text.
type Unquoted struct {
	Text  string
	Value any // a bool or a json.Number
}

// At returns what a path of keys and list indexes leads to, or nil.
func At(value any, path ...string) any {
	for _, step := range path {
		items, _ := value.([]any)
		members, _ := value.(Object)
		value = members[step]
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(items) {
			value = items[i]
		}
	}
	return value
}

// Text returns the scalar at a path as it was typed, or "".
func Text(value any, path ...string) string {
	switch scalar := At(value, path...).(type) {
	case Unquoted:
		return scalar.Text
	case string, bool, json.Number, int64, float64:
		return fmt.Sprint(scalar)
	}
	return ""
}

// Field writes a path as in findings[2].title or rules["gate.important"].
func Field(value any, path []string) (field string) {
	for _, step := range path {
		_, inList := value.([]any)
		switch quoted := Quote(step); {
		case inList:
			field += "[" + step + "]"
		case step == "" || quoted != `"`+step+`"` || strings.ContainsAny(step, ". []:"):
			field += "[" + quoted + "]"
		default:
			field += "." + step
		}
		value = At(value, step)
	}
	return strings.TrimPrefix(field, ".")
}

// Quote makes a document's text safe and short enough for a message.
func Quote(text string) string {
	if start := fmt.Sprintf("%.100s", text); start != text {
		text = start + "…"
	}
	return strconv.Quote(text)
}
