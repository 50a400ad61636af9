package rendertest

import (
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// Repository starts the address of the sample's pull request. No link with a label may lead elsewhere.
const Repository = "https://forge.example/acme/cache/"

var (
	mention = regexp.MustCompile(`@[A-Za-z0-9]|\[\\?\[`)
	ourHTML = regexp.MustCompile(`^(<details><summary>[\w ()-]+</summary>|</details>)\n?$`)
)

// CheckMarkdown parses out as a forge would, and fails on anything that is more than text, or left open.
func CheckMarkdown(t testing.TB, out string) {
	t.Helper()
	if strings.Contains(out, "<!--") || strings.Contains("\n"+out, "\n/reviewctl") {
		t.Fatalf("a marker or a command could be forged in:\n%s", out)
	}
	if strings.Contains(out, strings.Repeat("`", 81)) {
		t.Fatalf("GitHub's parser, unlike this one, may not take so long a fence for one:\n%s", out)
	}
	source := []byte(out + "\n\n# End\n")
	document := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(source))
	if document.LastChild().Kind() != ast.KindHeading {
		t.Fatalf("something is left open in:\n%s", out)
	}
	_ = ast.Walk(document, func(n ast.Node, _ bool) (ast.WalkStatus, error) {
		if fault := fault(n, source); fault != "" {
			t.Fatalf("%s in:\n%s", fault, out)
		}
		if n.Kind() == ast.KindCodeSpan {
			return ast.WalkSkipChildren, nil
		}
		return ast.WalkContinue, nil
	})
}

func fault(n ast.Node, source []byte) string {
	switch n := n.(type) {
	case *ast.RawHTML, *ast.Image:
		return n.Kind().String()
	case *ast.Link:
		if !strings.HasPrefix(string(n.Destination), Repository) {
			return "a link to " + string(n.Destination)
		}
	case *ast.HTMLBlock:
		if !ourHTML.Match(n.Lines().Value(source)) {
			return "an HTML block"
		}
	case *ast.AutoLink:
		if !strings.HasPrefix(strings.ToLower(string(n.URL(source))), "http") {
			return "a link to " + string(n.URL(source))
		}
	case *ast.FencedCodeBlock:
		if language := string(n.Language(source)); language == "suggestion" || language == "mermaid" {
			return "a " + language + " block"
		}
	case *ast.Text:
		if mention.Match(n.Value(source)) {
			return "a mention or a wiki link"
		}
	}
	return ""
}
