package authoring

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/reviewctl/reviewctl/cmd/internal/record"
	"github.com/reviewctl/reviewctl/schemas"
)

// ownersFile wins over the other places for CODEOWNERS.
const ownersFile = ".github/CODEOWNERS"

// NewScenario returns a scenario with a recorded case's files, reviews and verdict. A scenario has no earlier rounds.
func NewScenario(name string, c *record.Case) (File, error) {
	if !regexp.MustCompile(`^\w[\w.-]*$`).MatchString(name) {
		return File{}, fmt.Errorf("%q cannot name a file; give a name of letters, digits, _ and -", name)
	}
	s := scenario{Base: map[string]string{}, Files: map[string]*string{}, Reviews: c.Reviews, Pull: c.Pull, Now: c.Now, Verdict: c.Report.Verdict}
	for _, reason := range c.Report.Reasons {
		s.Rules = append(s.Rules, reason.Rule)
	}
	s.Rules = slices.Compact(slices.Sorted(slices.Values(s.Rules)))
	if c.Change != nil {
		s.takeChange(c.Change, c.Tree.Files)
	}
	content, err := toYAML(map[string]scenario{name: s})
	const header = "# From a recorded case. Cut it down to what matters, and set the verdict that it should get.\n"
	return File{"tests/" + name + ".scenario.yaml", append([]byte(header), content...)}, err
}

func (s *scenario) takeChange(change *schemas.Change, recorded map[string][]byte) {
	recorded = maps.Clone(recorded)
	maps.DeleteFunc(recorded, func(_ string, content []byte) bool { return !utf8.Valid(content) })
	for name, content := range recorded {
		s.Base[name] = string(content)
	}
	for _, file := range change.Files {
		after := string(recorded[file.Path])
		delete(s.Base, file.Path)
		if file.Status != schemas.FileAdded && file.Status != schemas.FileCopied {
			before := cmp.Or(file.OldPath, file.Path)
			s.Base[before], s.Files[before] = undo(after, file.Hunks), nil
		}
		if file.Status != schemas.FileDeleted {
			s.Files[file.Path] = &after
		}
	}
	// A case has each changed file's owners, but not the file that named them.
	for _, file := range change.Files {
		if _, kept := recorded[ownersFile]; !kept && len(file.Owners) > 0 {
			s.Base[ownersFile] += "/" + strings.ReplaceAll(file.Path, " ", `\ `) + " " + strings.Join(file.Owners, " ") + "\n"
		}
	}
	if s.Target = change.Target; len(change.Commits) > 0 {
		s.Commit = change.Commits[len(change.Commits)-1].Subject
	}
	// The scenario's head is another commit.
	forget := func(head *string) {
		if strings.HasPrefix(change.Head, *head) {
			*head = ""
		}
	}
	for i := range s.Reviews {
		forget(&s.Reviews[i].Head)
	}
	for i := range cmp.Or(s.Pull, &schemas.Pull{}).Approvals {
		forget(&s.Pull.Approvals[i].Head)
	}
}

// undo gives a file's text before its hunks.
func undo(text string, hunks []schemas.Hunk) string {
	lines := slices.Collect(strings.Lines(text))
	for _, hunk := range slices.Backward(hunks) {
		var old []string
		for _, line := range hunk.Lines {
			if line != "" && line[0] != '+' {
				old = append(old, line[1:]+"\n")
			}
		}
		// A hunk with no new lines names the line before it.
		from := min(max(hunk.NewStart-min(hunk.NewLines, 1), 0), len(lines))
		lines = slices.Replace(lines, from, min(from+max(hunk.NewLines, 0), len(lines)), old...)
	}
	return strings.Join(lines, "")
}

// toYAML goes by the JSON tags.
func toYAML(value any) ([]byte, error) {
	var plain any
	encoded, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(encoded, &plain)
	}
	if err != nil {
		return nil, err
	}
	return yaml.Marshal(plain)
}
