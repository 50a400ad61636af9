// Package shape has CUE validate documents, and words what it refuses.
//
// CUE decides what is valid. But it stops at some faults and speaks of conflicts and disjunctions, so when it
// refuses a value it is asked about each part in turn, and a shape says in plain words what was expected there.
package shape

import (
	"crypto/sha256"
	"fmt"
	"sync"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/parser"
	"github.com/go-json-experiment/json"

	"github.com/reviewctl/reviewctl/schemas/internal/document"
)

// maxRemembered bounds the answers that a long-lived process keeps.
const maxRemembered = 100_000

// Package is compiled CUE. It is safe for concurrent use.
type Package struct {
	// splits says that no constraint ties an item of a list or map to anything outside that item.
	splits bool

	mu          sync.Mutex // CUE's evaluator is not safe for concurrent use
	context     *cue.Context
	value       cue.Value
	definitions map[string]*Schema
	answers     map[question]bool
}

type question struct {
	schema *Schema
	value  [sha256.Size]byte
}

// Build compiles the built-in schemas. CUE's time for a list or map is quadratic, so it gets the items of long ones
// one by one.
func Build(files ...*ast.File) (*Package, error) {
	context := cuecontext.New()
	value := context.BuildInstance(&build.Instance{Files: files, PkgName: files[0].PackageName()})
	if err := value.Err(); err != nil {
		return nil, fmt.Errorf("bad CUE: %w", err)
	}
	return &Package{splits: true, context: context, value: value, definitions: map[string]*Schema{}, answers: map[question]bool{}}, nil
}

// Compile prepares a definition of any self-contained CUE file. CUE gets a document in one piece, and fills in defaults.
func Compile(source []byte, definition string) (*Schema, error) {
	file, err := parser.ParseFile("schema.cue", source, parser.ParseComments)
	if err != nil {
		return nil, fmt.Errorf("bad CUE: %w", err)
	}
	p, err := Build(file)
	if err != nil {
		return nil, err
	}
	p.splits = false
	return p.Schema(definition)
}

// Schema returns a definition, such as #Review.
func (p *Package) Schema(definition string) (*Schema, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if s := p.definition(cue.ParsePath(definition)); s != nil {
		return s, nil
	}
	return nil, fmt.Errorf("the CUE does not define %s", definition)
}

// Check reports each fault of a document, and whether there was none. It tidies the document in place: a null
// member goes, words get the schema's letter case, and defaults are filled in.
func (s *Schema) Check(root *document.Node, report func(Fault)) bool {
	s.tidy(root, false)
	if !s.check(root, report) {
		return false
	}
	if s.pkg.splits || s.bare {
		return true
	}
	s.pkg.mu.Lock()
	defer s.pkg.mu.Unlock()
	filled, err := document.From(s.unify(root.Value()), document.Unlimited)
	if err != nil {
		report(Fault{Message: err.Error})
		return false
	}
	*root = *filled
	return true
}

// CheckExact is Check without the allowances for letter case and missing quotes, for a caller who will use the
// value that the document was made from.
func (s *Schema) CheckExact(root *document.Node, report func(Fault)) bool {
	s.tidy(root, true)
	return s.check(root, report)
}

func (s *Schema) unify(value any) cue.Value {
	return s.value.Unify(s.pkg.context.Encode(value, cue.NilIsAny(false)))
}

func (s *Schema) validate(value any) error {
	s.pkg.mu.Lock()
	defer s.pkg.mu.Unlock()
	return s.unify(value).Validate(cue.Concrete(true))
}

// accepts asks CUE, unless it has answered for this very value: a review is checked when it is read and again in the
// engine, and a ledger's rounds repeat each other.
func (s *Schema) accepts(value any) bool {
	data, err := json.Marshal(value, json.Deterministic(true))
	if err != nil {
		return false
	}
	p, asked := s.pkg, question{s, sha256.Sum256(data)}
	p.mu.Lock()
	defer p.mu.Unlock()
	valid, known := p.answers[asked]
	if !known {
		if len(p.answers) == maxRemembered {
			clear(p.answers)
		}
		valid = s.unify(value).Validate(cue.Concrete(true)) == nil
		p.answers[asked] = valid
	}
	return valid
}
