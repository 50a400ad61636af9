package schemas

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/ast/astutil"
	"cuelang.org/go/cue/format"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/cue/token"

	"github.com/reviewctl/reviewctl/schemas/internal/shape"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

//go:generate go test -run TestJSONSchemasAreFresh -update

//go:embed *.cue json/*.json
var files embed.FS

// names lists the schemas. The schema "review" is the CUE definition #Review, and so on.
var names = []string{"review", "finding", "report", "config", "ledger", "pull", "input", "case", "scenario", "bot"}

// Names lists the schemas.
func Names() []string { return slices.Clone(names) }

// JSONSchema returns a schema as JSON Schema (draft 7), generated from its CUE.
func JSONSchema(name string) ([]byte, error) {
	if err := checkName(name); err != nil {
		return nil, err
	}
	return files.ReadFile("json/" + name + ".json")
}

// CUE returns a schema as one CUE file: its definition, then those that it needs.
func CUE(name string) ([]byte, error) {
	if err := checkName(name); err != nil {
		return nil, err
	}
	declared := map[string][]*ast.Field{}
	for _, file := range parseFiles(parser.ParseComments) {
		for _, decl := range file.Decls {
			if field, ok := decl.(*ast.Field); ok {
				label, _, _ := ast.LabelName(field.Label)
				declared[label] = append(declared[label], field)
			}
		}
	}
	var body []ast.Decl
	needed := []string{definitionOf(name)}
	for i := 0; i < len(needed); i++ {
		for _, field := range declared[needed[i]] {
			ast.SetRelPos(field, token.NewSection)
			body = append(body, field)
			ast.Walk(field, nil, func(n ast.Node) {
				if id, ok := n.(*ast.Ident); ok && declared[id.Name] != nil && !slices.Contains(needed, id.Name) {
					needed = append(needed, id.Name)
				}
			})
		}
	}
	sanitized := &ast.File{Decls: slices.Clone(body)}
	if err := astutil.SanitizeFiles([]*ast.File{sanitized}); err != nil { // adds the imports that are needed
		return nil, err
	}
	head := []ast.Decl{&ast.Package{Name: ast.NewIdent("schemas")}}
	for spec := range sanitized.ImportSpecs() {
		ast.SetRelPos(spec, token.Blank)
		head = append(head, &ast.ImportDecl{Import: token.NewSection.Pos(), Specs: []*ast.ImportSpec{spec}})
	}
	return format.Node(&ast.File{Decls: append(head, body...)})
}

func checkName(name string) error {
	if slices.Contains(names, name) {
		return nil
	}
	return fmt.Errorf("there is no schema %q; %s", name, suggest.Hint(name, names, "the schemas are "+strings.Join(names, ", ")))
}

func definitionOf(name string) string { return "#" + strings.ToUpper(name[:1]) + name[1:] }

// parseFiles parses the CUE files. They are embedded and tested, so nothing can fail.
func parseFiles(options ...parser.Option) []*ast.File {
	var parsed []*ast.File
	paths, _ := fs.Glob(files, "*.cue")
	for _, path := range paths {
		data, _ := files.ReadFile(path)
		file, _ := parser.ParseFile(path, data, options...)
		parsed = append(parsed, file)
	}
	return parsed
}

// compile prepares a definition of any self-contained CUE file.
func compile(source []byte, definition string) (*shape.Schema, error) {
	file, err := parser.ParseFile("schema.cue", source, parser.ParseComments)
	if err != nil {
		return nil, fmt.Errorf("bad CUE: %w", err)
	}
	built, err := shape.Build(file)
	if err != nil {
		return nil, fmt.Errorf("bad CUE: %w", err)
	}
	return built.Schema(definition)
}

func buildAll() (*shape.Package, error) {
	built, err := shape.Build(parseFiles()...)
	built.Splits = true
	return built, err
}

var builtIn = sync.OnceValues(buildAll)

func compiled(name string) (*shape.Schema, error) {
	if err := checkName(name); err != nil {
		return nil, err
	}
	all, err := builtIn()
	if err != nil {
		return nil, err
	}
	return all.Schema(definitionOf(name))
}
