// Package intake turns the reviews of a run into passes: validated, named, scoped and in a canonical order.
package intake

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/ground"
	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// shortestHead is the shortest abbreviation of a commit that git itself prints.
const shortestHead = 7

// maxFindings bounds what one run judges. Each finding takes about 10 KB.
const maxFindings = 100_000

// CheckCount refuses passes that hold, with some more findings, too many to judge.
func CheckCount(passes []state.Pass, more int) error {
	for _, pass := range passes {
		more += len(pass.Findings)
	}
	if more > maxFindings {
		return fmt.Errorf("there are more than the limit of %d findings to judge; narrow the linters' scope, or the rules that raise so many", maxFindings)
	}
	return nil
}

// Passes prepares the given reviews, and adds those that earlier runs on this head stored.
// The first config is the repository's.
func Passes(given, stored []schemas.Review, change *schemas.Change, code *ground.Code, configs []schemas.Config) ([]state.Pass, error) {
	given, stored = resume(given, withoutReread(stored, given))
	reviews := slices.Concat(given, stored)
	names := spellings(reviews, configs)
	passes := make([]state.Pass, len(reviews))
	for i, review := range reviews {
		pass := &passes[i]
		pass.Review, pass.Earlier = review, i >= len(given)
		pass.Reviewer.Name = names[strings.ToLower(review.Reviewer.Name)]
		settings, _ := configs[0].Reviewer(pass.Reviewer.Name)
		pass.Distrusted = settings.Trust == "low"
		if review.Reviewer.Kind != schemas.KindTool {
			continue
		}
		if err := prepareTool(pass, change, code, configs); err != nil {
			return nil, err
		}
	}
	if err := CheckCount(passes[:len(given)], 0); err != nil {
		return nil, err
	}
	if err := maskTools(passes, code); err != nil {
		return nil, err
	}
	for i := range passes {
		passes[i].Review = schemas.CheckReview(passes[i].Review)
		fillDefaults(&passes[i], change)
	}
	return canonical(passes), nil
}

// canonical sorts the passes, and leaves out each stored one that repeats another.
func canonical(passes []state.Pass) []state.Pass {
	type keyed struct {
		state.Pass
		content string
	}
	var all []keyed
	for _, pass := range passes {
		content := contentOf(pass.Review)
		if !pass.Earlier || !slices.ContainsFunc(all, func(other keyed) bool { return other.content == content }) {
			all = append(all, keyed{pass, content})
		}
	}
	slices.SortFunc(all, func(a, b keyed) int {
		return cmp.Or(cmp.Compare(a.Reviewer.Name, b.Reviewer.Name), cmp.Compare(a.content, b.content), cmp.Compare(a.File, b.File),
			cmp.Compare(a.Problems.Error(), b.Problems.Error()), cmp.Compare(a.LeftOut, b.LeftOut))
	})
	return lists.Map(all, func(k keyed) state.Pass { return k.Pass })
}

// spellings picks one spelling for each name, so that "Codex" and "codex" never count as two reviewers.
func spellings(reviews []schemas.Review, configs []schemas.Config) map[string]string {
	names := map[string]string{}
	for _, review := range reviews {
		key := strings.ToLower(review.Reviewer.Name)
		names[key] = max(names[key], review.Reviewer.Name)
	}
	for _, config := range slices.Backward(configs) {
		for _, reviewer := range config.Reviewers {
			names[strings.ToLower(reviewer.Name)] = reviewer.Name
		}
	}
	return names
}

func fillDefaults(pass *state.Pass, change *schemas.Change) {
	pass.Reviewer.Name = cmp.Or(pass.Reviewer.Name, "unnamed")
	pass.Reviewer.Kind = cmp.Or(pass.Reviewer.Kind, schemas.KindModel)
	pass.Status = cmp.Or(pass.Status, schemas.Complete)
	if pass.Status == schemas.Complete && pass.LostFinding() {
		pass.Status = schemas.Failed
	}
	if change != nil && change.Head != "" && pass.Head != "" {
		checkHead(pass, change.Head)
	}
}

// checkHead marks a review of another commit as stale. One that names no commit may be of this one, so it fails
// and its findings still count.
func checkHead(pass *state.Pass, head string) {
	reviewed := strings.ToLower(pass.Head)
	problem := schemas.Problem{File: pass.File, Field: "head"}
	switch current := strings.HasPrefix(head, reviewed); {
	case current && len(reviewed) >= shortestHead:
		return
	case current || strings.Trim(reviewed, "0123456789abcdef") != "":
		pass.Status = schemas.Failed
		problem.Message = fmt.Sprintf("%.40q is not a commit's id; give at least %d of its digits, or leave it out", pass.Head, shortestHead)
	default:
		pass.Status = schemas.Stale
		// Its findings are dropped, so one that cannot be read is no loss.
		pass.Problems = lists.Map(pass.Problems, func(p schemas.Problem) schemas.Problem {
			p.LostFinding = false
			return p
		})
		problem.Message = fmt.Sprintf("it reviewed %.40s, but the head is %.12s; run it again", pass.Head, head)
	}
	pass.Problems = append(slices.Clip(pass.Problems), problem)
}

// contentOf identifies a review by what it says, wherever it was read from.
func contentOf(review schemas.Review) string {
	review.File, review.Problems = "", nil
	// It is one review for all heads with these files.
	if review.InputHash != "" {
		review.Head = ""
	}
	encoded, _ := json.Marshal(review) // A validated review holds nothing that JSON cannot.
	return state.Hash(string(encoded))
}
