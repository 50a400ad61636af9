package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"
	"strconv"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// lenient is encoding/json's encoding, except that NaN and infinity become text: a fault of that one field, where
// encoding/json would give up.
var lenient = jsonv2.JoinOptions(jsonv1.DefaultOptionsV1(), jsonv2.WithMarshalers(jsonv2.JoinMarshalers(
	jsonv2.MarshalFunc(func(number json.Number) ([]byte, error) { return json.Marshal(number) }),
	jsonv2.MarshalFunc(func(number float64) ([]byte, error) {
		if math.IsNaN(number) || math.IsInf(number, 0) {
			return json.Marshal(strconv.FormatFloat(number, 'g', -1, 64))
		}
		return json.Marshal(number)
	}),
)))

// From gives the document that a Go value would be as JSON, without lines.
func From(value any, limits Limits) (*Node, error) {
	data, err := jsonv2.Marshal(value, lenient)
	if err != nil {
		return nil, err
	}
	return readJSON(data, 0, limits)
}

// jsonReader gathers tokens into nodes.
type jsonReader struct {
	*jsontext.Decoder
	limits       Limits
	data         []byte
	offset, line int
	values       int
}

func readJSON(data []byte, firstLine int, limits Limits) (*Node, error) {
	// checkKeys finds repeated keys, and names both lines. An escape for half a character is replaced.
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	r := jsonReader{Decoder: decoder, limits: limits, data: data, line: firstLine}
	root, err := r.value(1)
	if cause, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return nil, errorAt(r.lineAt(int(cause.ByteOffset)), "%s", syntaxMessage(cause.Err))
	} else if err != nil {
		return nil, err
	}
	if rest := bytes.TrimLeft(data[r.InputOffset():], " \t\r\n"); len(rest) > 0 {
		return nil, errorAt(r.lineAt(len(data)-len(rest)), "text follows the JSON; expected the end of the document")
	}
	return &root, nil
}

func syntaxMessage(cause error) string {
	message := "bad JSON: " + cause.Error()
	switch {
	case errors.Is(cause, io.ErrUnexpectedEOF):
		return "the JSON is cut short"
	case strings.Contains(message, "escape"):
		return message + `; write a backslash as \\`
	case strings.Contains(message, "in string"):
		return message + `; expected a closing quote, or an escape such as \n`
	case strings.Contains(message, "',' at start of value"):
		return message + "; a comma stands only between two items"
	}
	return message
}

func (r *jsonReader) lineAt(offset int) int {
	if offset = min(offset, len(r.data)); offset > r.offset {
		r.line += bytes.Count(r.data[r.offset:offset], []byte("\n"))
		r.offset = offset
	}
	return r.line
}

func (r *jsonReader) value(depth int) (Node, error) {
	token, err := r.ReadToken()
	if err != nil {
		return Node{}, err
	}
	node := Node{Line: int32(r.lineAt(int(r.InputOffset())))}
	r.values++
	if err := r.limits.check(r.line, depth, r.values); err != nil {
		return node, err
	}
	switch token.Kind() {
	case '{':
		node.Kind = Object
		if err = r.children(&node, '}', depth+1); err == nil {
			err = checkKeys(node.Children)
		}
	case '[':
		node.Kind = List
		err = r.children(&node, ']', depth+1)
	case '"':
		node.Kind, node.Text = String, token.String()
	case '0':
		node.Kind, node.Text = Number, token.String()
	case 'n':
		node.Kind = Null
	default:
		node.Kind, node.Text = Bool, token.String()
	}
	return node, err
}

func (r *jsonReader) children(parent *Node, closer jsontext.Kind, depth int) error {
	for r.PeekKind() != closer {
		var key string
		var line int
		if parent.Kind == Object {
			token, err := r.ReadToken()
			if err != nil {
				return err
			}
			key, line = token.String(), r.lineAt(int(r.InputOffset()))
		}
		child, err := r.value(depth)
		if err != nil {
			return err
		}
		if parent.Kind == Object {
			child.Key, child.Line = key, int32(line)
		}
		if parent.Children = append(parent.Children, child); len(parent.Children) > r.limits.Items {
			return errorAt(r.line, "a list or object has more than the limit of %d items", r.limits.Items)
		}
	}
	_, err := r.ReadToken()
	return err
}
