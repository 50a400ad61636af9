package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The script cookbook.txtar runs the recipes.
func TestTheCookbookShowsEachRecipeAsItIs(t *testing.T) {
	page, err := os.ReadFile("../../docs/cookbook/README.md")
	if err != nil {
		t.Fatal(err)
	}
	sections := strings.Split(string(page), "\n## ")[1:]
	files, _ := filepath.Glob("../../examples/cookbook/*/*")
	recipes := 0
	for _, file := range files {
		if strings.HasSuffix(file, ".scenario.yaml") {
			continue
		}
		recipes++
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if lines := strings.Count(string(text), "\n"); lines > 20 {
			t.Errorf("%s has %d lines; a recipe has at most 20", file, lines)
		}
		link := "(../../examples/cookbook/" + filepath.Base(filepath.Dir(file)) + ")\n"
		block := "```" + filepath.Ext(file)[1:] + "\n" + string(text) + "```\n"
		if !slices.ContainsFunc(sections, func(s string) bool { return strings.Contains(s, link) && strings.Contains(s, block) }) {
			t.Errorf("no section of docs/cookbook/README.md links to %s and shows its text", file)
		}
	}
	if recipes != len(sections) {
		t.Errorf("there are %d recipes, and docs/cookbook/README.md has %d", recipes, len(sections))
	}
}
