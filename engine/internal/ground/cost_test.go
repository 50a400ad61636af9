package ground

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

// reviewer cites real code with the distortions of real reviews.
type reviewer struct{ *rand.Rand }

func (r reviewer) sometimes(percent int) bool { return r.IntN(100) < percent }

func (r reviewer) name() string {
	nouns := strings.Fields("user token cache item queue path config retry socket lease index owner batch state limit clock")
	return nouns[r.IntN(len(nouns))] + strings.ToUpper(nouns[r.IntN(len(nouns))][:2]) + fmt.Sprint(r.IntN(9))
}

func (r reviewer) source(functions int) string {
	var text strings.Builder
	for range functions {
		fmt.Fprintf(&text, "// It keeps %s in step.\nfunc %s(ctx context.Context) error {\n", r.name(), r.name())
		for range 1 + r.IntN(4) {
			fmt.Fprintf(&text, "\t%s, err := %s.Load(ctx, %s)\n\tif err != nil {\n\t\treturn err\n\t}\n", r.name(), r.name(), r.name())
			fmt.Fprintf(&text, "\t%s.Store(%s)\n", r.name(), r.name())
		}
		text.WriteString("\treturn nil\n}\n\n")
	}
	return text.String()
}

func (r reviewer) quote(rows []string) string {
	rows = slices.Clone(rows)
	if len(rows) > 3 && r.sometimes(25) {
		rows = slices.Replace(rows, 1, len(rows)-1-r.IntN(len(rows)-3), []string{"...", "// ...", "…", "// ... and so on"}[r.IntN(4)])
	}
	if r.sometimes(15) {
		rows[r.IntN(len(rows))] += " // <-- here"
	}
	marks := r.IntN(20)
	for i, row := range rows {
		switch {
		case marks == 0:
			rows[i] = fmt.Sprint(100+i, ": ", row)
		case marks == 1:
			rows[i] = "+" + row
		case marks < 12:
			rows[i] = strings.ReplaceAll(row, "\t", "  ")
		}
	}
	return strings.Join(rows, "\n")
}

// cite returns a location, and the lines that it means. It errs more often than the 6% and 2% of real reviews.
func (r reviewer) cite(name, source string) (loc schemas.Location, meant lines, paraphrased bool) {
	rows := strings.Split(source, "\n")
	first := r.IntN(len(rows) - 9)
	for !strings.Contains(rows[first], "(") {
		first++
	}
	meant = lines{first + 1, min(first+1+r.IntN(7), len(rows)-2)}
	loc = schemas.Location{Path: name, Line: meant.first, EndLine: meant.last}
	if r.sometimes(70) {
		loc.Quote = r.quote(rows[first:meant.last])
		if paraphrased = r.sometimes(4); paraphrased {
			loc.Quote = "load the value, then store it"
		}
	}
	if r.sometimes(12) {
		shift := []int{r.IntN(11) - 5, r.IntN(61) - 30, 200 + r.IntN(800)}[r.IntN(3)] // The last counts lines of the diff.
		loc.Line, loc.EndLine = max(1, loc.Line+shift), max(1, loc.EndLine+shift)
	}
	switch kind := r.IntN(100); {
	case kind < 12:
		loc.Path = path.Base(name)
	case kind < 16:
		loc.Path = "/home/dev/checkout/" + name
	case kind < 17:
		loc.Path = "internal/" + path.Base(name)
	}
	return loc, meant, paraphrased
}

func TestGroundingCostsFewRealBlockers(t *testing.T) {
	r := reviewer{rand.New(rand.NewPCG(1, 2))}
	before, after := files{}, files{}
	var names []string
	for i := range 40 {
		name := fmt.Sprintf("pkg/part%d/file%d.go", i, i%30)
		before[name] = r.source(3 + r.IntN(15))
		after[name], names = before[name]+r.source(3), append(names, name)
	}
	code := between(t, before, after)
	const count = 4000
	var dropped, quoted, found, invented int
	for range count {
		name := names[r.IntN(len(names))]
		loc, meant, paraphrased := r.cite(name, after[name])
		place := locateOne(t, code, loc)
		if place.Grounding == schemas.FileMissing || place.Grounding == schemas.LineMissing {
			dropped++
		}
		if loc.Quote != "" && !paraphrased {
			quoted++
			if grounded(place) && place.Path == name && citedLines(place.Location).overlaps(meant) {
				found++
			}
		}
		// The same distortions of code that is not there must not ground.
		if loc, _, _ = r.cite(name, r.source(3)); grounded(locateOne(t, code, loc)) {
			invented++
		}
	}
	t.Logf("of %d real blockers %d are dropped; of %d real quotes %d are found; %d invented quotes ground", count, dropped, quoted, found, invented)
	if dropped*100 > 3*count || found*100 < 99*quoted || invented > 0 {
		t.Error("want at most 3% dropped, at least 99% found, and no invented quote grounded")
	}
}
