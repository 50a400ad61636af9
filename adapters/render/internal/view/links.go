package view

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// sourcePages say where each forge shows a file, by the form of a pull request's address. Without the query, a
// document is shown rendered and has no line numbers.
var sourcePages = map[string]struct{ folder, query, until string }{
	"pull":             {"blob", "plain=1", "-L"},
	"pulls":            {"src/commit", "display=source", "-L"},
	"-/merge_requests": {"-/blob", "plain=1", "-"},
}

var pullAddress = regexp.MustCompile(`^([^?#]+)/(pull|pulls|-/merge_requests)/\d+$`)

// CodeURL is the address of a place on the forge that holds a pull request, or "" if it has none.
func (r Report) CodeURL(pullURL string, p schemas.Place) string {
	parts := pullAddress.FindStringSubmatch(pullURL)
	if parts == nil || r.Change == nil || p.Grounding == schemas.FileMissing || p.Grounding == schemas.Ambiguous {
		return ""
	}
	commit, path := r.Change.Head, p.Path
	if r.Change.Uncommitted != "" {
		commit = "" // The forge does not have it.
	}
	for _, file := range r.Change.Files {
		if file.Path == p.Path && (p.Side == schemas.SideOld || file.Status == schemas.FileDeleted) {
			commit, path = r.Change.MergeBase, cmp.Or(file.OldPath, file.Path)
		}
	}
	if commit == "" || strings.Contains("/"+path+"/", "/../") {
		return ""
	}
	page := sourcePages[parts[2]]
	address := parts[1] + "/" + page.folder + (&url.URL{Path: "/" + commit + "/" + path}).EscapedPath()
	if p.Line > 0 {
		address += fmt.Sprintf("?%s#L%d", page.query, p.Line)
		if p.EndLine > p.Line {
			address += fmt.Sprint(page.until, p.EndLine)
		}
	}
	return address
}
