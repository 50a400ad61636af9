package intake

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/ground"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// The settings of scope, and the scopes of a place, each from the narrowest to the widest.
var (
	settings = []string{"added", "hunk", "file", "all"}
	scopes   = []schemas.Scope{schemas.ScopeAdded, schemas.ScopeHunk, schemas.ScopeFile, schemas.ScopeOutside}
)

// widestScope returns an index into scopes. A repository cannot narrow what its organisation set.
func widestScope(name string, configs []schemas.Config) int {
	widest := 0
	for _, config := range configs {
		reviewer, _ := config.Reviewer(name)
		widest = max(widest, slices.Index(settings, reviewer.Scope))
	}
	return widest
}

// applyScope counts a tool's results outside its scope in place of listing them. It runs before validation,
// which is too costly to spend on them.
func applyScope(pass *state.Pass, code *ground.Code, widest int) {
	kept := []schemas.Finding{}
	var resolved bool
	var unresolved string
	for _, finding := range pass.Findings {
		counts := len(finding.Locations) == 0
		for _, location := range finding.Locations {
			place := code.Peek(location)
			if place.Grounding == schemas.FileMissing {
				unresolved = location.Path
			} else {
				resolved = true
			}
			wholeFile := location.Line == 0 && place.Scope != schemas.ScopeOutside
			counts = counts || wholeFile || place.Grounding == schemas.Ambiguous || slices.Index(scopes, place.Scope) <= widest
		}
		if counts {
			kept = append(kept, finding)
		}
	}
	pass.LeftOut, pass.Findings = len(pass.Findings)-len(kept), kept

	if unresolved != "" && !resolved {
		pass.Status = schemas.Failed
		pass.Problems = append(slices.Clip(pass.Problems), schemas.Problem{File: pass.File, Message: fmt.Sprintf(
			"none of its paths is in the repository (one ends in %.200q); run the tool on this change, from the repository's root",
			path.Base(strings.ReplaceAll(unresolved, `\`, "/")))})
	}
}
