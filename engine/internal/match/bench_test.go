package match

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// sentence draws words from a vocabulary of the given size, the first of them most often.
func sentence(random *rand.Rand, length, vocabulary int) string {
	words := make([]string, length)
	for i := range words {
		n := random.IntN(1 + random.IntN(vocabulary))
		words[i] = string([]byte{'w', 'a' + byte(n%26), 'o', 'a' + byte(n/26%26), 'u', 'a' + byte(n/676), 'k'})
	}
	return strings.Join(words, " ")
}

type workload struct {
	name string
	item func(random *rand.Rand, i int) Item
}

var workloads = []workload{
	{"one file", func(r *rand.Rand, i int) Item {
		return finding(fmt.Sprintf("a.go:%d", 1+i/3), sentence(r, 6, 40)+"\n"+sentence(r, 30, 40))
	}},
	{"one line", func(r *rand.Rand, _ int) Item { return finding("a.go:1", sentence(r, 6, 40)+"\n"+sentence(r, 30, 40)) }},
	{"no place", func(r *rand.Rand, _ int) Item { return finding("", sentence(r, 6, 40)+"\n"+sentence(r, 30, 40)) }},
	{"long bodies", func(r *rand.Rand, _ int) Item { return finding("", sentence(r, 8, 3000)+"\n"+sentence(r, 120, 3000)) }},
	{"one title", func(r *rand.Rand, _ int) Item { return finding("a.go:1", "Missing check\n"+sentence(r, 30, 12)) }},
	{"one text", func(_ *rand.Rand, i int) Item { return finding(fmt.Sprintf("a.go:%d", 1+i), leak.Title+"\n"+leak.Body) }},
	{"identical", func(*rand.Rand, int) Item { return leak }},
	{"one tool", func(_ *rand.Rand, i int) Item {
		return result("errcheck", fmt.Sprintf("p/f%d.go:%d", i/5, 1+i%5), unchecked.Title).by("lint")
	}},
}

// items shares the findings among three reviewers, unless the workload names one.
func (w workload) items(n int) []Item {
	random, items := rand.New(rand.NewPCG(1, 2)), make([]Item, n)
	for i := range items {
		if items[i] = w.item(random, i); items[i].Reviewer == "" {
			items[i] = items[i].by([]string{"alpha", "beta", "gamma"}[i%3])
		}
	}
	return items
}

func eachWorkload(b *testing.B, run func(*testing.B, []Item)) {
	for _, w := range workloads {
		for _, n := range []int{30, 500, 5000} {
			b.Run(fmt.Sprintf("%s/%d", w.name, n), func(b *testing.B) {
				b.ReportAllocs()
				run(b, w.items(n))
			})
		}
	}
}

func BenchmarkMerge(b *testing.B) {
	eachWorkload(b, func(b *testing.B, items []Item) {
		for b.Loop() {
			Merge(items)
		}
	})
}

func BenchmarkRecall(b *testing.B) {
	eachWorkload(b, func(b *testing.B, items []Item) {
		issues := make([]Issue, len(items))
		for i := range issues {
			issues[i].Items = items[i : i+1]
		}
		for b.Loop() {
			Recall(issues, issues)
		}
	})
}
