package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

const maxColumns = 32

var number = regexp.MustCompile(`^\W*\d+\W*$`)

func isDelimiter(line string) bool {
	return strings.Trim(line, "|-: ") == "" && strings.Contains(line, "-")
}

func cells(line string) []string {
	line = strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|")
	masked := strings.ReplaceAll(maskCode(line), `\|`, "xx")
	var list []string
	for _, cell := range strings.SplitN(masked, "|", maxColumns) {
		list = append(list, strings.TrimSpace(line[:len(cell)]))
		line = line[min(len(cell)+1, len(line)):]
	}
	return list
}

// isPair reports whether a row is a field and its value, as in "| Severity | High |".
func isPair(row []string) bool {
	return len(row) == 2 && nameOf(row[0]).field() != noField && nameOf(row[1]).field() == noField && !number.MatchString(row[0]) &&
		(nameOf(row[0]).field() == severityField && isLabel(nameOf(row[1])) || nameOf(row[0]).field() == verdictField || nameOf(row[0]).field() == placeField && onlyLocations(row[1]))
}

func fieldNode(at block, name, value string) *node {
	n := &node{block: block{text: name + ": " + value, first: at.first, last: at.last, depth: at.depth + 1}, field: nameOf(name).field(), name: strings.ToLower(name), value: value}
	if n.field == noField {
		n.field = detailField
	}
	return n
}

// rowNode reads a row as a finding whose fields are the columns, as one field, or as a line of counts.
func rowNode(b block, header []string) *node {
	row := cells(b.text)
	if len(row) == 2 && isKeyed(row, header) {
		n := fieldNode(b, strings.Trim(row[0], "*_: "), row[1])
		n.block = b
		return n
	}
	if counts := tallyOf(row, header); counts != "" {
		b.kind, b.text = prose, counts
		return &node{block: b}
	}
	n := &node{block: b}
	subject := subjectOf(row, header)
	for i, cell := range row {
		column := ""
		if i < len(header) {
			column = strings.Trim(header[i], "*_: ")
		}
		c := fieldNode(b, column, cell)
		c.kind = b.kind
		switch label := nameOf(cell); {
		case i == subject:
			n.head = parseHead(block{text: cell}, false)
		case nameOf(column).pure() && nameOf(column).isFixed(): // "Fixed? Yes"
			n.children = append(n.children, fieldNode(b, "status", strings.NewReplacer("yes", "fixed", "no", "not").Replace(strings.Join(words(cell), " "))))
		case ratesNoFault(c, header, b.text):
		case len(label.terms) == 0 && c.field != lineField && !onlyLocations(cell) || cell == "":
		case isLabel(nameOf(column)) && answerOf(cell) != "": // "Blocking? Yes"
			n.children = append(n.children, fieldNode(b, "type", map[bool]string{true: column, false: "non-blocking"}[answerOf(cell) == schemas.Approve]))
		case c.field == detailField && label.pure() && (label.isFixed() || label.isStillOpen()) && label.words <= 2 && !among(c.name, "before|was"):
			n.children = append(n.children, fieldNode(b, "status", cell))
		case c.name == "risk" && isLabel(label) && citesLine(row, header):
			c.field = severityField
			n.children = append(n.children, c)
		case c.field == detailField && isLabel(label) && (column == "" || i == 0 || c.name == "was") && !among(plain(column), "confidence|effort|likelihood"):
			c.field = severityField
			fallthrough
		default:
			n.children = append(n.children, c)
		}
	}
	if len(row) == 2 && subject == 1 && len(header) == 2 && nameOf(header[0]).field() == noField && header[0] != "#" && n.rating.severity != "" {
		n.rating, n.led = rating{}, false // it rates what the first column names, as in "| Complexity | High |"
	}
	if subject != 0 && n.id == "" && bareID.MatchString(strings.Trim(row[0], "*`")+" ") && !isLabel(nameOf(row[0])) {
		n.id = strings.Trim(row[0], "*`")
	}
	return n
}

// isKeyed reports whether a row of two cells is a name and its value. In "| Difficulty | Low |" the name is unknown.
func isKeyed(row, header []string) bool {
	key, value := nameOf(row[0]), nameOf(row[1])
	unnamed := len(header) == 2 && hasColumn(header[1:], "|value") && key.words <= 2 && key.rating().severity == ""
	return (key.field() != noField || unnamed && isLabel(value) && !value.rating().serious()) && !hasColumn(header, "severity|priority|file|location|#")
}

// ratesNoFault reports whether a cell rates a requirement that is met, a standard, or something of which much is good.
func ratesNoFault(cell *node, header []string, line string) bool {
	switch cell.name {
	case "priority", "importance":
		met := strings.ContainsAny(line, "✅✓✔") && !strings.ContainsAny(line, "❌✗⚠")
		return met && hasColumn(header, "requirement|req|criterion|criteria|ac|story|feature|control|test|test case|scenario")
	case "level":
		return !isLabel(nameOf(cell.value))
	case "rating":
		return hasColumn(header[:1], "dimension|aspect|criterion|criteria|metric")
	}
	return false
}

func hasColumn(header []string, names string) bool {
	return slices.ContainsFunc(header, func(h string) bool { return among(plain(h), names) })
}

// citesLine tells a row about a piece of code from one in a list of threats.
func citesLine(row, header []string) bool {
	return slices.ContainsFunc(header, func(h string) bool { return nameOf(h).field() == lineField }) ||
		slices.ContainsFunc(row, func(cell string) bool { return onlyLocations(cell) && len(cited(locationsIn(cell))) > 0 }) && !hasColumn(header, "mitigation|change|changes")
}

// subjectOf returns the column that holds the title: the one named so, or else the longest that has no other use.
func subjectOf(row, header []string) int {
	best, bestScore := -1, 0
	for i, cell := range row {
		score := min(len(cell), 999)
		if i < len(header) {
			switch nameOf(header[i]).field() {
			case titleField:
				score += 2000
			case textField:
				score += 1000
			case fixField:
				score = min(score, 1) // a list of things to do has nothing else
			case severityField, placeField, lineField, statusField:
				continue
			}
		}
		if score > bestScore && nameOf(cell).words > 0 && !isLabel(nameOf(cell)) && !bareID.MatchString(cell+" ") || score > bestScore && strings.Contains(cell, " ") && !isLabel(nameOf(cell)) {
			best, bestScore = i, score
		}
	}
	return best
}

// tallyOf words a row of counts as "Critical: 0, High: 2", or returns "".
func tallyOf(row, header []string) string {
	if len(row) == 3 && len(header) == 3 && hasColumn(header[1:2], "before") && number.MatchString(row[2]) {
		row, header = []string{row[0], row[2]}, nil // only the later count holds
	}
	if len(row) > 1 && isLabel(nameOf(row[0])) && (number.MatchString(row[1]) || saysNone(row[1])) && (len(header) < 2 || nameOf(header[1]).field() == noField && header[1] != "#" || nameOf(header[1]).field() == countField || len(row) == 2 || number.MatchString(row[2])) {
		if saysNone(row[1]) {
			return row[0] + ": 0"
		}
		return row[0] + ": " + row[1]
	}
	var counts []string
	for i, cell := range row[:min(len(row), len(header))] {
		if isLabel(nameOf(header[i])) && number.MatchString(cell) {
			counts = append(counts, header[i]+": "+cell)
		}
	}
	return strings.Join(counts, ", ")
}
