// Package authoring helps people write a policy: it starts one, adds rules to it, tests it and lists it.
package authoring

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

//go:embed templates
var templates embed.FS

// File is a file to write into a policy folder.
type File struct {
	Name    string
	Content []byte
}

// Starter returns the files of a new policy, with these reviewers in its config.
func Starter(reviewers []Found) []File {
	return append([]File{
		{"config.yaml", withReviewers(template("config.yaml"), reviewers)},
		{"context.md", template("context.md")},
	}, Example()...)
}

// Example returns the rule that a new policy starts with, and then its test.
func Example() []File {
	return []File{
		{"policy/sensitive_paths.rego", template("sensitive_paths.rego.tmpl")},
		{"policy/sensitive_paths_test.rego", template("sensitive_paths_test.rego.tmpl")},
	}
}

// Hook returns the git hook pre-commit or pre-push.
func Hook(name string) File { return File{name, template(name + ".sh")} }

// EditorSchemas gives each schema a folder of its own, because `opa test` merges the JSON files of a folder.
func EditorSchemas() (files []File) {
	for _, name := range []string{"config", "input"} {
		content, _ := schemas.JSONSchema(name) // It is embedded.
		files = append(files, File{"schemas/" + name + "/schema.json", content})
	}
	return files
}

// NewRule returns a rule and its test. The group "repo" is at the top of the policy folder; others have a subfolder.
func NewRule(id string) ([]File, error) {
	parts := regexp.MustCompile(`^([a-z_][a-z0-9_]*)\.([a-z_][a-z0-9_]*)$`).FindStringSubmatch(id)
	if parts == nil {
		return nil, fmt.Errorf("%q is not a rule id; write GROUP.NAME in lower case, with _ between words, such as repo.no_sleep", id)
	}
	group, name := parts[1], parts[2]
	if strings.HasSuffix(name, "_test") {
		return nil, fmt.Errorf("OPA would take the rule %s for a test; choose a name that does not end in _test", id)
	}
	stem := "policy/" + name
	if group != "repo" {
		stem = "policy/" + group + "/" + name
	}
	fill := strings.NewReplacer("{group}", group, "{name}", name)
	return []File{
		{stem + ".rego", []byte(fill.Replace(string(template("rule.rego.tmpl"))))},
		{stem + "_test.rego", []byte(fill.Replace(string(template("rule_test.rego.tmpl"))))},
	}, nil
}

func template(name string) []byte {
	content, _ := templates.ReadFile("templates/" + name) // The names are constants, and the files embedded.
	return content
}

// Create writes the file below dir, unless something of that name is there.
func (f File) Create(dir string) (created bool, err error) {
	path := filepath.Join(dir, f.Name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return false, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	_, err = file.Write(f.Content)
	return true, errors.Join(err, file.Close())
}

// RegalConfigs returns Regal's config for the policy in dir. Regal looks upwards from what it lints, so one copy goes
// in that folder, and one beside it for `regal lint .`, which leaves the repository's other Rego to the defaults.
func RegalConfigs(dir string) []File {
	outer := File{"../.regal/config.yaml", template("regal.yaml")}
	inner := File{".regal/config.yaml", bytes.ReplaceAll(outer.Content, []byte("**/.reviewctl/**"), []byte("*.rego"))}
	if _, err := os.Lstat(filepath.Join(dir, "../.regal.yaml")); err == nil {
		return []File{inner}
	}
	return []File{inner, outer}
}
