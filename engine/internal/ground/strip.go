package ground

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	// wrapping matches what formatters add when they break a line: a comma before a closing bracket, a backslash, or
	// the seam between two parts of a string.
	wrapping = regexp.MustCompile(`,(\n*[)\]}])|\\(\n)|”(\n*)\+?\\?(\n*)f?“`)
	// escapes keep a string's punctuation from being taken for the code's.
	escapes = strings.NewReplacer("(", `\x28`, ")", `\x29`, ",", `\x2c`, ";", `\x3b`)
)

// strip removes comments, white space outside strings, and the marks of wrapping. It keeps the line breaks.
func (s syntax) strip(text string) string {
	var kept strings.Builder
	at := 0
	for _, match := range append(s.lexer.FindAllStringSubmatchIndex(text, -1), []int{len(text), len(text), -1}) {
		kept.WriteString(strings.Map(withoutSpace, text[at:match[0]]))
		if matched := text[match[0]:match[1]]; match[2] < 0 || isDocstring(matched, kept.String()) {
			kept.WriteString(strings.Repeat("\n", strings.Count(matched, "\n")))
		} else {
			kept.WriteString(s.literal(matched))
		}
		at = match[1]
	}
	code := withoutOuterParentheses(wrapping.ReplaceAllString(kept.String(), "$1$2$3$4"))
	if s.optionalSemicolons {
		return strings.ReplaceAll(code, ";", "")
	}
	return code
}

func withoutSpace(char rune) rune {
	if char != '\n' && (unicode.IsSpace(char) || char == '\ufeff') {
		return -1
	}
	return char
}

func isTripleQuoted(literal string) bool {
	return strings.HasPrefix(literal, `"""`) || strings.HasPrefix(literal, "'''")
}

// isDocstring reports whether a string opens a Python file or block, given the stripped code before it.
func isDocstring(literal, before string) bool {
	code := strings.TrimRight(before, "\n")
	return isTripleQuoted(literal) && (code == "" || code != before && strings.HasSuffix(code, ":"))
}

// literal writes a string so that its start differs from its end.
func (s syntax) literal(text string) string {
	switch text = escapes.Replace(text); {
	case isTripleQuoted(text):
		return strings.Map(withoutSpace, text)
	case text[0] == '"' || text[0] == '\'' && s.equalQuotes:
		return "“" + text[1:len(text)-1] + "”"
	}
	return text
}

var (
	startsExpression    = regexp.MustCompile(`(?:[^=!<>]=|=>|return|if|while|assert|import|yield)$`)
	continuesExpression = regexp.MustCompile(`^(?:\n*[-+*/%&|^<>=!?.(\[]|and|or)`)
)

// withoutOuterParentheses removes those around a whole expression, which Python and JavaScript need to wrap it.
func withoutOuterParentheses(code string) string {
	const longestStart = len("return")
	var opened []int
	outer := map[int]bool{}
	for i, char := range code {
		if char == '(' {
			opened = append(opened, i)
		} else if char == ')' && len(opened) > 0 {
			start := opened[len(opened)-1]
			opened = opened[:len(opened)-1]
			before := strings.TrimRight(code[:start], "\n")
			if startsExpression.MatchString(before[max(len(before)-longestStart, 0):]) && !continuesExpression.MatchString(code[i+1:]) {
				outer[start], outer[i] = true, true
			}
		}
	}
	var kept strings.Builder
	for i, char := range code {
		if !outer[i] {
			kept.WriteRune(char)
		}
	}
	return kept.String()
}
