package policy

import (
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/schemas/glob"
)

// Names reports whether a file belongs in the rule's input.files.
func (r *Rule) Names(path string, changed bool) bool {
	return glob.Match(r.reads, path) || changed && glob.Match(r.readsChanged, path)
}

// expand replaces each $NAME with the globs in that parameter.
func expand(globs []string, values map[string]any) []string {
	var expanded []string
	for _, pattern := range globs {
		if name, ok := strings.CutPrefix(pattern, "$"); ok {
			expanded = append(expanded, stringsIn(values[name])...)
		} else {
			expanded = append(expanded, pattern)
		}
	}
	return expanded
}

func stringsIn(value any) (found []string) {
	switch value := value.(type) {
	case string:
		return []string{value}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			found = append(append(found, key), stringsIn(value[key])...)
		}
	case []any:
		for _, element := range value {
			found = append(found, stringsIn(element)...)
		}
	}
	return found
}

var filesKey, changedKey, paramsKey = ast.StringTerm("files"), ast.StringTerm("changed"), ast.StringTerm("params")

// OwnInput leaves in input.files only what this rule names, so that another rule's globs cannot change its result.
// Under an id that two rules share, input.params gets the values of the one that is not built in.
func (r *Rule) OwnInput(input ast.Value) ast.Value {
	whole, _ := input.(ast.Object)
	all, _ := whole.Get(filesKey).Value.(ast.Object)
	if all.Len()+len(r.sharedParams) == 0 {
		return input
	}
	files := ast.NewObject()
	all.Foreach(func(path, file *ast.Term) {
		if name, _ := path.Value.(ast.String); r.Names(string(name), file.Get(changedKey).Value == ast.Boolean(true)) {
			files.Insert(path, file)
		}
	})
	params, _ := whole.Get(paramsKey).Copy().Value.(ast.Object)
	for id, values := range r.sharedParams {
		params.Insert(ast.StringTerm(id), ast.NewTerm(ast.MustInterfaceToValue(values)))
	}
	own := ast.NewObject()
	whole.Foreach(own.Insert)
	own.Insert(filesKey, ast.NewTerm(files))
	own.Insert(paramsKey, ast.NewTerm(params))
	return own
}
