package authoring

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/engine"
)

var stageOf = map[string]string{"raise": "raise", "drop": "calibrate", "settle": "calibrate", "at_most": "calibrate", "at_least": "calibrate"}

// Trace runs each set of a rule on the input of its stage. It prints how far each definition got for each file or
// finding, what the rule printed, and the result. The source is the one that holds the rule.
func Trace(ctx context.Context, out io.Writer, source engine.PolicySource, rule engine.Rule, inputOf func(stage string) ([]byte, error)) error {
	modules, store, err := load(source)
	if err != nil {
		return err
	}
	maps.DeleteFunc(modules, isTest)
	compiler := newCompiler()
	if compiler.Compile(modules); compiler.Failed() {
		return compiler.Errors
	}
	pkg := ast.MustParseRef("data.reviewctl.rules." + rule.ID)
	for _, set := range rule.Sets {
		encoded, err := inputOf(cmp.Or(stageOf[set], "gate"))
		if err != nil {
			return err
		}
		input, err := ast.ValueFromReader(bytes.NewReader(encoded))
		if err != nil {
			return err
		}
		query, err := rego.New(rego.Compiler(compiler), rego.Store(store), rego.StrictBuiltinErrors(true),
			rego.Query(pkg.Append(ast.StringTerm(set)).String())).PrepareForEval(ctx)
		if err != nil {
			return err
		}
		var printed bytes.Buffer
		t := &tracer{pkg: pkg, dir: source.Dir, running: map[uint64]*ast.Rule{}, furthest: map[attempt]progress{}}
		results, err := query.Eval(ctx, rego.EvalParsedInput(input), rego.EvalQueryTracer(t), rego.EvalRuleIndexing(false),
			rego.EvalPrintHook(topdown.NewPrintHook(&printed)))
		lines := t.lines()
		for line := range strings.Lines(printed.String()) {
			lines = append(lines, "print: "+strings.TrimSuffix(line, "\n"))
		}
		if err == nil && len(results) > 0 {
			elements, _ := results[0].Expressions[0].Value.([]any)
			lines = append(lines, fmt.Sprintf("%s gives %d:", set, len(elements)))
			for _, element := range elements {
				lines = append(lines, "  "+shorten(ast.MustInterfaceToValue(element).String()))
			}
			if len(elements) == 0 {
				lines[len(lines)-1] = set + " gives nothing."
			}
		}
		fmt.Fprintf(out, "%s\n\n", text.Printable(strings.Join(lines, "\n")))
		if err != nil {
			return fmt.Errorf("the rule %s failed: %w", rule.ID, err)
		}
	}
	return nil
}

// tracer keeps how far each definition in a package got for each subject.
type tracer struct {
	pkg      ast.Ref
	dir      string
	running  map[uint64]*ast.Rule
	furthest map[attempt]progress
}

// attempt is one definition tried on one file or finding. The subject is "" until the definition has picked one.
type attempt struct {
	definition *ast.Rule
	subject    string
}

type progress struct {
	expressions int
	lines       []string
}

func (*tracer) Enabled() bool               { return true }
func (*tracer) Config() topdown.TraceConfig { return topdown.TraceConfig{PlugLocalVars: true} }

func (t *tracer) TraceEvent(event topdown.Event) {
	if rule, ok := event.Node.(*ast.Rule); ok && event.Op == topdown.EnterOp && rule.Module.Package.Path.Equal(t.pkg) {
		t.running[event.QueryID] = rule
	}
	definition := t.running[event.QueryID]
	if definition == nil || event.Op != topdown.FailOp && event.Op != topdown.ExitOp {
		return
	}
	key := attempt{definition, subject(event.Locals)}
	if failed, ok := event.Node.(*ast.Expr); !ok {
		t.furthest[key] = progress{len(definition.Body) + 1, []string{"holds"}}
	} else if failed.Index+1 > t.furthest[key].expressions {
		lines := describeFailure(&event, t.dir)
		lines[0] = fmt.Sprintf("fails at line %d: %s", event.Location.Row, shorten(string(event.Location.Text)))
		t.furthest[key] = progress{failed.Index + 1, lines}
	}
}

// subject names the findings and the changed files among a definition's variables.
func subject(variables *ast.ValueMap) string {
	var names []string
	variables.Iter(func(_, value ast.Value) bool {
		if object, ok := value.(ast.Object); ok {
			field := func(name string) *ast.Term { return object.Get(ast.StringTerm(name)) }
			if field("sources") != nil && field("id") != nil {
				names = append(names, fmt.Sprintf("finding %s %s", strings.Trim(field("id").String(), `"`), field("title")))
			} else if field("added") != nil && field("path") != nil {
				names = append(names, strings.Trim(field("path").String(), `"`))
			}
		}
		return false
	})
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ", ")
}

func (t *tracer) lines() (lines []string) {
	attempts := slices.SortedFunc(maps.Keys(t.furthest), func(a, b attempt) int {
		return cmp.Or(a.definition.Location.Compare(b.definition.Location), strings.Compare(a.subject, b.subject))
	})
	for i, a := range attempts {
		if at := a.definition.Location; i == 0 || attempts[i-1].definition != a.definition {
			lines = append(lines, fmt.Sprintf("%s, at %s:%d", a.definition.Head.Ref()[0], path.Join(t.dir, at.File), at.Row))
		}
		lines = append(lines, fmt.Sprintf("  %s %s", cmp.Or(a.subject, "it"), strings.Join(t.furthest[a].lines, "\n  ")))
	}
	return lines
}
