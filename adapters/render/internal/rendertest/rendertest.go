// Package rendertest holds the reports, the hostile text and the checks that the renderers' tests share.
package rendertest

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/reviewctl/reviewctl/schemas"
)

//go:embed report.yaml
var sample []byte

// validated is the sample as JSON, so that fuzzing does not spend its time on the schema.
var validated = sync.OnceValues(func() ([]byte, error) {
	var r schemas.Report
	if err := schemas.Decode("report", "report.yaml", sample, &r); err != nil {
		return nil, err
	}
	return json.Marshal(r)
})

// Sample returns a report with one of everything.
func Sample(t testing.TB) *schemas.Report {
	t.Helper()
	var r schemas.Report
	data, err := validated()
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if err != nil {
		t.Fatal(err)
	}
	return &r
}

// Many returns a report with n blockers.
func Many(t testing.TB, n int) *schemas.Report {
	r := Sample(t)
	first := r.Findings[0]
	r.Findings, r.Progress = nil, nil
	for i := range n {
		first.ID, first.Label = fmt.Sprintf("%08x", i), fmt.Sprintf("I%d", i+1)
		r.Findings = append(r.Findings, first)
	}
	return r
}

// Saturated returns the sample with s in every field that holds free text.
func Saturated(t testing.TB, s string) *schemas.Report {
	r := Sample(t)
	saturate(reflect.ValueOf(r).Elem(), s)
	return r
}

func saturate(v reflect.Value, s string) {
	switch v.Kind() {
	case reflect.Pointer:
		saturate(v.Elem(), s)
	case reflect.Slice:
		for i := range v.Len() {
			saturate(v.Index(i), s)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			name := v.Type().Field(i).Name
			if name != "Side" && name != "Section" && (name != "ID" || v.Type().Name() != "ReportFinding") {
				saturate(v.Field(i), s)
			}
		}
	case reflect.String:
		if v.Type() == reflect.TypeFor[string]() {
			v.SetString(s)
		}
	}
}

// Seed gives a fuzz target text that tries to be more than text.
func Seed(f *testing.F) {
	for _, s := range []string{
		"", " ", "plain", "`", "\\", "a | b `c | d`", "*a* **b** _c_ ~~d~~ $e$", "# heading\n===\n", "1. a\n   - b\n\n> c",
		"<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "</details></code></pre>", `"><b x='`, "]]>",
		"<!-- reviewctl:summary -->", "`<!-- reviewctl:summary -->`", "```\n<!-- reviewctl:summary -->\n```", "<!--",
		"@everyone", "&#64;everyone", "\\@everyone", "&lt;img src=x&gt;", "&#27;[2J", "&#10;::error::x",
		"![a](https://a.example/a.png)", "![a][b]\n\n[b]: https://a.example/a.png", "[[https://a.example/a.png]]",
		"[a](javascript:alert(1))", "<javascript:alert(1)>", "![a](data:image/png;base64,AA)", "![<b>](x)",
		"www.a.example/`<img src=x>`", "ftp://a.example/`<img src=x>`", "https://a.example/`<img src=x>`",
		"www` `.a.example/`<b>`", "`|http:`//a.example/`<b>`", "[` `[a]]", "`a`*`<b>`*", "`` ` `` `<b>`", "```suggestion\nrm -rf\n```", "```mermaid\ngraph\n```", "```\nunclosed", "~~~\n```\n<b>\n~~~",
		"| a | b |\n|---|---|\n| `<b>\\|` | c |", "a  \n-|-\n", "- ```\n  <b>\n  ```", "/reviewctl decline 3a9c1e27 no", "```\n/close\n```",
		"``a " + strings.Repeat("`", 81) + " <b>``", strings.Repeat("`", 81) + "a ``<b>" + strings.Repeat("`", 81),
		"~~~\n" + strings.Repeat("`", 255) + "\n<b>\n~~~",
		"::error::x", "a\n::stop-commands::x", "a\r  ::add-mask::x", "\u200b::error::x", "```\n::error::x\n```", "a ##[error]x", "##vso[task.complete]",
		strings.Repeat("word ", 18) + "::error::x", "%0A::error::x", "a,b=c::d",
		"\x1b[2J\x1b]8;;x\a", "\u009b2J", "a\u202eb", "a\u2028::error::x", "\x00", "\xff\xfe",
	} {
		f.Add(s)
	}
}

var command = regexp.MustCompile(`(?m)^[\s\p{Z}\p{Cf}]*::.*::|##(vso)?\[`)

// CheckPrintable fails if printing out could steer a terminal or command a CI runner.
func CheckPrintable(t testing.TB, name, out string) {
	t.Helper()
	if found := command.FindString(out); found != "" {
		t.Fatalf("%s holds the command %q", name, found)
	}
	if !utf8.ValidString(out) {
		t.Fatalf("%s is not UTF-8", name)
	}
	for _, r := range out {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			t.Fatalf("%s holds the control character %U", name, r)
		}
	}
}
