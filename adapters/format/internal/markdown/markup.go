package markdown

import (
	"html"
	"regexp"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
)

var (
	ruleLine   = regexp.MustCompile(`^[-=_*─━═]{3,}$`)
	ruledText  = regexp.MustCompile(`^[-=─━═]{2,} +(.+?) +[-=─━═]{2,}$`)
	fold       = regexp.MustCompile(`(?i)<summary[^>]*>(.*?)(?:</summary>|$)|</details>`)
	headTag    = regexp.MustCompile(`(?i)^<h([1-6])\b`)
	image      = regexp.MustCompile(`!\[([^\[\]]*)\]\([^()]*\)|<img\b[^>]*\balt="([^"]*)"[^>]*>`)
	element    = regexp.MustCompile(`(?i)<!--.*?-->|</?(details|summary|blockquote|br|hr|div|p|span|sub|sup|a|img|h[1-6]|ul|ol|li|table|thead|tbody|tr|td|th|em|i|kbd|font|b|strong|code|s|del)(?:\s[^<>]*)?/?>`)
	listSign   = regexp.MustCompile(`^(\s*)[•◦▪‣●⏺]\s`)
	wrapped    = regexp.MustCompile(`^<(\w+)>([^<>]+)</\w+>$`)
	ownTag     = regexp.MustCompile(`^<(/?)(\w+)(\s[^<>]*)?>$`)
	attribute  = regexp.MustCompile(`(\w+)="([^"]*)"`)
	shortcode  = regexp.MustCompile(`(?:^|\s):[a-z_]+:(?:\s|$)`)
	shortcodes = strings.NewReplacer(":red_circle:", "🔴", ":orange_circle:", "🟠", ":yellow_circle:", "🟡", ":green_circle:", "🟢", ":rotating_light:", "🚨",
		":no_entry:", "⛔", ":stop_sign:", "🛑", ":x:", "❌", ":warning:", "⚠", ":bug:", "🐛", ":bulb:", "💡", ":white_check_mark:", "✅")
	asMarks = map[string]string{"b": "**", "strong": "**", "code": "`", "s": "~~", "del": "~~", "br": " ", "td": " ", "th": " "}
)

// sourceLines splits a text into lines, and undoes what a terminal or a rendered page did to them.
func sourceLines(data []byte) []string {
	lines := strings.Split(reading.PastedText(data), "\n")
	for i, line := range lines {
		if m := listSign.FindStringSubmatch(opening(line)); m != nil {
			lines[i] = m[1] + "- " + line[len(m[0]):]
		}
	}
	return lines
}

// linesOf returns what one line of a paragraph holds, which is several things if it has HTML.
func linesOf(line string) []block {
	switch {
	case line == "":
		return nil
	case ruleLine.MatchString(line):
		return []block{{kind: rule, text: line}}
	case line[0] == '|':
		return []block{{kind: row, text: withoutHTML(line)}}
	}
	if m := ruledText.FindStringSubmatch(line); m != nil {
		return []block{{kind: heading, level: 6, text: m[1]}}
	}
	if m := headTag.FindStringSubmatch(line); m != nil {
		return []block{{kind: heading, level: int(m[1][0] - '0'), text: withoutHTML(line)}}
	}
	if m := ownTag.FindStringSubmatch(line); m != nil && !element.MatchString(line) && sectionOf(strings.ReplaceAll(m[2], "_", " ")).exact {
		return taggedBlocks(m[1] != "", m[2], m[3])
	}
	var blocks []block
	add := func(text string) {
		if text = withoutHTML(text); text != "" {
			blocks = append(blocks, block{text: text})
		}
	}
	from := 0
	if strings.Contains(line, "<") {
		for _, m := range fold.FindAllStringSubmatchIndex(maskCode(line), -1) {
			add(line[from:m[0]])
			if from = m[1]; m[2] < 0 {
				blocks = append(blocks, block{kind: foldEnd})
			} else {
				blocks = append(blocks, block{kind: foldStart, text: withoutHTML(line[m[2]:m[3]])})
			}
		}
	}
	add(line[from:])
	return blocks
}

// taggedBlocks reads a tag of a writer's own: <issues> as a heading, and <issue severity="high"> as fields.
func taggedBlocks(closes bool, name, attributes string) []block {
	blocks := []block{{kind: rule}}
	if !closes && nameOf(name).field() != titleField {
		blocks = []block{{kind: heading, level: 2, text: strings.ReplaceAll(name, "_", " ")}}
	}
	for _, m := range attribute.FindAllStringSubmatch(attributes, maxColumns) {
		blocks = append(blocks, block{text: m[1] + ": " + m[2]})
	}
	return blocks
}

// withoutHTML writes HTML's emphasis as Markdown's and an image as a label, and leaves other elements out.
func withoutHTML(line string) string {
	if shortcode.MatchString(line) && !strings.Contains(line, "`") {
		line = shortcodes.Replace(line)
	}
	if m := wrapped.FindStringSubmatch(line); m != nil && nameOf(m[1]).field() != noField && !element.MatchString(line) {
		return m[1] + ": " + m[2]
	}
	if !strings.Contains(line, "<") && !strings.Contains(line, "![") {
		return strings.TrimSpace(line)
	}
	line = image.ReplaceAllString(line, "[$1$2] ")
	var b strings.Builder
	from := 0
	for _, m := range element.FindAllStringSubmatchIndex(maskCode(line), -1) {
		b.WriteString(line[from:m[0]])
		if from = m[1]; m[2] >= 0 {
			b.WriteString(asMarks[strings.ToLower(line[m[2]:m[3]])])
		}
	}
	if from == 0 {
		return strings.TrimSpace(line)
	}
	return strings.TrimSpace(html.UnescapeString(b.String() + line[from:]))
}
