package match

import (
	"fmt"
	"slices"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

type scene struct {
	name  string
	items []Item
	want  string
}

var (
	unchecked = result("errcheck", "a.go:10", "Error return value of `f.Close` is not checked")
	leak      = finding("a.go:10-20", "Upload handler leaks the temporary file\nThe temporary file is not removed when the copy fails.")
	unbounded = finding("a.go:10-20", "Upload handler accepts a body of any size\nWithout a size limit one request can fill the disk.")
	bundle    = finding("a.go:10-20", "Upload handler leaks the temporary file and accepts a body of any size\n"+
		"The temporary file is not removed when the copy fails. Also, without a size limit one request can fill the disk.")
)

var scenes = []scene{
	{"nothing", nil, ""},
	{"copies in a consolidated report", []Item{leak.by("alpha").pass(0), unbounded.by("alpha").pass(0), leak.by("beta").pass(0), leak.by("gamma").pass(0)}, "0 2 3|1"},
	{"a finding stated twice", []Item{leak.by("alpha"), leak.by("alpha")}, "0 1"},
	{"one review's similar findings", []Item{
		finding("a.go:10", "Error from Close is ignored").by("alpha"), finding("a.go:10", "Unchecked Close error").by("alpha")}, "0|1"},
	{"two passes of one reviewer", []Item{
		finding("a.go:10", "Error from Close is ignored").by("alpha").pass(1), finding("a.go:10", "Unchecked Close error").by("alpha").pass(2)}, "0 1"},
	{"one title at two places", []Item{
		finding("a.go:10", "Missing error check").by("alpha"), finding("a.go:12", "Missing error check").by("alpha"),
		finding("a.go:12", "Missing error check\nIt can fail.").by("beta")}, "0|1 2"},
	{"a wide range does not join what one reviewer kept apart", []Item{
		finding("a.go:10", "Missing error check").by("alpha"), finding("a.go:200", "Missing error check").by("alpha"),
		finding("a.go:5-200", "Missing error check").by("beta")}, "0 2|1"},
	{"a finding with no place does not join two files", []Item{
		finding("a.go:10", "Missing error check").by("alpha"), finding("b.go:10", "Missing error check").by("beta"),
		finding("", "Missing error check").by("gamma")}, "0 2|1"},
	{"two resolved paths with one name", []Item{
		finding("main.go:10", "Missing error check").quoting("f()").by("alpha"), finding("cli/main.go:10", "Missing error check").quoting("f()").by("beta")}, "0|1"},
	{"two issues, each from two reviewers", []Item{
		leak.by("alpha"), unbounded.by("alpha"),
		finding("a.go:12", "No limit on upload size").by("beta"), finding("a.go:18", "Temporary file is left behind when the copy fails").by("beta")}, "0 3|1 2"},
	{"a tool's identical results", []Item{unchecked.by("lint"), unchecked.by("lint"), unchecked.by("lint").pass(2)}, "0|1|2"},
	{"a model takes one of a tool's results", []Item{
		unchecked.by("lint"), unchecked.by("lint").pass(2), finding("a.go:10", "Close error is ignored").by("alpha")}, "0 2|1"},
	{"a policy's results", []Item{unchecked.as(schemas.KindPolicy).by("policy"), unchecked.as(schemas.KindPolicy).by("policy")}, "0|1"},
}

func TestMerge(t *testing.T) {
	for _, s := range scenes {
		if got := shape(Merge(s.items)); got != s.want {
			t.Errorf("%s: got %s, want %s", s.name, got, s.want)
		}
	}
}

// bundles hold two issues, and then findings that bundle them.
var bundles = [][]Item{
	{leak.by("alpha"), unbounded.by("beta"), bundle.by("gamma")},
	{leak.by("alpha"), unbounded.by("alpha"), bundle.by("gamma")},
	{leak.by("alpha"), unbounded.by("beta"), bundle.by("gamma"), bundle.by("delta")},
	{leak.by("alpha"), unbounded.by("beta"), bundle.by("gamma"),
		finding("a.go:10-20", "Two faults in the upload handler\nIt leaks the temporary file if the copy fails, and it accepts any body size, with no limit.").by("delta")},
	{leak.by("alpha"), unbounded.by("beta"), bundle.by("gamma"),
		finding("a.go:11", bundle.Title+"\nThe temporary file stays when the copy fails, and no size limit protects the disk.").by("delta"),
		finding("a.go:12", bundle.Title+"\nA failed copy leaves the temporary file. One request can fill the disk.").by("epsilon")},
	{finding("a.go:7", "SQL injection in the search query").by("alpha"), finding("a.go:7", "Rows are never closed").by("beta"),
		finding("a.go:7", "SQL injection in the search query, and rows are never closed").by("gamma")},
	{finding("", "Invoice total is rounded down").by("alpha"), finding("", "Invoice currency defaults to dollars").by("beta"),
		finding("", "Invoice total is rounded down and its currency defaults to dollars").by("gamma")},
}

func TestBundleNeverChainsTwoIssues(t *testing.T) {
	for i, items := range bundles {
		groups := Merge(items)
		if slices.Contains(groups[0].Members, 1) || len(groups) != 2 {
			t.Errorf("case %d: got %s, want the bundles with one issue or the other", i, shape(groups))
		}
	}
}

func TestMergeSaysWhy(t *testing.T) {
	got := Merge([]Item{
		leak.by("alpha"), leak.by("beta"), finding("a.go:15", leak.Title).by("gamma"),
		finding("a.go:22", "Temporary upload file is not removed after a failed copy").by("delta"),
	})
	want := []string{
		"",
		"it is identical to the finding of alpha",
		"it shares its title with the finding of alpha on the same lines",
		"it shares key words (temporary, Upload, removed, copy) with the finding of alpha on nearby lines",
	}
	if len(got) != 1 || !slices.Equal(got[0].Why, want) {
		t.Errorf("got %+v, want %q", got, want)
	}
}

// Past compareAll, pairs come from the shortlists alone.
func TestMergeFindsPairsAmongMany(t *testing.T) {
	const issues = 4 * compareAll
	for name, where := range map[string]func(int) string{
		"no place":  func(int) string { return "" },
		"one file":  func(i int) string { return fmt.Sprintf("a.go:%d", i+1) },
		"one line":  func(int) string { return "a.go:1" },
		"file name": func(i int) string { return fmt.Sprintf("p%d/index.ts:1", i) },
	} {
		var items []Item
		for i := range issues {
			items = append(items, finding(where(i), fmt.Sprintf("Buffer of stream%d overflows on long input", i)).by("alpha"))
		}
		for i := range issues {
			items = append(items, finding(where(i), fmt.Sprintf("Long input can overflow the stream%d buffer", i)).by("beta"))
		}
		for i, g := range Merge(items) {
			if !slices.Equal(g.Members, []int{i, i + issues}) {
				t.Errorf("%s: group %d is %v", name, i, g.Members)
				break
			}
		}
	}
}
