package page

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	tokens "golang.org/x/net/html"

	"github.com/reviewctl/reviewctl/adapters/render/internal/rendertest"
)

const (
	elements = "a article aside b blockquote body br button code dd details div dl dt em footer form h1 h2 h3 h4 head header html li " +
		"main meta ol option p pre script section select small span strong style summary table tbody td th thead title tr ul"
	attributes = "aria-label aria-labelledby autocomplete charset class content data-file data-for data-reviewer data-severity " +
		"data-status hidden href http-equiv id lang name rel role scope start tabindex title type value"
)

func FuzzPage(f *testing.F) {
	rendertest.Seed(f)
	f.Fuzz(func(t *testing.T, s string) {
		var b strings.Builder
		if err := Write(&b, rendertest.Saturated(t, s)); err != nil {
			t.Fatal(err)
		}
		rendertest.CheckPrintable(t, "the page", b.String())
		count := map[string]int{}
		for z := tokens.NewTokenizer(strings.NewReader(b.String())); z.Next() != tokens.ErrorToken; {
			switch token := z.Token(); token.Type {
			case tokens.CommentToken:
				t.Fatalf("a comment: %s", token)
			case tokens.StartTagToken, tokens.SelfClosingTagToken:
				count[token.Data]++
				checkTag(t, token)
			}
		}
		for name, want := range map[string]int{"script": 1, "style": 1, "meta": 6, "form": 1, "h1": 1, "article": 8} {
			if count[name] != want {
				t.Fatalf("%d <%s>, want %d", count[name], name, want)
			}
		}
	})
}

func checkTag(t *testing.T, token tokens.Token) {
	if !slices.Contains(strings.Fields(elements), token.Data) {
		t.Fatalf("a foreign element: %s", token)
	}
	for _, a := range token.Attr {
		web := strings.HasPrefix(a.Val, "#") || strings.HasPrefix(strings.ToLower(a.Val), "http")
		if !slices.Contains(strings.Fields(attributes), a.Key) || a.Key == "href" && !web {
			t.Fatalf("a foreign attribute: %s", token)
		}
	}
}

func TestHighlight(t *testing.T) {
	brief := strings.NewReplacer(`<span class="`, "‹", `">`, " ", "</span>", "›")
	for _, c := range []struct{ name, code, want string }{
		{"a/b.go", `if f(1) { return "\"//" } // c`, `‹keyword if› ‹call f›(‹literal 1›) { ‹keyword return› ‹string "\"//"› } ‹comment // c›`},
		{"c", "a /* b\nc */ nil", "a ‹comment /* b›\n‹comment c */› ‹literal nil›"},
		{"bash", "echo $# x # y", "echo $# x ‹comment # y›"},
		{"README.md", "if it's so", "if it's so"},
	} {
		if got := html.UnescapeString(brief.Replace(strings.Join(highlight(c.name, c.code), "\n"))); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func FuzzHighlight(f *testing.F) {
	rendertest.Seed(f)
	spans := regexp.MustCompile(`<span class="[a-z]+">|</span>`)
	f.Fuzz(func(t *testing.T, s string) {
		for _, name := range []string{"go", "sh", "sql", "txt"} {
			if got := spans.ReplaceAllString(strings.Join(highlight(name, s), "\n"), ""); got != html.EscapeString(s) {
				t.Fatalf("%s: colouring turns %q into %q", name, s, got)
			}
		}
	})
}
