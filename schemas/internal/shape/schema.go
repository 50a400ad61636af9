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
	"github.com/go-json-experiment/json"
)

// maxRemembered bounds the answers that a long-lived process keeps.
const maxRemembered = 100_000

// Package is compiled CUE. It is safe for concurrent use.
type Package struct {
	// Splits says that no constraint ties an item of a list or map to anything outside that item. CUE's time for a
	// list or map is quadratic, so it then gets the items of long ones one by one.
	Splits bool

	mu          sync.Mutex // CUE's evaluator is not safe for concurrent use
	context     *cue.Context
	value       cue.Value
	definitions map[string]*Schema
	accepted    map[question]bool
}

type question struct {
	schema *Schema
	value  [sha256.Size]byte
}

// Build compiles the files of one CUE package.
func Build(files ...*ast.File) (*Package, error) {
	context := cuecontext.New()
	value := context.BuildInstance(&build.Instance{Files: files, PkgName: files[0].PackageName()})
	return &Package{context: context, value: value, definitions: map[string]*Schema{}, accepted: map[question]bool{}}, value.Err()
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

// Unify joins a tidy value with the schema, which fills in defaults. Unlike the other methods, it takes no lock.
func (s *Schema) Unify(value any) cue.Value {
	return s.value.Unify(s.pkg.context.Encode(value, cue.NilIsAny(false)))
}

// validate asks CUE, unless it has accepted this very value: a review is checked when it is read and again in the
// engine, and a ledger's rounds repeat each other.
func (s *Schema) validate(value any) error {
	data, err := json.Marshal(value, json.Deterministic(true))
	p, asked := s.pkg, question{s, sha256.Sum256(data)}
	p.mu.Lock()
	defer p.mu.Unlock()
	if err != nil || p.accepted[asked] {
		return err
	} else if len(p.accepted) == maxRemembered {
		clear(p.accepted)
	}
	err = s.Unify(value).Validate(cue.Concrete(true))
	p.accepted[asked] = err == nil
	return err
}
