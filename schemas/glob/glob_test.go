package glob

import (
	"os"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/rego"
	"pgregory.net/rapid"
)

func TestGlobsMeanWhatTheyDoInRego(t *testing.T) {
	library, err := os.ReadFile("../../policies/reviewctl/lib/paths/paths.rego")
	if err != nil {
		t.Fatal(err)
	}
	query, err := rego.New(rego.Module("paths.rego", string(library)), rego.Query("data.reviewctl.lib.paths.matches([input.glob], input.path)")).PrepareForEval(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	joined := func(parts ...string) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 4), func(parts []string) string { return strings.Join(parts, "/") })
	}
	ctx, matches := t.Context(), 0
	rapid.Check(t, func(t *rapid.T) {
		pattern := rapid.SampledFrom([]string{"", "", "/", "./"}).Draw(t, "start") +
			joined("a", "b", "*", "**", "**", "*.sh", "{a,b}", "[!a]", "?", "a**").Draw(t, "glob") + rapid.SampledFrom([]string{"", "", "/"}).Draw(t, "end")
		for _, path := range rapid.SliceOfN(joined("a", "b", "ab", "x.sh", ".sh"), 8, 8).Draw(t, "paths") {
			result, err := query.Eval(ctx, rego.EvalInput(map[string]any{"glob": pattern, "path": path}))
			if got := Match([]string{pattern}, path); err != nil || got != result.Allowed() {
				t.Fatalf("%q on %q: Go says %t, and Rego %v, %v", pattern, path, got, result, err)
			} else if got {
				matches++
			}
		}
	})
	if matches == 0 {
		t.Error("no glob matched")
	}
}
