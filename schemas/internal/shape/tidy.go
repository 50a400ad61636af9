package shape

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"cuelang.org/go/cue"

	"github.com/reviewctl/reviewctl/schemas/internal/document"
)

// Tidy mends, in place, what has only one reading: it drops null members and reads 3.0 as 3. If lenient, it also reads
// an unquoted scalar as the text typed, and a word in any letter case. Numbers become int64 or float64 if they fit.
func (s *Schema) Tidy(value any, lenient bool) any {
	switch value := value.(type) {
	case document.Unquoted:
		if s.kinds&^cue.NullKind == cue.StringKind {
			return s.Tidy(value.Text, lenient)
		}
		return s.Tidy(value.Value, lenient)
	case string:
		if i := slices.IndexFunc(s.words, func(word string) bool { return strings.EqualFold(word, value) }); i >= 0 && lenient && !slices.Contains(s.words, value) {
			return s.words[i]
		}
	case json.Number:
		return s.number(value)
	case []any:
		for i := range value {
			value[i] = cmp.Or(s.load().rest, anything).Tidy(value[i], lenient)
		}
	case document.Object:
		s.tidyMembers(value, lenient)
	}
	return value
}

func (s *Schema) tidyMembers(object document.Object, lenient bool) {
	for key, member := range object {
		inner, _ := s.child(key)
		number, isNumber := member.(json.Number)
		switch {
		case inner == nil:
		case member == nil && (inner.kinds == cue.TopKind || inner.kinds&cue.NullKind == 0):
			delete(object, key)
		case isNumber && lenient && inner.kinds == cue.StringKind && (key == "id" || key == "finding"):
			object[key] = number.String()
		default:
			object[key] = inner.Tidy(member, lenient)
		}
	}
}

func (s *Schema) number(text json.Number) any {
	const exact = 1 << 53 // up to here, a float64 holds every whole number
	if whole, err := text.Int64(); err == nil {
		return whole
	}
	switch number, err := text.Float64(); {
	case err != nil, s.kinds == cue.IntKind && math.Abs(number) >= exact:
		return text
	case number == 0, s.kinds == cue.IntKind && number == math.Trunc(number):
		return int64(number)
	default:
		return number
	}
}
