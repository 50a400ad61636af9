package rules

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// flow knows which part of the input each variable of compiled rules may hold. OPA's type checker loses that
// at a function's arguments, and never knows which values a field can have.
type flow struct {
	compiler *ast.Compiler
	held     map[variable][]*kind
	// constants holds the variables that stand for a literal.
	constants map[variable]*ast.Term
	lists     map[*kind]*kind
	grew      bool
}

type variable struct {
	rule *ast.Rule
	name ast.Var
}

// maxFlowRounds ends the search even if a rule nests lists without end.
const maxFlowRounds = 20

func traceFlow(compiler *ast.Compiler, definitions []*ast.Rule) *flow {
	f := &flow{
		compiler: compiler, grew: true,
		held: map[variable][]*kind{}, constants: map[variable]*ast.Term{}, lists: map[*kind]*kind{},
	}
	for round := 0; f.grew && round < maxFlowRounds; round++ {
		f.grew = false
		for _, rule := range definitions {
			ast.WalkExprs(rule, func(expr *ast.Expr) bool {
				f.learn(rule, expr)
				return false
			})
		}
	}
	return f
}

func (f *flow) learn(rule *ast.Rule, expr *ast.Expr) {
	switch every, isEvery := expr.Terms.(*ast.Every); {
	case isEvery:
		f.bind(rule, every.Value, descend(f.kinds(rule, every.Domain), every.Value))
	case expr.IsEquality():
		f.assign(rule, expr.Operand(0), expr.Operand(1))
		f.assign(rule, expr.Operand(1), expr.Operand(0))
	case expr.IsCall():
		for _, callee := range f.compiler.GetRulesExact(expr.Operator()) {
			for i, parameter := range callee.Head.Args {
				f.bind(callee, parameter, f.kinds(rule, expr.Operand(i)))
			}
		}
		// What a call returns is not followed.
		if operands := expr.Operands(); len(operands) > f.compiler.GetArity(expr.Operator()) {
			f.bind(rule, operands[len(operands)-1], []*kind{anything})
		}
	}
}

func (f *flow) assign(rule *ast.Rule, target, source *ast.Term) {
	if name, ok := target.Value.(ast.Var); ok {
		if literal := f.constant(rule, source); literal != nil {
			f.constants[variable{rule, name}] = literal
		}
		f.bind(rule, target, f.kinds(rule, source))
	}
}

func (f *flow) bind(rule *ast.Rule, target *ast.Term, kinds []*kind) {
	name, ok := target.Value.(ast.Var)
	if !ok {
		return
	}
	for _, k := range kinds {
		if v := (variable{rule, name}); !slices.Contains(f.held[v], k) {
			f.held[v], f.grew = append(f.held[v], k), true
		}
	}
}

// kinds returns what a term may hold. It is empty while that is not known.
func (f *flow) kinds(rule *ast.Rule, term *ast.Term) []*kind {
	switch value := term.Value.(type) {
	case ast.Var:
		return f.held[variable{rule, value}]
	case *ast.ArrayComprehension:
		return f.listsOf(f.kinds(rule, value.Term))
	case *ast.SetComprehension:
		return f.listsOf(f.kinds(rule, value.Term))
	case ast.Ref:
		kinds, keys := f.start(rule, value)
		for _, key := range keys {
			kinds = descend(kinds, key)
		}
		return kinds
	}
	return []*kind{anything}
}

// start returns what a reference starts from, and the keys that follow.
func (f *flow) start(rule *ast.Rule, ref ast.Ref) ([]*kind, ast.Ref) {
	if ref.HasPrefix(ast.InputRootRef) {
		return []*kind{inputKind()}, ref[1:]
	}
	if !ref.HasPrefix(ast.DefaultRootRef) {
		return f.kinds(rule, ref[0]), ref[1:]
	}
	for end := 2; end <= len(ref.GroundPrefix()); end++ {
		if definitions := f.compiler.GetRulesExact(ref[:end]); len(definitions) > 0 {
			return f.results(definitions), ref[end:]
		}
	}
	return []*kind{anything}, nil
}

func (f *flow) results(definitions []*ast.Rule) []*kind {
	var kinds []*kind
	for _, rule := range definitions {
		switch {
		case rule.Else != nil || !rule.Head.Ref().IsGround():
			kinds = append(kinds, anything)
		case rule.Head.RuleKind() == ast.MultiValue:
			kinds = append(kinds, f.listsOf(f.kinds(rule, rule.Head.Key))...)
		default:
			kinds = append(kinds, f.kinds(rule, rule.Head.Value)...)
		}
	}
	return kinds
}

func (f *flow) listsOf(items []*kind) []*kind {
	var lists []*kind
	for _, item := range items {
		if f.lists[item] == nil {
			f.lists[item] = &kind{Type: "array", Items: item}
		}
		lists = append(lists, f.lists[item])
	}
	return lists
}

func descend(kinds []*kind, key *ast.Term) []*kind {
	var selected []*kind
	for _, k := range kinds {
		if next := k.step(key); next != nil {
			selected = append(selected, next)
		}
	}
	return selected
}

// constant returns the literal that a term stands for, or nil.
func (f *flow) constant(rule *ast.Rule, term *ast.Term) *ast.Term {
	switch value := term.Value.(type) {
	case ast.Var:
		return f.constants[variable{rule, value}]
	case ast.Ref:
		if definitions := f.compiler.GetRulesExact(value); len(definitions) == 1 && definitions[0].Head.Value != nil {
			term = definitions[0].Head.Value
		}
	}
	if ast.IsConstant(term.Value) {
		return term
	}
	return nil
}
