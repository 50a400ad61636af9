package bots

import (
	"regexp"
	"strconv"
	"strings"
)

// Characters of private use stand in for code while patterns run, so that code is never taken for markup.
const (
	fenceOpen, fenceClose = "\uE000", "\uE001"
	lessThan              = "\uE002"
	codeSpace             = "\uE003"
)

var (
	normalised = strings.NewReplacer("\r\n", "\n", "\uFEFF", "", "\u200B", "", fenceOpen, "", fenceClose, "", lessThan, "", codeSpace, "")

	quoteMarks  = regexp.MustCompile(`^ {0,3}(?:> ?)+`)
	fenceLine   = regexp.MustCompile("^\\s*(?:(`{3,})[^`]*|(~{3,}).*)$")
	codeSpan    = regexp.MustCompile("``[^\n]+?``|`[^`\n]+`")
	fenceMark   = regexp.MustCompile(fenceOpen + `\d+` + fenceClose)
	detailsTag  = regexp.MustCompile(`</details>|<details[^>]*>(?:\s*<summary>((?s:.*?))</summary>)?`)
	htmlComment = regexp.MustCompile(`(?s)<!--.*?(?:-->|\z)`)

	// promptForModels is hidden for every bot: it repeats the finding, as orders to whichever model reads it.
	promptForModels = regexp.MustCompile(`(?i)^\W*(?:(?:AI )?agent prompt|(?:fix )?prompt (?:for|to fix) .*\bAI\b)`)
	// decoration is badges, buttons, footers and rules.
	decoration = patterns{
		regexp.MustCompile(`(?s)<picture>.*?</picture>|<img [^>]*>|\[!\[[^\]]*\]\([^)]*\)\]\([^)]*\)|!\[[^\]]*\]\([^)]*\)`),
		regexp.MustCompile(`(?m)^<su[bp]>(?s:.*?)</su[bp]>[ \t]*$`),
		regexp.MustCompile(`(?m)^(?:-{3,}|\*{3,}|\[![A-Z]+\])[ \t]*$`),
	}
	blockTag  = regexp.MustCompile(`(?i)</?(?:details|summary|blockquote|div|p|pre|h\d|hr|br|table|tr|td|ul|ol|li)(?:\s[^<>]*)?/?>`)
	inlineTag = regexp.MustCompile(`(?i)</?(?:a|b|i|s|em|strong|ins|del|su[bp]|span|kbd)(?:\s[^<>]*)?>`)
	codeTag   = regexp.MustCompile(`</?code>`)
	blankRuns = regexp.MustCompile(`\n(?:[ \t]*\n)+`)
)

// page is a comment without its quote marks, and with its fenced blocks set aside.
type page struct {
	text   string
	fences []string
}

func newPage(body string) page {
	var p page
	var out strings.Builder
	lines := strings.Split(normalised.Replace(body), "\n")
	// A fence that nothing closes would hide all that follows it, so it stays text, like the later ones of its kind.
	unclosed := map[byte]bool{}
	for i := 0; i < len(lines); i++ {
		quote := quoteMarks.FindString(lines[i])
		line := lines[i][len(quote):]
		if m := fenceLine.FindStringSubmatch(line); m != nil && !unclosed[(m[1] + m[2])[0]] {
			if block := fenced(lines[i:], m[1]+m[2], quote); block != nil {
				out.WriteString(fenceOpen + strconv.Itoa(len(p.fences)) + fenceClose + "\n")
				p.fences, i = append(p.fences, strings.Join(block, "\n")), i+len(block)-1
				continue
			}
			unclosed[(m[1] + m[2])[0]] = true
		}
		out.WriteString(codeSpan.ReplaceAllStringFunc(line, func(code string) string { return strings.ReplaceAll(code, "<", lessThan) }) + "\n")
	}
	p.text = out.String()
	return p
}

// fenced returns the block that the first line opens, with both fences, or nil.
func fenced(lines []string, fence, quote string) (block []string) {
	for i, line := range lines {
		if quote != "" {
			line = line[len(quoteMarks.FindString(line)):]
		}
		block = append(block, line)
		if line = strings.TrimSpace(line); i > 0 && strings.HasPrefix(line, fence) && strings.Trim(line, fence[:1]) == "" {
			return block
		}
	}
	return nil
}

// restore puts the code back into a part of the page.
func (p page) restore(text string) string {
	return fenceMark.ReplaceAllStringFunc(strings.ReplaceAll(text, lessThan, "<"), func(mark string) string {
		if i, err := strconv.Atoi(strings.Trim(mark, fenceOpen+fenceClose)); err == nil && i < len(p.fences) {
			return p.fences[i]
		}
		return ""
	})
}

// withoutDetails removes the <details> blocks whose summaries pass a test. One that is never closed stays.
func withoutDetails(text string, hidden func(summary string) bool) string {
	type opening struct {
		at     int
		hidden bool
	}
	var open []opening
	var out []byte
	from := 0
	for _, tag := range detailsTag.FindAllStringSubmatchIndex(text, -1) {
		out = append(out, text[from:tag[0]]...)
		at := len(out)
		out, from = append(out, text[tag[0]:tag[1]]...), tag[1]
		switch {
		case text[tag[0]+1] != '/':
			summary := text[max(tag[2], 0):max(tag[3], 0)]
			open = append(open, opening{at, hidden(strings.TrimSpace(inlineTag.ReplaceAllString(summary, "")))})
		case len(open) > 0:
			last := open[len(open)-1]
			if open = open[:len(open)-1]; last.hidden {
				out = append(out[:last.at], '\n')
			}
		}
	}
	return string(out) + text[from:]
}

// tidy leaves the prose of a text, as Markdown without HTML.
func tidy(text string) string {
	text = blockTag.ReplaceAllString(decoration.remove(text), "\n")
	text = codeTag.ReplaceAllString(inlineTag.ReplaceAllString(text, ""), "`")
	text = strings.ReplaceAll(text, "&nbsp;", " ")
	return strings.TrimSpace(blankRuns.ReplaceAllString(text, "\n\n"))
}
