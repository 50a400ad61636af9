package markdown

import (
	"path"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/render/internal/prose"
	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
)

// withCode gives a finding's body and its cited code, which appears once. The excerpt takes the place of a quote
// that repeats part of it. It is left out if a longer quote or the fix shows all the cited lines.
func withCode(f view.Finding, body, fix string) string {
	nodes := prose.Blocks(body)
	if f.Excerpt == nil || len(f.Excerpt.Lines) == 0 || len(f.Locations) == 0 {
		return blocks(nodes)
	}
	excerpt := prose.Node{
		Kind: prose.CodeBlock, Text: strings.Join(f.Excerpt.Lines, "\n"), Language: strings.TrimPrefix(path.Ext(f.Locations[0].Path), "."),
	}
	var cited, removed string
	for _, line := range view.Excerpt(f) {
		if line.Cited {
			cited += line.Text + "\n"
		}
	}
	for line := range strings.Lines(fix) {
		if line[0] == '-' || line[0] == ' ' {
			removed += line[1:]
		}
	}
	if at := slices.IndexFunc(nodes, func(n prose.Node) bool { return shows(excerpt.Text, quoted(n)) }); at >= 0 {
		nodes[at] = excerpt
	} else if !shows(removed, cited) && !slices.ContainsFunc(nodes, func(n prose.Node) bool { return quotes(n, cited) }) {
		nodes = append(nodes, excerpt)
	}
	return blocks(nodes)
}

// quoted is the text of a code block, or of a quote or a paragraph that is one piece of code or text.
func quoted(n prose.Node) string {
	switch {
	case n.Kind == prose.CodeBlock || n.Kind == prose.Code || n.Kind == prose.Text:
		return n.Text
	case (n.Kind == prose.Quote || n.Kind == prose.Paragraph) && len(n.Children) == 1:
		return quoted(n.Children[0])
	}
	return ""
}

// quotes reports whether a node has a code block with the given lines, at any depth.
func quotes(n prose.Node, lines string) bool {
	return n.Kind == prose.CodeBlock && shows(n.Text, lines) ||
		slices.ContainsFunc(n.Children, func(child prose.Node) bool { return quotes(child, lines) })
}

// shows reports whether part is a run of whole's words, however each is indented and wrapped.
func shows(whole, part string) bool {
	words := func(s string) string { return " " + strings.Join(strings.Fields(s), " ") + " " }
	return strings.TrimSpace(part) != "" && strings.Contains(words(whole), words(part))
}
