package schemas

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/reviewctl/reviewctl/schemas/internal/document"
)

var limits = document.Limits{Bytes: 8 << 20, Values: 200_000, Items: 2000}

func TestParseRefuses(t *testing.T) {
	laughs := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		laughs += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	var manyKeys string
	for i := range 100 {
		manyKeys += fmt.Sprintf("k%d: 1\n", i%99)
	}
	for _, test := range []struct {
		document string
		line     int
		want     string
	}{
		{"{\"a\": 1,\n\"\\u0061\": 2}", 2, `the key "a" is repeated`},
		{manyKeys, 100, `the key "k0" is repeated`},
		{"a: &a {}\nb: {<<: *a, <<: *a}", 2, `the key "<<" is repeated`},
		{"{\"a\": 1,\n}", 1, "a comma stands only between two items"},
		{"[1,\n]", 1, "a comma stands only between two items"},
		{"[\"a\nb\"]", 1, "expected a closing quote"},
		{`["\d"]`, 1, "write a backslash as"},
		{"[NaN]", 1, "invalid character 'N'"},
		{"{}\n{}", 2, "expected the end of the document"},
		{"a: 1\n\xff", 2, "not UTF-8"},
		{"a:\n\tb: 1", 2, "indent with spaces"},
		{"a: 1\npath: *.go", 2, "quote text that starts with *"},
		{"a: !vendor/** x", 1, "quote text that starts with !"},
		{"? [a]\n: 1", 1, "key must be plain text"},
		{"a: {<<: 1}", 1, "needs an object"},
		{"a: &a [*a]", 1, "nested deeper"},
		{strings.Repeat("[", 1<<20), 1, "nested deeper"},
		{"a: " + strings.Repeat("[", 100) + strings.Repeat("]", 100), 1, "nested deeper"},
		{laughs, 1, "aliases expand"},
		{"a: &a " + strings.Repeat("x", 1<<16) + "\nb: [" + strings.Repeat("*a,", 300) + "]", 1, "aliases expand"},
		{"a: " + strings.Repeat("x", 4<<20), 0, "4 MiB for YAML"},
		{"a: [" + strings.Repeat("x,", 400_000) + "]", 0, "limit of 400000 of the characters"},
		{"[" + strings.Repeat("0,", limits.Items) + "0]", 1, "limit of 2000 items"},
		{"[" + strings.Repeat("["+strings.Repeat("0,", 999)+"0],", limits.Values/1000) + "0]", 1, "limit of 200000 values"},
	} {
		_, err := document.Parse("", []byte(test.document), limits)
		if cause, ok := errors.AsType[*document.Error](err); !ok || cause.Line != test.line || !strings.Contains(cause.Message, test.want) {
			t.Errorf("%.40q: got %#v; want %q on line %d", test.document, err, test.want, test.line)
		}
	}
}

func TestOnlyAYAMLFileMayStartWithABracketAndNotBeJSON(t *testing.T) {
	for file, parses := range map[string]bool{"a.yaml": true, "a.YML": true, "a.json": false, "": false} {
		if _, err := document.Parse(file, []byte("{a: 1}"), limits); (err == nil) != parses {
			t.Errorf("%q: %v", file, err)
		}
	}
}

// FuzzJSON holds the parser to encoding/json.
func FuzzJSON(f *testing.F) {
	for _, seed := range []string{`{"a": [1, -0.5e3, true, null], "b": "\n\"\\\/\ud83d\ude00"}`, `[01]`, `"\`, `{"a" 1}`, "[\x00]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if text = "[" + text + "]"; !utf8.ValidString(text) {
			return
		}
		doc, err := document.Parse("a.json", []byte(text), limits)
		if err != nil {
			if json.Valid([]byte(text)) && !strings.Contains(err.Error(), "repeated") && !strings.Contains(err.Error(), "limit") {
				t.Fatalf("valid JSON was refused: %v", err)
			}
			return
		}
		var got, want any
		if !json.Valid([]byte(text)) {
			t.Fatal("bad JSON was accepted")
		}
		if json.Unmarshal([]byte(text), &want) == nil && (store("", doc.Value, &got) != nil || !reflect.DeepEqual(got, want)) {
			t.Fatalf("got %#v, want %#v", got, want)
		}
	})
}

func FuzzYAML(f *testing.F) {
	for _, seed := range []string{"a: &a {b: [0x1f, 1_0, +.5, 2026-01-01, .inf]}\nc: {<<: [*a]}", "- !!int x\n- !!bool 1\n- !!float '1'", "---\n...\n---"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := document.Parse("a.yaml", []byte(text), limits)
		if err != nil {
			return
		}
		if err := store("", doc.Value, new(any)); err != nil {
			t.Fatal(err)
		}
	})
}
