package cli

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/cmd/internal/authoring"
	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

// TestReference holds the generated pages to their sources. `make generate` writes them.
func TestReference(t *testing.T) {
	policy, err := engine.LoadPolicy(engine.PolicySource{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range policy.Rules() {
		if rule.Fires == "" || rule.DoesNotFire == "" {
			t.Errorf("%s needs custom.example in its METADATA, with fires and does_not_fire", rule.File)
		}
	}
	for name, want := range map[string]string{
		"commands.md": "# Commands\n\n<!-- Generated from the commands' help by `make generate`. -->\n" + commandPages(rootCommand()),
		"rules.md":    authoring.ListMarkdown(policy.Rules()),
		"config.md":   schemaPage(t, "config", "The config's keys"),
		"input.md":    schemaPage(t, "input", "The policy's input"),
	} {
		path := "../../docs/reference/" + name
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("docs/reference/%s is stale; run `make generate`", name)
		}
	}
}

func commandPages(cmd *cobra.Command) string {
	var help strings.Builder
	cmd.SetOut(&help)
	cmd.InitDefaultHelpFlag()
	_ = cmd.Help()
	page := fmt.Sprintf("\n## %s\n\n```text\n%s\n```\n", cmd.CommandPath(), strings.TrimSpace(help.String()))
	for _, verb := range cmd.Commands() {
		if verb.IsAvailableCommand() && verb.Name() != "completion" {
			page += commandPages(verb)
		}
	}
	return page
}

type field struct {
	Description string
	Type        any
	Const       any
	Enum        []any
	Items       *field
	Properties  map[string]*field
	Each        json.RawMessage `json:"additionalProperties"`
}

func schemaPage(t *testing.T, name, title string) string {
	var root field
	data, err := schemas.JSONSchema(name)
	if err == nil {
		err = json.Unmarshal(data, &root)
	}
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("# %s\n\n<!-- Generated from the CUE schema by `make generate`. -->\n\n%s `reviewctl schema %s` prints the exact schema.\n%s",
		title, root.Description, name, root.tables(""))
}

// element is what a list or a map holds, with the mark that stands for its index.
func (f *field) element() (*field, string) {
	var each field
	switch {
	case f.Items != nil:
		return f.Items, "[]"
	case f.Properties == nil && json.Unmarshal(f.Each, &each) == nil:
		return &each, ".*"
	}
	return f, ""
}

// tables gives a table of an object's fields, and then those of the objects in it.
func (f *field) tables(path string) string {
	if element, mark := f.element(); mark != "" {
		return element.tables(path + mark)
	}
	if len(f.Properties) == 0 {
		return ""
	}
	var table, nested strings.Builder
	if path != "" {
		fmt.Fprintf(&table, "\n## `%s`\n", path)
		if f.Description != "" {
			fmt.Fprintf(&table, "\n%s\n", f.Description)
		}
	}
	table.WriteString("\n| Field | Type | Meaning |\n|---|---|---|\n")
	for _, name := range slices.Sorted(maps.Keys(f.Properties)) {
		child := f.Properties[name]
		meaning := strings.NewReplacer("|", `\|`, "\n", " ", "<", "&lt;").Replace(child.Description)
		fmt.Fprintf(&table, "| `%s` | %s | %s |\n", name, child.kind(), meaning)
		nested.WriteString(child.tables(strings.TrimPrefix(path+"."+name, ".")))
	}
	return table.String() + nested.String()
}

func (f *field) kind() string {
	var words []string
	for _, word := range slices.DeleteFunc(append(f.Enum, f.Const), func(word any) bool { return word == nil }) {
		words = append(words, fmt.Sprintf("`%q`", word))
	}
	switch element, mark := f.element(); {
	case words != nil:
		return strings.Join(words, ", ")
	case mark == "[]":
		return "list of " + element.kind()
	case mark != "":
		return "map of " + element.kind()
	case f.Type == nil:
		return "any"
	}
	return fmt.Sprint(f.Type)
}
