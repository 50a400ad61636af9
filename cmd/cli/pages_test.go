package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/schemas"
)

const maxGuideWords = 10_000

var (
	link       = regexp.MustCompile(`\]\(([^)#\s]*)(?:#([^)\s]+))?\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlug  = regexp.MustCompile(`[^\pL\pN _-]`)
	codeSpan   = regexp.MustCompile("`[^`]+`")
	ourCommand = regexp.MustCompile("(?m)(?:^|[`|(] ?|&& |\\$ |: )(reviewctl|make) ([a-z][^`|#>&;)\n]*)")
	shellWord  = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+`)
)

// read returns the text of the files that the patterns name, by their path from the root.
func read(t *testing.T, patterns ...string) map[string]string {
	t.Helper()
	texts := map[string]string{}
	for _, pattern := range patterns {
		paths, _ := filepath.Glob("../../" + pattern)
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			texts[strings.TrimPrefix(filepath.ToSlash(path), "../../")] = string(data)
		}
	}
	return texts
}

func joined(texts map[string]string) (all string) {
	for _, text := range texts {
		all += text
	}
	return all
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages := read(t, "*.md", "docs/*.md", "docs/*/*.md", "examples/*/*.md")
	linked := map[string]bool{"README.md": true}
	for name, text := range pages {
		prose := codeSpan.ReplaceAllString(fence.ReplaceAllString(text, ""), "")
		for _, match := range link.FindAllStringSubmatch(prose, -1) {
			target, anchor := name, match[2]
			if strings.Contains(match[1], "://") {
				continue
			} else if match[1] != "" {
				target = filepath.ToSlash(filepath.Join(filepath.Dir(name), match[1]))
				linked[target] = true
			}
			_, err := os.Stat("../../" + target)
			found := slices.ContainsFunc(heading.FindAllStringSubmatch(pages[target], -1), func(title []string) bool {
				return anchor == strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-")
			})
			if err != nil || anchor != "" && !found {
				t.Errorf("%s: the link %s leads nowhere", name, match[0][1:])
			}
		}
	}
	for name := range pages {
		if !linked[name] {
			t.Errorf("no page links to %s", name)
		}
	}
}

func TestGuidesAreShort(t *testing.T) {
	if words := len(strings.Fields(joined(read(t, "docs/*.md")))); words > maxGuideWords {
		t.Errorf("the guides have %d words, and the limit is %d; move detail to docs/reference", words, maxGuideWords)
	}
}

// Commands that need a forge or a model cannot be played, but they must exist as they are written.
func TestCommandsInTheManualExist(t *testing.T) {
	makefiles := joined(read(t, "Makefile", "make/*.mk"))
	for name, text := range read(t, "*.md", "docs/*.md", "docs/cookbook/*.md") {
		code := strings.Join(codeSpan.FindAllString(fence.ReplaceAllString(text, ""), -1), "\n")
		for _, block := range fence.FindAllStringSubmatch(text, -1) {
			if block[1] == "sh" {
				code += "\n" + strings.ReplaceAll(block[3], "\\\n", "")
			}
		}
		for _, match := range ourCommand.FindAllStringSubmatch(code, -1) {
			words := shellWord.FindAllString(match[2], -1)
			if match[1] == "make" {
				if !regexp.MustCompile(`(?m)^([\w-]+ )*` + regexp.QuoteMeta(words[0]) + `( [\w-]+)*:`).MatchString(makefiles) {
					t.Errorf("%s: there is no target for `make %s`", name, words[0])
				}
				continue
			}
			cmd, rest, err := rootCommand().Find(words)
			if err == nil {
				cmd.InitDefaultHelpFlag()
				err = cmd.ParseFlags(rest)
			}
			// Prose may name a flag without its value.
			if err != nil && !strings.Contains(err.Error(), "needs an argument") || cmd.HasSubCommands() && cmd.Flags().NArg() > 0 {
				t.Errorf("%s: `reviewctl %s` is no command: %v", name, match[2], err)
			}
		}
	}
}

func TestBlocksInTheManualAreChecked(t *testing.T) {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	scripts := joined(read(t, "cmd/cli/testdata/script/*.txtar", "e2e/*/*.txtar"))
	tested := squeeze(joined(read(t, "engine/example_test.go", "examples/*/*.*", "examples/*/*/*.*")))
	for name, text := range read(t, "*.md", "docs/*.md", "docs/cookbook/*.md") {
		for _, block := range fence.FindAllStringSubmatch(text, -1) {
			language, content := block[1], block[3]
			ok := strings.Contains(tested, squeeze(content))
			switch language {
			case "console":
				ok = strings.Contains(scripts, "manual $ROOT/"+name+"\n")
			case "rego":
				_, err := ast.ParseModule(name, content)
				ok = ok || err == nil
			case "yaml", "json":
				ok = ok || slices.ContainsFunc([]string{"config", "review", "pull", "scenario"}, func(schema string) bool {
					return schemas.Decode(schema, "block."+language, []byte(content), nil) == nil
				})
			case "sh", "text", "markdown":
				ok = true
			}
			// A file that a played page writes is checked by the commands that follow it.
			if !ok && (block[2] == "" || !strings.Contains(scripts, "manual $ROOT/"+name+"\n")) {
				t.Errorf("%s: no test plays, validates or runs the %s block that starts with %.50q", name, language, content)
			}
		}
	}
}
