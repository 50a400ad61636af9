package shape

import (
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"github.com/reviewctl/reviewctl/schemas/internal/document"
)

func (r *reader) object(e *ast.StructLit) *shape {
	s := &shape{kind: document.Object}
	patterned := false
	for _, decl := range e.Elts {
		switch decl := decl.(type) {
		case *ast.Field:
			patterned = r.member(s, decl) || patterned
		case *ast.EmbedDecl:
			embedded := r.expr(decl.Expr)
			if embedded.kind != document.Object {
				return r.unknown()
			}
			patterned = patterned || embedded.rest != nil
			s = r.both(s, embedded)
		case *ast.Ellipsis:
			if s.rest == nil {
				s.rest = &shape{}
			}
		case *ast.Comprehension:
			r.condition(s, decl)
		case *ast.CommentGroup, *ast.Attribute:
		default:
			r.partial = true
		}
	}
	// A pattern also constrains the named fields, which their shapes leave out.
	r.partial = r.partial || patterned && len(s.fields) > 0 || max(len(s.fields), len(s.conditions)) > maxFields
	return s
}

// member reads a field into s, and reports whether it is a pattern.
func (r *reader) member(s *shape, f *ast.Field) bool {
	if label, ok := f.Label.(*ast.ListLit); ok && len(label.Elts) == 1 && isIdent(label.Elts[0], "string") {
		r.partial = r.partial || s.rest != nil
		s.rest = r.field(f)
		return true
	}
	name, isIdentifier, err := ast.LabelName(f.Label)
	switch {
	case err != nil:
		s.rest = r.unknown()
	case isIdentifier && strings.ContainsAny(name[:1], "_#"):
		r.partial = true
	default:
		r.partial = r.partial || f.Constraint != token.NOT && f.Constraint != token.OPTION
		r.add(s, field{name: name, doc: docOf(f), presence: f.Constraint, shape: r.field(f)})
	}
	return false
}

func (r *reader) add(s *shape, f field) {
	if i, ok := s.index[f.name]; ok {
		r.partial = true
		s.fields[i].shape = r.both(s.fields[i].shape, f.shape)
		if s.fields[i].presence == token.OPTION || f.presence == token.ILLEGAL {
			s.fields[i].presence = f.presence
		}
		return
	}
	if s.index == nil {
		s.index = map[string]int{}
	}
	s.index[f.name] = len(s.fields)
	s.fields = append(s.fields, f)
}

// condition reads `if key == "word" {needs!: _}`. Any other comprehension may add any field.
func (r *reader) condition(s *shape, e *ast.Comprehension) {
	key, word, ok := equality(e.Clauses)
	body, isStruct := e.Value.(*ast.StructLit)
	if i, known := s.index[key]; ok && known && s.fields[i].shape.words != nil && isStruct && len(body.Elts) == 1 && e.Fallback == nil {
		if f, ok := body.Elts[0].(*ast.Field); ok && f.Constraint == token.NOT && isIdent(f.Value, "_") {
			if needs, _, _ := ast.LabelName(f.Label); s.member(needs) != nil {
				s.conditions = append(s.conditions, condition{key, word, needs})
				return
			}
		}
	}
	s.rest = r.unknown()
}

func equality(clauses []ast.Clause) (key, word string, ok bool) {
	clause, ok := clauses[0].(*ast.IfClause)
	if !ok || len(clauses) > 1 {
		return "", "", false
	}
	test, ok := clause.Condition.(*ast.BinaryExpr)
	if !ok || test.Op != token.EQL {
		return "", "", false
	}
	name, ok := test.X.(*ast.Ident)
	if !ok {
		return "", "", false
	}
	word, ok = stringOf(test.Y)
	return name.Name, word, ok
}

func isIdent(e ast.Expr, name string) bool {
	ident, ok := e.(*ast.Ident)
	return ok && ident.Name == name
}

func docOf(f *ast.Field) string {
	for _, group := range ast.Comments(f) {
		if group.Doc {
			return strings.Join(strings.Fields(group.Text()), " ")
		}
	}
	return ""
}
