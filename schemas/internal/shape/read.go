package shape

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/token"

	"github.com/reviewctl/reviewctl/schemas/internal/document"
)

// A reader turns CUE syntax into shapes.
type reader struct {
	definitions map[string]*ast.Field
	shapes      map[string]*shape
	// partial is set when the shapes do not say all that the CUE does, so that CUE must see whole documents.
	partial bool
}

func newReader(file *ast.File) *reader {
	r := &reader{definitions: map[string]*ast.Field{}, shapes: map[string]*shape{}}
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.Field); ok {
			name, _, _ := ast.LabelName(f.Label)
			if r.definitions[name] != nil || !strings.HasPrefix(name, "#") {
				r.shapes[name] = nil
			}
			r.definitions[name] = f
		}
	}
	return r
}

// unknown stands for an expression that only CUE understands.
func (r *reader) unknown() *shape {
	r.partial = true
	return &shape{}
}

func (r *reader) definition(name string) *shape {
	s, seen := r.shapes[name]
	if !seen && r.definitions[name] != nil {
		r.shapes[name] = nil // a definition that refers to itself finds this
		s = r.field(r.definitions[name])
		r.shapes[name] = s
	}
	if s == nil {
		return r.unknown()
	}
	return s
}

func (r *reader) field(f *ast.Field) *shape {
	s := r.expr(f.Value)
	for _, attribute := range f.Attrs {
		marked := *s
		switch key, body := attribute.Split(); key {
		case "expect":
			marked.expect, _ = literal.Unquote(body)
		case "bytes":
			marked.maxBytes, _ = strconv.Atoi(body)
		}
		s = &marked
	}
	return s
}

func (r *reader) expr(e ast.Expr) *shape {
	var s *shape
	switch e := e.(type) {
	case *ast.ParenExpr:
		return r.expr(e.X)
	case *ast.Ident:
		if strings.HasPrefix(e.Name, "#") {
			return r.definition(e.Name)
		}
		s = r.basicType(e.Name)
	case *ast.BasicLit:
		s = r.constant(e)
	case *ast.UnaryExpr:
		s = r.comparison(e)
	case *ast.BinaryExpr:
		s = r.binary(e)
	case *ast.CallExpr:
		s = r.validator(e)
	case *ast.ListLit:
		s = r.list(e)
	case *ast.StructLit:
		s = r.object(e)
	default:
		s = r.unknown()
	}
	s.source = e
	return s
}

func (r *reader) basicType(name string) *shape {
	switch name {
	case "_":
		return &shape{}
	case "string":
		return &shape{kind: document.String}
	case "bool":
		return &shape{kind: document.Bool}
	case "number", "int":
		return &shape{kind: document.Number, whole: name == "int"}
	}
	return r.unknown()
}

func (r *reader) constant(e *ast.BasicLit) *shape {
	if word, ok := stringOf(e); ok {
		return &shape{kind: document.String, words: []string{word}}
	}
	if e.Kind == token.NULL {
		return &shape{kind: document.Null}
	}
	return r.unknown()
}

func (r *reader) comparison(e *ast.UnaryExpr) *shape {
	text, isText := stringOf(e.X)
	limit, isNumber := numberOf(e.X)
	switch {
	case e.Op == token.MUL: // a default, which CUE fills in
		r.partial = true
		return new(*r.expr(e.X))
	case isText && (e.Op == token.MAT || e.Op == token.NMAT):
		compile := sync.OnceValues(func() (*regexp.Regexp, error) { return regexp.Compile(text) })
		return &shape{kind: document.String, patterns: []pattern{{text, compile, e.Op == token.NMAT}}}
	case isText && e.Op == token.NEQ && text == "":
		return &shape{minLength: 1}
	case isNumber && slices.Contains([]token.Token{token.GEQ, token.GTR, token.LEQ, token.LSS}, e.Op):
		return &shape{kind: document.Number, bounds: []bound{{e.Op, limit}}}
	}
	return r.unknown()
}

func (r *reader) binary(e *ast.BinaryExpr) *shape {
	if e.Op != token.AND && e.Op != token.OR {
		return r.unknown()
	}
	a, b := r.expr(e.X), r.expr(e.Y)
	switch {
	case e.Op == token.AND:
		r.partial = r.partial || a.kind == document.Object || b.kind == document.Object
		return r.both(a, b)
	case a.words != nil && b.words != nil:
		return &shape{kind: document.String, words: slices.Concat(a.words, b.words)}
	}
	r.partial = true
	return &shape{either: slices.Concat(a.arms(), b.arms())}
}

func (s *shape) arms() []*shape {
	if s.either != nil {
		return s.either
	}
	return []*shape{s}
}

// both returns a new shape with the demands of two. An object gets the fields of both, as by embedding.
func (r *reader) both(a, b *shape) *shape {
	if a.either != nil || b.either != nil || a.kind != 0 && b.kind != 0 && a.kind != b.kind ||
		a.words != nil && b.words != nil || a.items != nil && b.items != nil {
		return r.unknown()
	}
	s := &shape{
		kind: a.kind | b.kind, expect: cmp.Or(b.expect, a.expect),
		whole: a.whole || b.whole, bounds: slices.Concat(a.bounds, b.bounds),
		words: slices.Concat(a.words, b.words), patterns: slices.Concat(a.patterns, b.patterns),
		maxBytes:  tighter(a.maxBytes, b.maxBytes),
		minLength: max(a.minLength, b.minLength), maxLength: tighter(a.maxLength, b.maxLength),
		items: cmp.Or(a.items, b.items),
		rest:  cmp.Or(a.rest, b.rest), conditions: slices.Concat(a.conditions, b.conditions),
	}
	r.partial = r.partial || a.rest != nil && b.rest != nil
	for _, f := range slices.Concat(a.fields, b.fields) {
		r.add(s, f)
	}
	return s
}

func tighter(a, b int) int {
	if a == 0 || b == 0 {
		return a + b
	}
	return min(a, b)
}

func (r *reader) validator(e *ast.CallExpr) *shape {
	selector, ok := e.Fun.(*ast.SelectorExpr)
	if !ok || len(e.Args) != 1 {
		return r.unknown()
	}
	name, _, _ := ast.LabelName(selector.Sel)
	if n, ok := numberOf(e.Args[0]); ok && n > 0 {
		switch name {
		case "MinRunes":
			return &shape{kind: document.String, minLength: int(n)}
		case "MaxRunes":
			return &shape{kind: document.String, maxLength: int(n)}
		case "MinItems":
			return &shape{kind: document.List, minLength: int(n)}
		case "MaxItems":
			return &shape{kind: document.List, maxLength: int(n)}
		}
	}
	return r.unknown()
}

// list reads [...X].
func (r *reader) list(e *ast.ListLit) *shape {
	if len(e.Elts) == 1 {
		if tail, ok := e.Elts[0].(*ast.Ellipsis); ok {
			return &shape{kind: document.List, items: r.tail(tail)}
		}
	}
	r.partial = true
	return &shape{kind: document.List}
}

func (r *reader) tail(e *ast.Ellipsis) *shape {
	if e.Type == nil {
		return &shape{}
	}
	return r.expr(e.Type)
}

func stringOf(e ast.Expr) (string, bool) {
	lit, ok := e.(*ast.BasicLit)
	if !ok || lit.Kind != token.STRING {
		return "", false
	}
	text, err := literal.Unquote(lit.Value)
	return text, err == nil
}

func numberOf(e ast.Expr) (float64, bool) {
	lit, ok := e.(*ast.BasicLit)
	if !ok {
		return 0, false
	}
	number, err := strconv.ParseFloat(lit.Value, 64)
	return number, err == nil
}
