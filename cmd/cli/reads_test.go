package cli

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"pgregory.net/rapid"

	"github.com/reviewctl/reviewctl/adapters/patch"
	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

// oneFile is a tree that holds the file a.
type oneFile string

func (oneFile) Paths() ([]string, error) { return []string{"a"}, nil }

func (f oneFile) Read([]string) (map[string][]byte, error) {
	return map[string][]byte{"a": []byte(f)}, nil
}

func TestARuleSeesTheTextBeforeAnyEdit(t *testing.T) {
	const rule = "# METADATA\n# custom: {reads: [a]}\npackage reviewctl.rules.repo.a\n\nincomplete contains {\"reason\": \"a\"} if input.files.a\n"
	policy, err := engine.LoadPolicy(engine.PolicySource{Files: map[string][]byte{"a.rego": []byte(rule)}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{"a\n", "b\n", "\n", "c\r\n", "+d", "1\n2\n3\n4\n5\n6\n7\n8\n"}), 0, 12)
	rapid.Check(t, func(t *rapid.T) {
		before, after := strings.Join(pieces.Draw(t, "before"), ""), strings.Join(pieces.Draw(t, "after"), "")
		files, err := patch.Parse(diff.Diff("a", []byte(before), "a", []byte(after)))
		if err != nil {
			t.Fatal(err)
		}
		in := engine.Input{Policy: policy, Now: "2026-01-01", Change: &schemas.Change{Files: files}, Tree: oneFile(after)}
		encoded, err := engine.PolicyInput(t.Context(), in, "raise")
		var input struct{ Files map[string]map[string]any }
		if err == nil {
			err = json.Unmarshal(encoded, &input)
		}
		if got := input.Files["a"]; err != nil || got["unread"] != false || got["base_text"] != strings.ReplaceAll(before, "\r", "") {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}
