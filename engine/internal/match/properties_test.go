package match

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reviewctl/reviewctl/schemas"
)

// anyItem draws from few words and places, so that most findings resemble several others.
var anyItem = rapid.Custom(func(t *rapid.T) Item {
	sentence := rapid.SliceOfN(rapid.SampledFrom(strings.Fields("leak race cache `Close` openFile error missing 7 the 空指针 ``` \n")), 0, 6)
	where := rapid.SampledFrom([]string{"", "a.go", "a.go:10", "x/a.go:9-12", "a.go:90", "b.go:10 a.go:11", "a.go:-4"})
	it := finding(where.Draw(t, "where"), strings.Join(sentence.Draw(t, "title"), " ")+"\n"+strings.Join(sentence.Draw(t, "body"), " "))
	it.Pass = rapid.IntRange(0, 7).Draw(t, "pass")
	it.Reviewer = []string{"alpha", "alpha", "beta", "human", "lint", "lint", "vet", "policy"}[it.Pass]
	it.Kind = map[string]schemas.Kind{"human": schemas.KindHuman, "lint": schemas.KindTool, "vet": schemas.KindTool, "policy": schemas.KindPolicy}[it.Reviewer]
	it.Rule = rapid.SampledFrom([]string{"", "one", "two"}).Draw(t, "rule")
	return it
})

// anyItems is now and then long enough for the shortlists to take over from comparing every pair.
var anyItems = rapid.Custom(func(t *rapid.T) []Item {
	if rapid.IntRange(0, 15).Draw(t, "size") == 9 {
		return rapid.SliceOfN(anyItem, 4*compareAll, 4*compareAll).Draw(t, "many")
	}
	return rapid.SliceOfN(anyItem, 0, 40).Draw(t, "few")
})

func TestMergeIsARepeatablePartition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items := anyItems.Draw(t, "items")
		groups := Merge(items)
		var all []int
		for _, g := range groups {
			if len(g.Why) != len(g.Members) || g.Why[0] != "" || slices.Contains(g.Why[1:], "") || !slices.IsSorted(g.Members) {
				t.Fatalf("malformed group %+v", g)
			}
			all = append(all, g.Members...)
		}
		slices.Sort(all)
		if len(all) != len(items) || len(slices.Compact(all)) != len(items) {
			t.Fatalf("%s is no partition of %d items", shape(groups), len(items))
		}
		if again := Merge(items); !reflect.DeepEqual(groups, again) {
			t.Fatalf("first %s, then %s", shape(groups), shape(again))
		}
	})
}

func TestResultsOfOneToolNeverJoin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items := anyItems.Draw(t, "items")
		for _, g := range Merge(items) {
			seen := map[string]bool{}
			for _, m := range g.Members {
				if it := items[m]; it.mechanical() && seen[it.Reviewer] {
					t.Fatalf("%v holds two results of %s", g.Members, it.Reviewer)
				}
				seen[items[m].Reviewer] = true
			}
		}
	})
}

func TestCopiesAlwaysJoin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		original := anyItem.Draw(t, "original").as(schemas.KindModel)
		items := slices.Concat([]Item{original.by("gamma")}, anyItems.Draw(t, "items"), []Item{original.by("delta")})
		if first := Merge(items)[0]; !slices.Contains(first.Members, len(items)-1) {
			t.Fatalf("the copy is not in %v", first.Members)
		}
	})
}

func TestRecallGivesNoIndexTwice(t *testing.T) {
	issues := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Issue {
		return Issue{Items: rapid.SliceOfN(anyItem, 1, 3).Draw(t, "items"), Settled: rapid.Bool().Draw(t, "settled")}
	}), 0, 40)
	rapid.Check(t, func(t *rapid.T) {
		now, earlier := issues.Draw(t, "now"), issues.Draw(t, "earlier")
		found := Recall(now, earlier)
		if len(found) != len(now) || !slices.Equal(found, Recall(now, earlier)) {
			t.Fatalf("got %v for %d issues, or not twice", found, len(now))
		}
		for i, j := range found {
			if j < -1 || j >= len(earlier) || j >= 0 && slices.Contains(found[:i], j) {
				t.Fatalf("index %d in %v is out of range or repeated", j, found)
			}
		}
	})
}

func FuzzMerge(f *testing.F) {
	f.Add("Leak in `open_File2`", "```diff\n+x\n```\n**Fix**: see a.go:3", "a.go:1-2")
	f.Add("空指针 \xff_É", "```\n", "a.go")
	f.Fuzz(func(t *testing.T, title, body, where string) {
		it := finding(where, title+"\n"+body)
		groups := Merge([]Item{it.by("alpha"), it.by("beta"), finding(where, body+"\n"+title).by("gamma")})
		if got := fmt.Sprint(groups[0].Members[:2]); got != "[0 1]" {
			t.Errorf("copies are apart: %s", shape(groups))
		}
	})
}
