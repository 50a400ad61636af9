package shape

import (
	"fmt"
	"strconv"
	"strings"
	"sync"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/cuecontext"
	cueerrors "cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/cue/token"

	"github.com/reviewctl/reviewctl/schemas/internal/document"
)

// Schema is one CUE definition, ready to judge documents. It is safe for concurrent use.
type Schema struct {
	source  []byte
	root    *shape
	doc     string
	partial bool

	mu         sync.Mutex // CUE values are not safe for concurrent use
	context    *cue.Context
	file       cue.Value
	definition cue.Value
	evidence   *evidence
}

// Compile prepares a definition, such as #Review, of a self-contained CUE file.
func Compile(source []byte, definition string) (*Schema, error) {
	file, err := parser.ParseFile("schema.cue", source, parser.ParseComments)
	if err != nil {
		return nil, fmt.Errorf("bad CUE: %w", err)
	}
	r := newReader(file)
	if r.definitions[definition] == nil {
		return nil, fmt.Errorf("the CUE does not define %s", definition)
	}
	s := &Schema{source: source, root: r.definition(definition), doc: docOf(r.definitions[definition])}
	s.partial = r.partial
	s.context = cuecontext.New()
	s.file = s.context.BuildFile(file)
	if err := s.file.Err(); err != nil {
		return nil, fmt.Errorf("bad CUE: %w", err)
	}
	s.definition = s.file.LookupPath(cue.ParsePath(definition))
	return s, nil
}

// Check reports each fault of a document, and whether there was none. It tidies the document in place: a null
// member goes, words get the schema's letter case, and defaults are filled in.
func (s *Schema) Check(root *document.Node, report func(Fault)) bool {
	return s.check(root, explainer{report: report})
}

// CheckExact is Check without the allowances for letter case and missing quotes, for a caller who will use the
// value that the document was made from.
func (s *Schema) CheckExact(root *document.Node, report func(Fault)) bool {
	return s.check(root, explainer{report: report, exact: true})
}

func (s *Schema) check(root *document.Node, e explainer) bool {
	if e.value(s.root, root); e.faults > 0 {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.partial && s.prove(root) || s.unify(root, e.report)
}

// prove reports whether CUE accepts the evidence for a document.
func (s *Schema) prove(root *document.Node) bool {
	// The evidence is put back only once CUE has accepted it.
	evidence := s.evidence
	if s.evidence = nil; evidence == nil || evidence.held > maxHeld {
		evidence = newEvidence(s.source)
	}
	sample, claims, err := evidence.gather(s.root, root)
	if sample != nil {
		// Through a scope, a reference to the definition would not close the sample.
		err = s.definition.Unify(s.context.BuildExpr(sample)).Validate(cue.Concrete(true))
	}
	for i := 0; i < len(claims) && err == nil; i++ {
		err = s.context.BuildExpr(claims[i], cue.Scope(s.file), cue.InferBuiltins(true)).Validate(cue.Concrete(true))
	}
	if err == nil {
		s.evidence = evidence
	}
	return err == nil
}

// unify has CUE judge the whole document, and reports faults in CUE's own words.
func (s *Schema) unify(root *document.Node, report func(Fault)) bool {
	value := s.definition.Unify(s.context.BuildExpr(syntax(root)))
	err := value.Validate(cue.Concrete(true))
	if err == nil && s.partial {
		err = fillDefaults(root, value)
	}
	var last string
	for _, cause := range cueerrors.Errors(err) {
		fault := faultOf(cause, root)
		if path := "." + fault.Path.String(); path != last { // a disjunction gives an error for each arm
			last = path
			report(fault)
		}
	}
	return err == nil
}

func fillDefaults(root *document.Node, value cue.Value) error {
	data, err := value.MarshalJSON()
	if err != nil {
		return err
	}
	filled, err := document.Parse("", data)
	if err == nil {
		*root = *filled
	}
	return err
}

func faultOf(cause cueerrors.Error, node *document.Node) Fault {
	fault := Fault{Line: int(node.Line)}
	for _, label := range cause.Path() {
		if strings.HasPrefix(label, "#") {
			continue
		}
		step := Step{Key: label, Index: -1}
		if key, err := strconv.Unquote(label); err == nil {
			step.Key = key
		} else if index, err := strconv.Atoi(label); err == nil {
			step.Index = index
		}
		fault.Path = append(fault.Path, step)
		if node = node.Step(step.Key); node != nil {
			fault.Line = int(node.Line)
		}
	}
	fault.Message = func() string {
		format, args := cause.Msg()
		switch {
		case node == nil:
			return "missing"
		case strings.Contains(format, "disjunction"):
			return "found " + Describe(node) + ", which is none of the forms that the schema allows"
		}
		return fmt.Sprintf("%.300s", fmt.Sprintf(format, args...))
	}
	return fault
}

// syntax gives a document as CUE.
func syntax(n *document.Node) ast.Expr {
	switch n.Kind {
	case document.Bool:
		return ast.NewBool(n.True())
	case document.Number:
		return numberSyntax(n.Decimal())
	case document.String:
		return ast.NewString(n.Text)
	case document.List:
		items := make([]ast.Expr, len(n.Children))
		for i := range n.Children {
			items[i] = syntax(&n.Children[i])
		}
		return ast.NewList(items...)
	case document.Object:
		members := make([]ast.Decl, len(n.Children))
		for i := range n.Children {
			members[i] = &ast.Field{Label: ast.NewString(n.Children[i].Key), Value: syntax(&n.Children[i])}
		}
		return &ast.StructLit{Elts: members}
	}
	return ast.NewNull()
}

func numberSyntax(text string) ast.Expr {
	if digits, negative := strings.CutPrefix(text, "-"); negative {
		return &ast.UnaryExpr{Op: token.SUB, X: numberSyntax(digits)}
	}
	if strings.ContainsAny(text, ".eE") {
		return ast.NewLit(token.FLOAT, text)
	}
	return ast.NewLit(token.INT, text)
}
