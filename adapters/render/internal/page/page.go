// Package page writes a report as one HTML page that needs neither a network nor JavaScript.
package page

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"
	"sync"

	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	styles string
	//go:embed page.js
	script string
)

var parsed = sync.OnceValues(func() (*template.Template, error) {
	return template.New("page").Funcs(template.FuncMap{
		"inline": inline, "prose": block, "excerpt": excerpt, "fixDiff": fixDiff, "mark": markOf, "reviewers": view.Reviewers,
		"capital": view.Capital, "join": strings.Join, "webURL": view.WebURL, "count": view.Count, "short": view.Short,
		"place": view.Place, "grounding": view.Grounding, "standing": view.Standing, "credit": view.Credit,
		"facts": view.Facts, "outcome": view.Outcome, "origin": view.Origin, "closings": view.Closings,
		"statements": view.Statements, "assessment": view.Assessment, "columns": view.Columns, "engine": view.Engine,
		"status": view.Status, "trouble": view.Trouble, "problems": view.Problems, "leftOut": view.LeftOut,
		"dispute": view.Dispute, "declineCommand": view.DeclineCommand, "declineComment": view.DeclineComment,
		"unticked":    func(s string) string { return strings.ReplaceAll(s, "`", "") },
		"threadPlace": func(t schemas.Thread) string { _, place := view.Opening(t); return place },
	}).Parse(layout)
})

// Write writes the page.
func Write(w io.Writer, r *schemas.Report) error {
	t, err := parsed()
	if err != nil {
		return err
	}
	// A browser hashes these with LF line endings, whatever a checkout gave them.
	css, js := text.Printable(styles), text.Printable(script)
	m := newModel(r)
	m.Styles, m.Script = template.CSS(css), template.JS(js)
	m.Security = fmt.Sprintf("default-src 'none'; style-src '%s'; script-src '%s'; base-uri 'none'; form-action 'none'", hash(css), hash(js))
	var page bytes.Buffer
	if err := t.Execute(&page, m); err != nil {
		return err
	}
	_, err = io.WriteString(w, inert(text.Printable(page.String())))
	return err
}

func hash(s string) string {
	sum := sha256.Sum256([]byte(s))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}

// inert keeps a page that is printed in a CI log from commanding the runner. A browser shows the same text.
func inert(page string) string {
	lines := strings.Split(page, "\n")
	for i, line := range lines {
		if view.Inert(line) != line {
			lines[i] = strings.NewReplacer("##[", "##&#91;", "##vso[", "##vso&#91;", "::", "&#58;&#58;").Replace(line)
		}
	}
	return strings.Join(lines, "\n")
}
