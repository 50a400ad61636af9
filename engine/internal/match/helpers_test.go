package match

import (
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// finding builds a model's item from "path:10-12 other.go:3", a title and, after a newline, a body.
func finding(where, text string) Item {
	title, body, _ := strings.Cut(text, "\n")
	it := Item{Kind: schemas.KindModel, Title: title, Body: body}
	for field := range strings.FieldsSeq(where) {
		path, lines, _ := strings.Cut(field, ":")
		first, last, _ := strings.Cut(lines, "-")
		place := schemas.Place{Location: schemas.Location{Path: path}, Grounding: schemas.Unchecked}
		place.Line, _ = strconv.Atoi(first)
		place.EndLine, _ = strconv.Atoi(last)
		it.Places = append(it.Places, place)
	}
	return it
}

// result builds a linter's item.
func result(rule, where, message string) Item {
	it := finding(where, message)
	it.Kind, it.Rule = schemas.KindTool, rule
	return it
}

func (it Item) by(reviewer string) Item {
	it.Reviewer, it.Pass = reviewer, int(reviewer[0])
	return it
}

func (it Item) as(kind schemas.Kind) Item {
	it.Kind = kind
	return it
}

func (it Item) pass(n int) Item {
	it.Pass = n
	return it
}

func (it Item) quoting(code string) Item {
	it.Places[0].Quote, it.Places[0].Grounding = code, schemas.Verified
	return it
}

// shape writes groups as "0 2|1".
func shape(groups []Group) string {
	var out []string
	for _, g := range groups {
		var members []string
		for _, m := range g.Members {
			members = append(members, strconv.Itoa(m))
		}
		out = append(out, strings.Join(members, " "))
	}
	return strings.Join(out, "|")
}
