// Command bench times whole reviewctl processes beside conftest, cue and reviewdog. `make bench` runs it.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"

	"github.com/reviewctl/reviewctl/schemas"
)

type bench struct {
	root, reviewctl, conftest, cue, reviewdog string
	missed                                    int
}

func main() {
	var b bench
	flag.StringVar(&b.root, "dir", "", "an empty folder for the workloads")
	flag.StringVar(&b.reviewctl, "reviewctl", "", "the program to time")
	flag.StringVar(&b.conftest, "conftest", "conftest", "a peer")
	flag.StringVar(&b.cue, "cue", "cue", "a peer")
	flag.StringVar(&b.reviewdog, "reviewdog", "reviewdog", "a peer")
	flag.Parse()

	ctx := context.Background()
	if flag.Arg(0) == launch {
		launchAndWeigh(ctx, flag.Args()[1:])
		return
	}

	fmt.Println("| Workload | Measured | Figure | Must reach | |\n|---|---|---|---|---|")
	info, err := os.Stat(b.reviewctl)
	must(err)
	b.row("Stripped binary", "", float64(info.Size())/1e6, 60, " MB")
	groups := map[string]func(context.Context){"typical": b.typical, "large": b.large, "scaling": b.scaling, "crowded": b.crowded}
	names := flag.Args()
	if len(names) == 0 {
		names = []string{"typical", "large", "scaling", "crowded"}
	}
	for _, name := range names {
		if groups[name] == nil {
			log.Fatalf("there is no group %q", name)
		}
		groups[name](ctx)
	}
	os.Exit(min(b.missed, 1))
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// row prints a figure against its limit. A limit of 0 means that there is none.
func (b *bench) row(workload, measured string, figure, limit float64, unit string) {
	bound, outcome := "", ""
	if limit > 0 {
		bound, outcome = fmt.Sprint(limit, unit), "met"
		if figure > limit {
			outcome = "MISSED"
			b.missed++
		}
	}
	fmt.Printf("| %s | %s | %.2f%s | %s | %s |\n", workload, measured, figure, unit, bound, outcome)
}

func (b *bench) ratio(workload string, ours, theirs *subject, limit float64) {
	measured := fmt.Sprintf("%.0f ms against %.0f ms", ours.milliseconds(), theirs.milliseconds())
	b.row(workload, measured, ours.milliseconds()/theirs.milliseconds(), limit, "x")
}

// eval is a run that ends with blockers.
func (b *bench) eval(w *workload, args ...string) *subject {
	return &subject{dir: w.dir, steps: []step{{argv: append([]string{b.reviewctl, "eval", "--base", "main"}, args...), code: 1}}}
}

func (b *bench) reviewdogOn(format, input string) step {
	return step{argv: []string{b.reviewdog, "-f=" + format, "-diff=git diff main...HEAD", "-fail-level=error"}, stdin: input, code: 1}
}

func (b *bench) typical(ctx context.Context) {
	w := newWorkload(ctx, b.root, "typical", 20, 30)
	reviews, findings := w.reviews("reviews", 30, true)
	files := []string{reviews + "/ann.json", reviews + "/bob.json", reviews + "/cy.json"}
	schema, err := schemas.CUE("review")
	must(err)
	policy := w.write("conftest/main.rego", "package main\n\ndeny contains f.title if {\n\tsome f in input.findings\n\tf.severity == \"critical\"\n}\n")

	vet := step{argv: append([]string{b.cue, "vet", "-d", "#Review", w.write("review.cue", string(schema))}, files...)}
	test := step{argv: append([]string{b.conftest, "test", "--policy", filepath.Dir(policy)}, files...), code: 1}
	ours, withRules := b.eval(w, reviews), b.eval(w, reviews, "--policy", w.rules("rules", 3))
	three := &subject{dir: w.dir, steps: []step{vet, b.reviewdogOn("rdjson", w.rdjson("findings.json", findings)), test}}
	alone := &subject{dir: w.dir, steps: []step{test}}
	interleave(ctx, 40, ours, three, alone, withRules)
	b.ratio("Typical, against `cue vet`, reviewdog and conftest in a row", ours, three, 1.2)
	b.ratio("Typical, against conftest alone", ours, alone, 0)
	b.ratio("Typical with three rules of the repository, against the three", withRules, three, 0)
}

func (b *bench) large(ctx context.Context) {
	w := newWorkload(ctx, b.root, "large", 2000, 50)
	results := w.sarif("lint.sarif", 10000)
	ours, theirs := b.eval(w, results), &subject{dir: w.dir, steps: []step{b.reviewdogOn("sarif", results)}}
	withRules := b.eval(w, results, "--policy", w.rules("rules", 3))
	interleave(ctx, 9, ours, theirs, withRules)
	b.ratio("Large, against reviewdog", ours, theirs, 2)
	b.row("Large, peak memory", "", ours.megabytes(ctx), 500, " MB")
	b.ratio("Large with three rules of the repository, against reviewdog", withRules, theirs, 0)
}

func (b *bench) scaling(ctx context.Context) {
	medium := newWorkload(ctx, b.root, "scaling", 200, 50)
	some, _ := medium.reviews("some", 300, true)
	sizes := []struct {
		name  string
		small int
		build func(n int) *subject
	}{
		{"files", 500, func(n int) *subject {
			w := newWorkload(ctx, b.root, fmt.Sprint("files", n), n, 50)
			reviews, _ := w.reviews("reviews", 30, true)
			return b.eval(w, reviews)
		}},
		{"model findings", 500, func(n int) *subject {
			reviews, _ := medium.reviews(fmt.Sprint("findings", n), n, true)
			return b.eval(medium, reviews)
		}},
		{"linter results", 3000, func(n int) *subject { return b.eval(medium, medium.sarif(fmt.Sprint(n, ".sarif"), n)) }},
		{"rules", 30, func(n int) *subject { return b.eval(medium, some, "--policy", medium.rules(fmt.Sprint("rules", n), n)) }},
		{"rounds", 5, func(n int) *subject { return b.afterRounds(ctx, medium, n) }},
	}
	for _, size := range sizes {
		small, large := size.build(size.small), size.build(10*size.small)
		interleave(ctx, 5, small, large)
		name := fmt.Sprintf("%d %s against %d", 10*size.small, size.name, size.small)
		b.ratio(name+", time", large, small, 12)
		more, less := large.megabytes(ctx), small.megabytes(ctx)
		b.row(name+", memory", fmt.Sprintf("%.0f MB against %.0f MB", more, less), more/less, 12, "x")
	}
}

// afterRounds is the last of n rounds. Each raises 30 new findings and mends none, so the blockers pile up.
func (b *bench) afterRounds(ctx context.Context, w *workload, n int) *subject {
	ledger := filepath.Join(w.dir, "..", fmt.Sprint("ledger", n, ".json"))
	var last *subject
	for round := 1; round <= n; round++ {
		if last != nil {
			last.run(ctx)
		}
		reviews, _ := w.reviews(fmt.Sprint("round", n), 30, true)
		last = b.eval(w, reviews, "--ledger", ledger, "--round", strconv.Itoa(round))
	}
	before, err := os.ReadFile(ledger)
	must(err)
	last.prepare = func() { must(os.WriteFile(ledger, before, 0o666)) }
	return last
}

func (b *bench) crowded(ctx context.Context) {
	w := newWorkload(ctx, b.root, "crowded", 1, 600)
	inOneFile, _ := w.reviews("located", 5000, true)
	nowhere, _ := w.reviews("unlocated", 5000, false)
	located, unlocated := b.eval(w, inOneFile), b.eval(w, nowhere)
	interleave(ctx, 3, located, unlocated)
	b.row("5,000 model findings in one file", "", located.milliseconds()/1000, 10, " s")
	b.row("5,000 model findings with no location", "", unlocated.milliseconds()/1000, 10, " s")
}
