package shape

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	cueerrors "cuelang.org/go/cue/errors"

	"github.com/reviewctl/reviewctl/schemas/internal/document"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

const (
	maxTogether = 8    // items of a list or map that CUE gets in one piece with what holds them
	maxRefined  = 1000 // faults that are worth a search for typos; later ones are only counted
)

// Fault is something wrong in a document. Its message is made on demand, because a document can have millions of
// faults and only the first are shown.
type Fault struct {
	Path    []string
	Message func() string
}

// Check reports each fault of a tidy value, and whether there was none.
func (s *Schema) Check(value any, report func(Fault)) bool {
	c := checker{report: report}
	c.value(s, value, nil, false)
	return c.faults == 0
}

// A child is an item of a list or a member of an object.
type child struct {
	key    string
	value  any
	schema *Schema // nil for an unknown key
	apart  bool    // CUE gets it on its own, and not with its parent
}

func (s *Schema) children(value any) iter.Seq[child] {
	items, _ := value.([]any)
	members, _ := value.(document.Object)
	long := len(items)+len(members) > maxTogether && s.splits()
	return func(yield func(child) bool) {
		for i, item := range items {
			if !yield(child{strconv.Itoa(i), item, s.load().rest, long && i >= s.limit("minItems")}) {
				return
			}
		}
		for _, key := range slices.Sorted(maps.Keys(members)) {
			if inner, named := s.child(key); !yield(child{key, members[key], inner, long && !named}) {
				return
			}
		}
	}
}

func (s *Schema) splits() bool { return s.pkg != nil && s.pkg.Splits && !s.opaque }

// piece gives a value without the children that CUE gets apart.
func (s *Schema) piece(value any) any {
	kind := kindOf(value)
	switch {
	case s == nil || s == anything || s.kinds&kind == 0:
		return nil // CUE refuses it, or takes it, whatever it is
	case s.bare && s.splits():
		return "" // any text will do, and more pieces are then alike
	case !s.splits() || kind != cue.ListKind && kind != cue.StructKind:
		return value
	}
	items, members := []any{}, document.Object{}
	for c := range s.children(value) {
		if !c.apart && kind == cue.ListKind {
			items = append(items, c.schema.piece(c.value))
		} else if !c.apart {
			members[c.key] = c.schema.piece(c.value)
		}
	}
	if kind == cue.ListKind {
		return items
	}
	return members
}

// A checker walks a document, and has CUE judge each piece of it.
type checker struct {
	report func(Fault)
	faults int
}

func (c *checker) fault(path []string, message func() string) {
	c.faults++
	c.report(Fault{Path: slices.Clone(path), Message: message})
}

// value checks a value. If CUE has accepted it as part of a piece, it only looks for the children that were left out.
func (c *checker) value(s *Schema, value any, path []string, accepted bool) {
	complaint := func() string { return s.complaint(value) }
	if s.kinds&kindOf(value) == 0 || s.exceeds(value) != "" {
		c.fault(path, complaint)
		return
	}
	var refusal error
	if !accepted && !s.bare {
		refusal = s.validate(s.piece(value))
	}
	before := c.faults
	misspelt := c.children(s, value, path, refusal == nil)
	object, isObject := value.(document.Object)
	if refusal != nil && isObject {
		c.missing(s, object, path, misspelt)
	}
	switch {
	case refusal == nil || c.faults > before:
	case s.opaque || isObject:
		c.quoteCUE(s, value, path, cueerrors.Errors(refusal)[0])
	default:
		c.fault(path, complaint)
	}
}

// children returns the keys that unknown ones were meant to be, so that one slip is one fault.
func (c *checker) children(s *Schema, value any, path []string, accepted bool) (meant []string) {
	for child := range s.children(value) {
		switch {
		case child.schema != nil:
			// An opaque field may depend on its neighbours, so only the object as a whole can be refused.
			inObject := child.schema.opaque && kindOf(value) == cue.StructKind
			c.value(child.schema, child.value, append(path, child.key), !child.apart && (accepted || inObject))
		case child.apart || !accepted:
			c.fault(append(path, child.key), func() string { return "unknown key; " + s.choose(child.key) })
			if c.faults < maxRefined {
				nearest, _ := suggest.Nearest(child.key, s.names(false))
				meant = append(meant, nearest)
			}
		}
	}
	return meant
}

func (c *checker) missing(s *Schema, object document.Object, path, misspelt []string) {
	for _, f := range s.load().fields {
		when := ""
		if key, word := f.schema.whenKey, f.schema.whenWord; key != "" && cmp.Or(object[key], "") == word {
			when = fmt.Sprintf(" when %s is %s", key, cmp.Or(word, "absent"))
		}
		if _, present := object[f.name]; !present && (f.required || when != "") && !slices.Contains(misspelt, f.name) {
			c.fault(append(path, f.name), func() string { return "missing; expected " + f.schema.wanted() + when })
		}
	}
}

// quoteCUE reports a fault in CUE's own words, when no part of a value is at fault by itself.
func (c *checker) quoteCUE(s *Schema, value any, path []string, cause cueerrors.Error) {
	labels := cause.Path()
	for _, label := range labels[min(len(labels), len(s.value.Path().Selectors())):] {
		if key, err := strconv.Unquote(label); err == nil {
			label = key
		}
		path, value = append(path, label), document.At(value, label)
	}
	c.fault(path, func() string {
		format, args := cause.Msg()
		if strings.Contains(format, "disjunction") {
			return "found " + Describe(value) + ", which is none of the forms that the schema allows"
		}
		return fmt.Sprintf("%.300s", fmt.Sprintf(format, args...))
	})
}
