package engine

import (
	"slices"
	"strconv"

	"github.com/reviewctl/reviewctl/engine/internal/match"
	"github.com/reviewctl/reviewctl/schemas"
)

// Occurrence points to pulls[Pull][Finding] in the argument of Recurring.
type Occurrence struct {
	Pull, Finding int
}

// Recurring takes the findings of several pull requests, and groups those that are one issue in at least two of
// them. A linter's findings go by their rule and the others by their words, since places mean nothing from one
// change to the next. What policy raised is left out: it has a rule already.
func Recurring(pulls [][]schemas.ReportFinding) [][]Occurrence {
	var groups [][]Occurrence
	var items []match.Item
	var origins []Occurrence
	byRule := map[string]int{}
	for p, findings := range pulls {
		for i, f := range findings {
			switch at := (Occurrence{p, i}); {
			case raisedOnlyBy(schemas.KindPolicy, f):
			case raisedOnlyBy(schemas.KindTool, f) && f.Rule != "":
				if _, known := byRule[f.Rule]; !known {
					byRule[f.Rule] = len(groups)
					groups = append(groups, nil)
				}
				groups[byRule[f.Rule]] = append(groups[byRule[f.Rule]], at)
			default:
				items = append(items, match.Item{Reviewer: strconv.Itoa(p), Pass: p, Kind: schemas.KindModel, Title: f.Title, Body: f.Body})
				origins = append(origins, at)
			}
		}
	}
	for _, merged := range match.Merge(items) {
		var group []Occurrence
		for _, member := range slices.Sorted(slices.Values(merged.Members)) {
			group = append(group, origins[member])
		}
		groups = append(groups, group)
	}
	return slices.DeleteFunc(groups, func(group []Occurrence) bool { return group[0].Pull == group[len(group)-1].Pull })
}

func raisedOnlyBy(kind schemas.Kind, f schemas.ReportFinding) bool {
	return len(f.Sources) > 0 && !slices.ContainsFunc(f.Sources, func(s schemas.Source) bool { return s.Kind != kind })
}
