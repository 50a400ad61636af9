package match

import (
	"slices"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

func open(items ...Item) Issue    { return Issue{Items: items} }
func settled(items ...Item) Issue { return Issue{Items: items, Settled: true} }

func TestRecall(t *testing.T) {
	var (
		reworded = finding("a.go:12", "Temporary file leaks when the copy fails").by("beta")
		ignored  = finding("a.go:10", "Close error is ignored")
		policy   = unchecked.as(schemas.KindPolicy)
		injected = "SQL injection through string concatenation\nUser input reaches the query unescaped. Use a placeholder."
	)
	for _, c := range []struct {
		name         string
		now, earlier []Issue
		want         []int
	}{
		{"first round", []Issue{open(leak)}, nil, []int{-1}},
		{"no findings", nil, []Issue{open(leak)}, nil},
		{"an issue with no items", []Issue{open()}, []Issue{open()}, []int{-1}},
		{"two issues on the same lines", []Issue{open(unbounded), open(reworded)}, []Issue{settled(leak), open(unbounded)}, []int{1, 0}},
		{"any source may match", []Issue{open(reworded)}, []Issue{settled(finding("a.go:10", "Clean-up is incomplete"), leak)}, []int{0}},
		{"the better of two takes it", []Issue{open(reworded), open(leak)}, []Issue{open(leak)}, []int{-1, 0}},
		{"one title at two places", []Issue{open(finding("a.go:12", "Missing error check"))},
			[]Issue{settled(finding("a.go:10", "Missing error check")), open(finding("a.go:12", "Missing error check"))}, []int{1}},
		{"a tie does not silence", []Issue{open(leak)}, []Issue{settled(leak), open(leak)}, []int{1}},
		{"unchecked lines may drift", []Issue{open(finding("a.go:30", injected))}, []Issue{settled(finding("a.go:10", injected))}, []int{0}},
		{"checked lines may not", []Issue{open(finding("a.go:30", injected).quoting(""))},
			[]Issue{settled(finding("a.go:10", injected).quoting(""))}, []int{-1}},
		{"one generic title, two stories", []Issue{open(finding("a.go:10", "Missing check\nA negative amount credits the sender."))},
			[]Issue{settled(finding("a.go:10", "Missing check\nThe currency may be empty."))}, []int{-1}},
		{"the next call is another bug", []Issue{open(finding("a.go:12", "Write error is ignored").quoting("_, _ = out.Write(trailer[:size])"))},
			[]Issue{settled(finding("a.go:10", "Write error is ignored").quoting("conn.Write(encode(greeting, locale))"))}, []int{-1}},
		{"a tool's rule on its line", []Issue{open(unchecked)}, []Issue{settled(unchecked)}, []int{0}},
		{"a tool's rule on the next line", []Issue{open(result("errcheck", "a.go:11", unchecked.Title))}, []Issue{settled(unchecked)}, []int{-1}},
		{"a tool's rule about another call", []Issue{open(result("errcheck", "a.go:10", "Error return value of `f.Sync` is not checked"))},
			[]Issue{settled(unchecked)}, []int{-1}},
		{"another rule", []Issue{open(result("G104", "a.go:10", unchecked.Title))}, []Issue{open(unchecked)}, []int{-1}},
		{"a declined remark does not settle a policy rule", []Issue{open(ignored, policy)}, []Issue{settled(ignored)}, []int{-1}},
		{"a declined policy finding", []Issue{open(ignored, policy)}, []Issue{settled(policy)}, []int{0}},
	} {
		if got := Recall(c.now, c.earlier); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}
