package document

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// jsonParser exists because encoding/json gives neither lines nor repeated keys, and its token stream is slow.
type jsonParser struct {
	text   string
	at     int
	line   int
	values int
	open   []Node // the children so far of every list and object that is not yet closed
}

func parseJSON(text string) (*Node, error) {
	return (&jsonParser{text: text, line: 1}).document()
}

func (p *jsonParser) document() (*Node, error) {
	root, err := p.value(1)
	if err != nil {
		return nil, err
	}
	if p.peek(); p.at < len(p.text) {
		return nil, p.unexpected("the end of the document")
	}
	return &root, nil
}

// peek skips white space and returns the next byte, or 0 at the end.
func (p *jsonParser) peek() byte {
	for ; p.at < len(p.text); p.at++ {
		switch c := p.text[p.at]; c {
		case '\n':
			p.line++
		case ' ', '\t', '\r':
		default:
			return c
		}
	}
	return 0
}

func (p *jsonParser) unexpected(want string) error {
	if p.at >= len(p.text) {
		return errorAt(p.line, "the JSON is cut short; expected %s", want)
	}
	found, _ := utf8.DecodeRuneInString(p.text[p.at:])
	return errorAt(p.line, "found %q in the JSON; expected %s", found, want)
}

func (p *jsonParser) value(depth int) (node Node, err error) {
	first := p.peek()
	p.values++
	if err := checkLimits(p.line, depth, p.values); err != nil {
		return node, err
	}
	node.Line = int32(p.line)
	switch first {
	case '{':
		node.Kind = Object
		if node.Children, err = p.children('}', depth); err == nil {
			err = checkKeys(node.Children)
		}
	case '[':
		node.Kind = List
		node.Children, err = p.children(']', depth)
	case '"':
		node.Kind = String
		node.Text, err = p.string()
	default:
		node.Kind, node.Text, err = p.word()
	}
	return node, err
}

func (p *jsonParser) children(closer byte, depth int) ([]Node, error) {
	p.at++
	start := len(p.open)
	for p.peek() != closer {
		if len(p.open) > start {
			if p.peek() != ',' {
				return nil, p.unexpected("',' or " + strconv.QuoteRune(rune(closer)))
			}
			p.at++
		}
		child, err := p.child(closer == '}', depth+1)
		if err != nil {
			return nil, err
		}
		if p.open = append(p.open, child); len(p.open) > maxItems {
			return nil, errorAt(p.line, "a list or object has more than the limit of %d items", maxItems)
		}
	}
	p.at++
	children := slices.Clone(p.open[start:])
	p.open = p.open[:start]
	return children, nil
}

func (p *jsonParser) child(keyed bool, depth int) (Node, error) {
	if !keyed {
		return p.value(depth)
	}
	if p.peek() != '"' {
		return Node{}, p.unexpected("a key in double quotes")
	}
	line := p.line
	key, err := p.string()
	if err != nil {
		return Node{}, err
	}
	if p.peek() != ':' {
		return Node{}, p.unexpected("':'")
	}
	p.at++
	member, err := p.value(depth)
	member.Key, member.Line = key, int32(line)
	return member, err
}

func (p *jsonParser) string() (string, error) {
	start, escaped := p.at, false
	for p.at++; p.at < len(p.text); p.at++ {
		switch c := p.text[p.at]; {
		case c == '"':
			p.at++
			if escaped {
				return p.unescape(p.text[start:p.at])
			}
			return p.text[start+1 : p.at-1], nil
		case c == '\\':
			escaped = true
			p.at++
		case c < ' ':
			return "", p.unexpected(`a closing quote, or an escape such as \n`)
		}
	}
	return "", p.unexpected("a closing quote")
}

func (p *jsonParser) unescape(quoted string) (string, error) {
	var plain strings.Builder
	plain.Grow(len(quoted))
	for rest := quoted[1 : len(quoted)-1]; ; {
		before, after, found := strings.Cut(rest, `\`)
		plain.WriteString(before)
		if !found {
			return plain.String(), nil
		}
		i := strings.IndexByte(`nt"\r/`, after[0])
		if i < 0 {
			break // the rarer escapes are for encoding/json
		}
		plain.WriteByte("\n\t\"\\\r/"[i])
		rest = after[1:]
	}
	var text string
	if err := json.Unmarshal([]byte(quoted), &text); err != nil {
		return "", errorAt(p.line, `a JSON string has a bad escape; write a backslash as \\`)
	}
	return text, nil
}

// word reads a number, true, false or null.
func (p *jsonParser) word() (Kind, string, error) {
	word := p.text[p.at:]
	if end := strings.IndexAny(word, ",]}[{:\" \t\r\n"); end >= 0 {
		word = word[:end]
	}
	p.at += len(word)
	switch {
	case word == "":
		return 0, "", p.unexpected("a value")
	case word == "null":
		return Null, word, nil
	case word == "true" || word == "false":
		return Bool, word, nil
	case word[0] != '0' && strings.Trim(word, "0123456789") == "", json.Valid([]byte(word)):
		return Number, word, nil
	}
	return 0, "", errorAt(p.line, "found %s in the JSON; expected a value", Quote(word))
}
