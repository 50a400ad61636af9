package lines

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

// result is what one line, or the head of a block, says.
type result struct {
	path, level, rule, message, category string
	line, column, endLine                int
	body                                 []string
}

const (
	// A path has a space only where a column or a level shows that it is one.
	plainPath  = `(?P<path>(?:[A-Za-z]:[\\/]|file://)?[^\s:"'*` + "`" + `]*[^\s\d:"'*` + "`" + `][^\s:"'*` + "`" + `]*)`
	spacedPath = `(?P<path>(?:[A-Za-z]:[\\/])?[\pL\d./\\_][^:"'*` + "`" + `]*\.\w+)`
	levels     = `(?i:fatal error|fatal|error|warning|warn|note|notice|info|hint|style|performance|portability|information)`
	ruleCode   = `[A-Z]{1,6}\d{2,5}(?:/[\w/-]+)?`
	prefix     = `^(?:vet: |\[(?P<level>ERROR|WARNING|WARN|error|warn)\] +|(?P<level>e|w|error|warning): )?`
)

// shapes are the ways in which tools put a place and a message on one line.
var shapes = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{
		regexp.MustCompile(prefix + plainPath + `:(?P<line>\d+):(?P<column>\d+) (?P<message>[^\s-].*)$`),
		regexp.MustCompile(prefix + plainPath + `:(?P<line>\d+)(?:[:.](?P<column>\d+)(?:-\d+)?)?(?::(?P<end>\d+):\d+)?(?:: ?| - )(?P<message>[^\s\d].*|\d+[^\d:].*)$`),
		regexp.MustCompile(prefix + plainPath + `:(?P<line>\d+) (?P<message>(?:` + levels + ` )?` + ruleCode + ` .*)$`),
		regexp.MustCompile(prefix + spacedPath + `:(?P<line>\d+)(?::(?P<column>\d+): (?P<message>\S.*)|: (?P<message>` + levels + `: .*))$`),
		regexp.MustCompile(prefix + spacedPath + ` ?\((?P<line>\d+)(?:,(?P<column>\d+)(?:,(?P<end>\d+),\d+)?)?\) ?: (?P<message>` + levels + `\b.*)$`), // tsc, MSBuild
		regexp.MustCompile(prefix + spacedPath + `:\[(?P<line>\d+),(?P<column>\d+)\] (?P<message>.+)$`),                                                // Maven
		regexp.MustCompile(`^` + spacedPath + `: line (?P<line>\d+), col (?P<column>\d+), (?P<level>\w+) - (?P<message>.+)$`),                          // ESLint's compact
	}
})

// These give a place and a message on separate lines.
var (
	arrow      = regexp.MustCompile(`^\s*(?:-->|┌─|╭[─▸]\[?) ?(?P<path>.+?)(?::cell \d+)?:(?P<line>\d+):(?P<column>\d+)\]?$`)                                                                                  // below the message: rustc, ruff
	listed     = regexp.MustCompile(`^\s+(?P<line>\d+):(?P<column>\d+)\s+(?:(?P<level>error|warning|info|✖|⚠)|(?P<rule>` + ruleCode + `)(?: \[\*\])?)\s+(?P<message>.+?)(?:\s{2,}\(?(?P<rule>[\w@/-]+)\)?)?$`) // below the path: ESLint, yamllint
	shellPlace = regexp.MustCompile(`^In (?P<path>.+) line (?P<line>\d+):$`)
	// unformatted is how a formatter that only checks names a file.
	unformatted = anyOf(`[Ww]ould reformat:? (?P<path>.+)$`, `\[warn\] (?P<path>\S+\.\w+)$`, `ERROR: (?P<path>.+) Imports are incorrectly sorted`)
	shellMark   = regexp.MustCompile(`^\s*\^-*\^? (?P<rule>SC\d+)(?: \((?P<level>\w+)\))?: (?P<message>.+)$`)
)

var (
	leadingLevel = regexp.MustCompile(`^(?:\[(?P<level>` + levels + `)\]|(?P<level>` + levels + `|[CRWEF])(?:\[(?P<rule>[^\]]+)\]| (?P<rule>` + ruleCode + `))?:|(?P<level>error|warning) (?P<rule>` + ruleCode + `)) +(?P<message>.+)$`)
	leadingRule  = regexp.MustCompile(`^(?:(?P<rule>` + ruleCode + `):?|\[(?P<rule>` + ruleCode + `)[^\]]*\]) +(?:\[\*\] )?(?P<message>.+)$`)
	timestamp    = regexp.MustCompile(`^\[?\d{4}-\d\d-\d\d[T ]\d\d:`)
	trailingRule = regexp.MustCompile(`^(?:\[([\w.,=+/@:-]+)\]|\(([A-Za-z][\w/@-]*)\))$`)
)

// fill sets the fields that a pattern names, and reports whether it matched.
func (r *result) fill(pattern *regexp.Regexp, line string) bool {
	groups := pattern.FindStringSubmatch(line)
	for i, value := range groups {
		if value != "" {
			r.set(pattern.SubexpNames()[i], value)
		}
	}
	return groups != nil
}

func (r *result) set(field, value string) {
	number := func() int { n, _ := strconv.Atoi(value); return n }
	switch field {
	case "path", "file":
		r.path = value
	case "line":
		r.line = number()
	case "column", "col":
		r.column = number()
	case "end", "endline":
		r.endLine = number()
	case "level":
		r.level = value
	case "rule", "title":
		r.rule = value
	case "message":
		r.message = value
	}
}

// parseLine reads a line that holds a whole result.
func parseLine(line string) (r result, ok bool) {
	if !strings.Contains(line, ":") || timestamp.MatchString(line) {
		return r, false
	}
	if r, ok := parseCommand(line); ok {
		return r, true
	}
	for _, shape := range shapes() {
		if r.fill(shape, line) {
			r.splitMessage()
			return r, true
		}
	}
	return r, false
}

// splitMessage takes the level and the rule out of the message.
func (r *result) splitMessage() {
	r.message = strings.TrimSpace(r.message)
	r.fill(leadingRule, r.message)
	r.fill(leadingLevel, r.message)
	if space := strings.LastIndexByte(r.message, ' '); r.rule == "" && space > 0 {
		if m := trailingRule.FindStringSubmatch(r.message[space+1:]); m != nil {
			r.rule, r.message = m[1]+m[2], r.message[:space]
		}
	}
}

var (
	command  = regexp.MustCompile(`^::(error|warning|notice)(?: (.*?))?::(.*)$`)
	unescape = strings.NewReplacer("%0D", "", "%0A", "\n", "%3A", ":", "%2C", ",", "%25", "%")
)

// parseCommand reads an annotation for GitHub Actions.
func parseCommand(line string) (result, bool) {
	m := command.FindStringSubmatch(line)
	if m == nil {
		return result{}, false
	}
	r := result{level: m[1], message: unescape.Replace(m[3])}
	for property := range strings.SplitSeq(m[2], ",") {
		name, value, _ := strings.Cut(property, "=")
		if name = strings.ToLower(strings.TrimSpace(name)); name != "level" {
			r.set(name, unescape.Replace(value))
		}
	}
	// Some tools repeat the place in the message, for the log.
	first, rest, _ := strings.Cut(r.message, "\n")
	if inner := (result{}); r.path != "" && inner.fill(shapes()[1], first) && inner.line == r.line {
		inner.splitMessage()
		r.message, r.rule = inner.message+"\n"+rest, cmp.Or(inner.rule, r.rule)
	}
	return r, true
}

// levelWords spells out the letters and signs that tools use for a level.
var levelWords = map[string]string{
	"e": "error", "f": "error", "✖": "error", "fatal error": "error", "w": "warning", "⚠": "warning",
	"c": "style", "r": "style", "performance": "style", "portability": "style", "i": "info", "n": "note",
	"h": "high", "m": "medium", "l": "low",
}

func (r result) finding() schemas.Finding {
	f := schemas.Finding{
		Title:     cmp.Or(strings.TrimSpace(r.message), strings.TrimSpace(r.rule), reading.NoMessage),
		Body:      reading.Code(strings.Join(r.body, "\n")),
		Locations: []schemas.Location{{Path: reading.PathOrURI(r.path), Line: r.line, EndLine: r.endLine}},
		Facts:     schemas.Facts{Rule: r.rule, Category: r.category},
	}
	f.Severity, f.OriginalSeverity = reading.ToolSeverity(cmp.Or(levelWords[strings.ToLower(r.level)], r.level))
	return reading.Fit(f)
}
