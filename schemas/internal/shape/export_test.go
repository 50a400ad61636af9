package shape

import (
	"math/rand/v2"
	"strconv"
	"strings"

	"cuelang.org/go/cue/token"

	"github.com/reviewctl/reviewctl/schemas/internal/document"
)

func (s *Schema) Partial() bool { return s.partial }

func (s *Schema) Explained(root *document.Node) bool {
	e := explainer{report: func(Fault) {}}
	e.value(s.root, root)
	return e.faults == 0
}

func (s *Schema) Proven(root *document.Node) bool { return s.prove(root) }

func (s *Schema) Unified(root *document.Node) bool { return s.unify(root, func(Fault) {}) }

// Example makes a document that is valid but for about one slip, or none, and that lies close to the limits.
func (s *Schema) Example(seed uint64) *document.Node {
	counter := examples{Rand: rand.New(rand.NewPCG(seed, 0)), slipAt: -1}
	counter.value(s.root, 0)
	maker := examples{Rand: rand.New(rand.NewPCG(seed, 0)), slipAt: counter.IntN(counter.choices * 3 / 2)}
	return new(maker.value(s.root, 0))
}

type examples struct {
	*rand.Rand
	choices, slipAt int
}

func (e *examples) slip() bool {
	e.choices++
	return e.choices-1 == e.slipAt
}

func (e *examples) value(s *shape, depth int) document.Node {
	if e.slip() && e.IntN(2) == 0 {
		return []document.Node{{Kind: document.Bool, Text: "true"}, {Kind: document.List}, {Kind: document.Object}, text("x")}[e.IntN(4)]
	}
	switch s.kind {
	case document.Object:
		return e.object(s, depth)
	case document.List:
		length := max(s.minLength, e.IntN(4-min(depth/2, 2)))
		if e.slip() && s.maxLength <= 50 {
			length = s.maxLength + e.IntN(2)
		}
		list := document.Node{Kind: document.List}
		for range length {
			list.Children = append(list.Children, e.value(s.items, depth+1))
		}
		return list
	case document.Number:
		numbers := []string{"0", "1", "5000"}
		for _, b := range s.bounds {
			numbers = append(numbers, strconv.Itoa(int(b.limit)), strconv.Itoa(int(b.limit)-1), strconv.Itoa(int(b.limit)+1))
		}
		return e.pick(s, document.Number, append(numbers, "0.5"))
	case document.Bool:
		return document.Node{Kind: document.Bool, Text: "false"}
	}
	texts := []string{"", " ", "a", "a.b", "../a", "2026-01-31", "0123abcd", "a\n\"\\(x)"}
	if s.maxLength > 0 && s.maxLength < 5000 {
		texts = append(texts, strings.Repeat("é", s.maxLength), strings.Repeat("a", s.maxLength+1))
	}
	return e.pick(s, document.String, append(texts, s.words...))
}

func (e *examples) pick(s *shape, kind document.Kind, texts []string) document.Node {
	valid := !e.slip()
	e.Shuffle(len(texts), func(i, j int) { texts[i], texts[j] = texts[j], texts[i] })
	for _, candidate := range texts {
		if node := (document.Node{Kind: kind, Text: candidate}); s.admits(&node) == valid {
			return node
		}
	}
	return document.Node{Kind: kind, Text: texts[0]}
}

func (e *examples) object(s *shape, depth int) document.Node {
	object := document.Node{Kind: document.Object}
	add := func(key string, s *shape) {
		member := e.value(s, depth+1)
		member.Key = key
		object.Set(member)
	}
	for _, f := range s.fields {
		if f.presence == token.NOT && !e.slip() || f.presence == token.OPTION && e.IntN(2+depth) == 0 {
			add(f.name, f.shape)
		}
	}
	if s.rest != nil || e.slip() {
		add("other", orAnything(s.rest))
		add("another", orAnything(s.rest))
	}
	return object
}

func text(s string) document.Node { return document.Node{Kind: document.String, Text: s} }
