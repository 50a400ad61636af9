package rounds

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// maxColumns is how many of the latest rounds the table of findings shows.
const maxColumns = 12

// String gives the rounds, the findings against the rounds, and the decisions.
func (h History) String() string {
	if len(h.Rounds) == 0 {
		return "The ledger has no rounds yet.\n"
	}
	rounds := table{{"ROUND", "DATE", "HEAD", "VERDICT", "NEW", "BLOCKING"}}
	for _, r := range h.Rounds {
		rounds.add(r.Number, r.Date, cmp.Or(fmt.Sprintf("%.12s", r.Head), "-"), r.Verdict, r.New, r.Blocking)
	}
	if len(h.Findings) == 0 {
		return rounds.String() + "\nNo round had a finding.\n"
	}
	parts := []string{rounds.String(), h.grid()}
	decisions := table{{"ID", "ROUND", "DECISION", "BY", "REASON"}}
	for _, f := range h.Findings {
		for _, d := range f.Decisions {
			decisions.add(f.ID, d.Round, d.Status, cmp.Or(d.By, "-"), d.Reason)
		}
	}
	if len(decisions) > 1 {
		parts = append(parts, decisions.String())
	}
	return strings.Join(parts, "\n")
}

func (h History) grid() string {
	shown := h.Rounds[max(0, len(h.Rounds)-maxColumns):]
	header := []any{"ID"}
	for _, r := range shown {
		header = append(header, fmt.Sprint("R", r.Number))
	}
	grid := table{append(header, "NOW", "FINDING")}
	for _, f := range h.Findings {
		cells := map[int]string{}
		for _, a := range f.Rounds {
			cells[a.Round] = a.cell()
		}
		row := []any{f.ID}
		for _, r := range shown {
			row = append(row, cmp.Or(cells[r.Number], "-"))
		}
		grid.add(append(row, f.Status, f.Title+f.place())...)
	}
	legend := "A label means open. * blocks. ( ) nobody raised it in that round.\n"
	if len(shown) < len(h.Rounds) {
		legend += fmt.Sprintf("These are the last %d rounds; --format json has all %d.\n", len(shown), len(h.Rounds))
	}
	return grid.String() + "\n" + legend
}

func (a Appearance) cell() string {
	if a.Status != schemas.Open {
		return string(a.Status)
	}
	cell := a.Label
	if !a.Raised {
		cell = "(" + cell + ")"
	}
	if a.Blocking {
		cell += "*"
	}
	return cell
}

func (f *Finding) place() string {
	switch {
	case f.Path == "":
		return ""
	case f.Line == 0:
		return " (" + f.Path + ")"
	}
	return fmt.Sprintf(" (%s:%d)", f.Path, f.Line)
}
