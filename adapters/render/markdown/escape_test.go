package markdown

import (
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/adapters/render/internal/rendertest"
)

func TestInline(t *testing.T) {
	for in, want := range map[string]string{
		"Call `Close()` on my_file":        "Call `Close()` on my_file",
		"two\nlines":                       "two lines",
		"*p and a[i] in Vec<T>":            `\*p and a\[i\] in Vec&lt;T>`,
		"`a || b`":                         `a \|\| b`,
		"an odd ` tick":                    "an odd \\` tick",
		"ask @everyone":                    "ask @" + gap + "everyone",
		"# 1":                              `\# 1`,
		"1. first":                         `1\. first`,
		"see (https://a.example/a_b?c&d).": "see (<https://a.example/a_b?c&d>).",
	} {
		if got := Inline(in); got != want {
			t.Errorf("Inline(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestBlockKeepsWhatIsHarmless(t *testing.T) {
	for _, same := range []string{
		"One *two* **three** `a || <b>`.\n\nFour.",
		"- a\n- b\n\n  ```go\n  @x <-c\n  ```",
		"3. a\n4. b",
		"> a\n>\n> b",
		"| a | b |\n|---|---|\n| `c` | d |",
		"````\n```\n````",
		"a  \nb",
	} {
		if got := Block(same); got != same {
			t.Errorf("Block(%q) = %q", same, got)
		}
	}
}

func TestBlockShowsTheRestAsText(t *testing.T) {
	for in, want := range map[string]string{
		"a\nb":                              "a b",
		"## Title":                          "**Title**",
		"a <b>c</b>":                        "a &lt;b>c&lt;/b>",
		"<!-- x -->":                        "&lt;!-- x -->",
		"![logo](https://a.example/a.png)":  `\[image: logo\]`,
		"[docs](https://a.example)":         "docs (<https://a.example>)",
		"[click](javascript:alert(1))":      "click",
		"```suggestion\nx\n```":             "```\nx\n```",
		"```\nopen":                         "```\nopen\n```",
		"/reviewctl decline 1":              `\/reviewctl decline 1`,
		"https://a.example/?a=1&copy=2":     "<https://a.example/?a=1&copy=2>",
		"[1]: https://a.example\n\nsee [1]": `\[1\]: <https://a.example>` + "\n\n" + `see \[1\]`,
	} {
		if got := Block(in); got != want {
			t.Errorf("Block(%q) = %q, want %q", in, got, want)
		}
	}
}

// tangles are texts of the greatest size that make a Markdown parser slow, or its output huge.
func tangles() map[string]string {
	fill := func(unit string) string { return strings.Repeat(unit, 1<<16/len(unit)) }
	return map[string]string{
		"links": fill("[a]("), "emphasis": fill("*a _b "), "quotes": fill(">"), "lists": fill("1. "), "ticks": fill("`a``"),
		"comments": fill("a <!--"), "entities": fill("&a"), "paragraphs": fill(strings.Repeat("[a](", 450) + "\n\n"),
		"table":       strings.Repeat("a|", 400) + "\n" + strings.Repeat("-|", 400) + "\n" + fill("a\n"),
		"definitions": "[a]: https://a.example/" + strings.Repeat("a", 1<<15) + "\n\n" + fill("[a]\n\n"),
		"nested":      strings.Repeat("> ", 90) + "a\n" + fill("a  \n"),
	}
}

func TestTangledTextDoesNotSwell(t *testing.T) {
	for name, in := range tangles() {
		if out := Block(in) + Inline(in); len(out) > 12*len(in) {
			t.Errorf("%s: %d bytes became %d", name, len(in), len(out))
		}
	}
}

func BenchmarkTangled(b *testing.B) {
	for name, in := range tangles() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Block(in)
				Inline(in)
			}
		})
	}
}

func FuzzInline(f *testing.F) {
	rendertest.Seed(f)
	f.Add("w`.@N.QN@`")
	f.Add("w*`a@b.cd <img src=x>`*")
	f.Fuzz(func(t *testing.T, s string) {
		out := Inline(s)
		if strings.Contains(out, "\n") {
			t.Fatalf("%q is not one line", out)
		}
		rendertest.CheckPrintable(t, "Inline", out)
		rendertest.CheckMarkdown(t, out+"\n\n### "+out+"\n\n- **"+out+"** "+out+"\n\n| a |\n|---|\n| "+out+" |")
	})
}

func FuzzBlock(f *testing.F) {
	rendertest.Seed(f)
	f.Fuzz(func(t *testing.T, s string) {
		out := Block(s)
		rendertest.CheckPrintable(t, "Block", out)
		rendertest.CheckMarkdown(t, out)
		rendertest.CheckMarkdown(t, bullet(paragraphs("a", out)))
	})
}
