package intake

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/ground"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	// besideDeletion is how far from deleted lines a result still counts, as there is no added line to hold it.
	besideDeletion = 3
	listedErrors   = 5
)

// The settings of scope, and the scopes of a place, each from the narrowest to the widest.
var (
	settings = []string{"added", "hunk", "file", "all"}
	scopes   = []schemas.Scope{schemas.ScopeAdded, schemas.ScopeHunk, schemas.ScopeFile, schemas.ScopeOutside}
)

// scope says which of one report's results count.
type scope struct {
	code   *ground.Code
	widest int  // an index into scopes
	isNew  bool // a config asks for whatever the base lacks
	// compared says that the base's report tells what a deletion caused, so nearness to one does not have to.
	compared bool
	files    map[string][]string // what each cited path may name
	lengths  map[string]int
	gaps     map[string][]int
}

// newScope takes the widest setting of any config, so that a repository cannot narrow what its organisation set.
func newScope(pass *state.Pass, code *ground.Code, configs []schemas.Config) (*scope, error) {
	s := &scope{code: code, gaps: map[string][]int{}, compared: pass.Baseline != nil && pass.Baseline.Problem == ""}
	for _, config := range configs {
		reviewer, _ := config.Reviewer(pass.Reviewer.Name)
		s.widest, s.isNew = max(s.widest, slices.Index(settings, reviewer.Scope)), s.isNew || reviewer.Scope == "new"
	}
	var cited []string
	last := map[string]int{}
	for _, f := range pass.Findings {
		for _, l := range f.Locations {
			cited, last[l.Path] = append(cited, l.Path), max(last[l.Path], l.Line)
		}
	}
	s.files = code.Meanings(cited)
	wanted := map[string]int{}
	for name, line := range last {
		for _, file := range s.files[name] {
			if line > 0 {
				wanted[file] = max(wanted[file], line)
			}
		}
	}
	var err error
	s.lengths, err = code.Lengths(wanted)
	return s, err
}

// applyScope counts a tool's results outside its scope in place of listing them. It runs before validation,
// which is too costly to spend on them.
func applyScope(pass *state.Pass, code *ground.Code, configs []schemas.Config) error {
	s, err := newScope(pass, code, configs)
	if err != nil {
		return err
	}
	findings, counts := make([]schemas.Finding, len(pass.Findings)), make([]bool, len(pass.Findings))
	for i, f := range pass.Findings {
		findings[i], counts[i] = s.judge(f)
	}
	s.checkPlaces(pass, findings)
	if slices.Contains(counts, false) && (s.isNew || pass.Baseline != nil) {
		countNew(pass, findings, counts, code)
	}
	if pass.Baseline != nil {
		// A ledger stores only the results that counted. Against an empty baseline they count again.
		pass.Baseline = &schemas.Baseline{}
	}

	pass.Findings = []schemas.Finding{}
	for i, f := range findings {
		if counts[i] {
			pass.Findings = append(pass.Findings, f)
			continue
		}
		pass.LeftOut++
		if (f.Severity != schemas.Suggestion || f.Secret) && f.Suppressed == "" {
			at := f.Locations[0]
			pass.LeftOutErrors = firstErrors(pass.LeftOutErrors, schemas.LeftOutError{Path: s.code.Peek(at).Path, Line: at.Line, Title: f.Title})
		}
	}
	return nil
}

// firstErrors adds to a sorted list, and keeps it short.
func firstErrors(first []schemas.LeftOutError, more ...schemas.LeftOutError) []schemas.LeftOutError {
	for _, e := range more {
		i, listed := slices.BinarySearchFunc(first, e, func(a, b schemas.LeftOutError) int {
			return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, strings.Compare(a.Title, b.Title))
		})
		if !listed && i < listedErrors {
			first = slices.Insert(first[:min(len(first), listedErrors-1)], i, e)
		}
	}
	return first
}

// judge returns a result with its locations settled, and whether one of them is in scope.
func (s *scope) judge(f schemas.Finding) (_ schemas.Finding, counts bool) {
	cited := f.Locations
	f.Locations = nil
	for _, l := range cited {
		place := s.code.Peek(l)
		if place.Grounding == schemas.FileMissing && l.Line <= 1 && !fileName.MatchString(l.Path) {
			continue // SARIF's consumers demand a location, so tools make one up
		}
		fitting := slices.DeleteFunc(slices.Clone(s.files[l.Path]), func(file string) bool { return !s.holds(file, l) })
		unclear := place.Grounding == schemas.Ambiguous
		if len(fitting) == 1 && unclear || len(fitting) > 0 && !unclear && !slices.Contains(fitting, place.Path) {
			l.Path = s.code.FromRoot(fitting[0])
		}
		// A scanner of history finds secrets on lines that are gone, and they have leaked all the same.
		counts = counts || len(fitting) > 0 || unclear || scopes[s.widest] == schemas.ScopeOutside || f.Secret && s.lacks(l)
		f.Locations = append(f.Locations, l)
	}
	return f, counts || len(f.Locations) == 0 || anywhere(f)
}

// fileName tells a path from the name of an image, a package or a site, and from words such as "no file" or "<unknown>".
var fileName = regexp.MustCompile(`^(?:file:|[A-Za-z]:)?[^:<>]*\.[A-Za-z][\w+-]*$`)

// compileErrors are the rules under which linters report code that does not compile, and which they then do not check.
var compileErrors = []string{"typecheck", "compile"}

// anywhere reports whether a result counts wherever it is.
func anywhere(f schemas.Finding) bool {
	return f.Category == schemas.TestFailure || f.Category == schemas.BuildFailure || slices.Contains(compileErrors, f.Rule)
}

// holds reports whether a location would be in scope, if it were in this changed file.
func (s *scope) holds(file string, l schemas.Location) bool {
	if length, known := s.lengths[file]; known && l.Line == length+1 {
		l.Line = length // tools put the end of the file there
	}
	reach := s.code.ScopeIn(file, l)
	if reach == schemas.ScopeOutside || s.lengths[file] == ground.Deleted && l.Side != schemas.SideOld {
		return false
	}
	if l.Line == 0 || slices.Index(scopes, reach) <= s.widest {
		return true
	}
	if _, known := s.gaps[file]; !known {
		s.gaps[file] = s.code.Gaps(file)
	}
	i, _ := slices.BinarySearch(s.gaps[file], l.Line-besideDeletion+1)
	return !s.compared && l.Side != schemas.SideOld && i < len(s.gaps[file]) && s.gaps[file][i] <= max(l.Line, l.EndLine)+besideDeletion
}

// lacks reports whether a location is past the end of every file that it may be in.
func (s *scope) lacks(l schemas.Location) bool {
	return l.Side != schemas.SideOld && len(s.files[l.Path]) > 0 && !slices.ContainsFunc(s.files[l.Path], func(file string) bool {
		length, known := s.lengths[file]
		return !known || l.Line <= length+1
	})
}

// checkPlaces fails a report that is of other code than the change leaves.
func (s *scope) checkPlaces(pass *state.Pass, findings []schemas.Finding) {
	var resolved bool
	var unresolved string
	for _, f := range findings {
		for _, l := range f.Locations {
			switch place := s.code.Peek(l); {
			case anywhere(f):
			case place.Grounding == schemas.FileMissing:
				unresolved = l.Path
			case s.lacks(l) && !f.Secret && f.Suppressed == "":
				fail(pass, true, "it cites line %d of %.200s, which the change's version does not have, so it is a report of other code; run the tool on this change", l.Line, place.Path)
				return
			default:
				resolved = true
			}
		}
	}
	if unresolved != "" && !resolved {
		failUnresolved(pass, unresolved)
	}
}

func failUnresolved(pass *state.Pass, example string) {
	fail(pass, false, "none of its paths is in the repository (one ends in %.200q); run the tool on this change, from the repository's root",
		path.Base(strings.ReplaceAll(example, `\`, "/")))
}

// fail marks a pass as failed. lost says that it may have held a blocker, so that no quorum makes up for it.
func fail(pass *state.Pass, lost bool, format string, args ...any) {
	pass.Status = schemas.Failed
	problem := schemas.Problem{File: pass.File, Message: fmt.Sprintf(format, args...), LostFinding: lost}
	if !slices.Contains(pass.Problems, problem) {
		pass.Problems = append(slices.Clip(pass.Problems), problem)
	}
}
