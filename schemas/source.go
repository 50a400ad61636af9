package schemas

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/reviewctl/reviewctl/schemas/internal/shape"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

//go:generate go run ./internal/generate

//go:embed *.cue json/*.json
var files embed.FS

// names lists the schemas. The schema "review" is the CUE definition #Review, and so on.
var names = []string{"review", "finding", "report", "config", "ledger", "pull", "input"}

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
	all := sources()
	var body, code strings.Builder
	needed := []string{definitionOf(name)}
	for i := 0; i < len(needed); i++ {
		text := all.definitions[needed[i]]
		body.WriteString("\n" + text)
		for line := range strings.Lines(text) {
			if isComment(line) {
				continue
			}
			code.WriteString(line)
			for _, word := range strings.FieldsFunc(line, outsideIdentifier) {
				if all.definitions[word] != "" && !slices.Contains(needed, word) {
					needed = append(needed, word)
				}
			}
		}
	}
	header := "package schemas\n"
	for _, pkg := range all.imports {
		if strings.Contains(code.String(), pkg[strings.LastIndexByte(pkg, '/')+1:]+".") {
			header += "\nimport \"" + pkg + "\"\n"
		}
	}
	return []byte(header + body.String()), nil
}

func checkName(name string) error {
	if slices.Contains(names, name) {
		return nil
	}
	return fmt.Errorf("there is no schema %q; %s", name, suggest.Hint(name, names, "the schemas are "+strings.Join(names, ", ")))
}

func definitionOf(name string) string { return "#" + strings.ToUpper(name[:1]) + name[1:] }

func isComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "//") }

func outsideIdentifier(r rune) bool {
	return r != '#' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// cueSources is the text of the CUE files, cut up so that a schema compiles only what it needs.
type cueSources struct {
	definitions map[string]string
	imports     []string
}

var sources = sync.OnceValue(func() cueSources {
	all := cueSources{definitions: map[string]string{}}
	paths, _ := fs.Glob(files, "*.cue") // embedded files cannot fail
	for _, path := range paths {
		data, _ := files.ReadFile(path)
		all.add(string(data))
	}
	slices.Sort(all.imports)
	all.imports = slices.Compact(all.imports)
	return all
})

// add relies on the layout of cue fmt: only a definition and its comment start in the first column.
func (all *cueSources) add(file string) {
	name, start, comment, offset := "", 0, -1, 0
	for line := range strings.Lines(file + "\n#:") {
		switch {
		case strings.HasPrefix(line, "//"):
			if comment < 0 {
				comment = offset
			}
		case line[0] == '#':
			if comment < 0 {
				comment = offset
			}
			if name != "" {
				all.definitions[name] += strings.TrimSpace(file[start:min(comment, len(file))]) + "\n"
			}
			name, _, _ = strings.Cut(line, ":")
			start, comment = comment, -1
		case name == "" && strings.Contains(line, `"`):
			all.imports = append(all.imports, strings.Split(line, `"`)[1])
		default:
			comment = -1
		}
		offset += len(line)
	}
}

var compilers sync.Map // from a schema's name to a func() (*shape.Schema, error)

// compiled compiles a schema when it is first needed.
func compiled(name string) (*shape.Schema, error) {
	if err := checkName(name); err != nil {
		return nil, err
	}
	compile, _ := compilers.LoadOrStore(name, sync.OnceValues(func() (*shape.Schema, error) {
		source, err := CUE(name)
		if err != nil {
			return nil, err
		}
		return shape.Compile(source, definitionOf(name))
	}))
	return compile.(func() (*shape.Schema, error))()
}
