package authoring

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/reviewctl/reviewctl/adapters/model"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// Found is a reviewer that a repository could use.
type Found struct {
	Name string
	// Note says what shows that, and what it still needs.
	Note string
	// Usable is false if the entry is only written as a comment.
	Usable bool
	// HasOnlyLogin says that it is an agent with no key, but with a login.
	HasOnlyLogin bool
	// entry is its item in the config's list of reviewers.
	entry string
}

// linter is an entry of templates/linters.yaml, which explains the fields.
type linter struct {
	Name, Program, Settings string
	Configs, Trusted, Needs []string
	Sections                map[string]string
}

// Discover finds the linters that are configured at a repository's root, and the agent CLIs on the PATH. It runs
// none of them.
func Discover(root string) ([]Found, error) {
	var linters []linter
	if err := yaml.Unmarshal(template("linters.yaml"), &linters); err != nil {
		return nil, err
	}
	var all []Found
	for _, l := range linters {
		found, ok := l.find(root)
		switch i := slices.IndexFunc(all, func(f Found) bool { return f.Name == l.Name }); {
		case ok && i < 0:
			all = append(all, found)
		case ok && !all[i].Usable:
			all[i] = found
		}
	}
	return append(all, agents()...), nil
}

func (l linter) find(root string) (Found, bool) {
	var signs []string
	for _, pattern := range l.Configs {
		matches, _ := fs.Glob(os.DirFS(root), pattern) // The patterns are ours.
		signs = append(signs, matches...)
	}
	shared := slices.Sorted(maps.Keys(l.Sections))
	for _, name := range shared {
		if content, err := text.ReadDocument(filepath.Join(root, name), schemas.MaxBytes); err == nil && bytes.Contains(content, []byte(l.Sections[name])) {
			signs = append(signs, name)
		}
	}
	absent := func(name string) bool {
		_, err := os.Stat(filepath.Join(root, name))
		return err != nil
	}
	if len(signs) == 0 || slices.ContainsFunc(l.Needs, absent) {
		return Found{}, false
	}
	trusted := slices.Concat(l.Configs, shared, l.Trusted)
	for i, name := range trusted {
		trusted[i] = strconv.Quote(name)
	}
	found := Found{Name: l.Name, Note: "configured in " + signs[0], Usable: true}
	found.entry = fmt.Sprintf("- name: %s\n  adapter: command\n", l.Name) +
		prefixed("  ", l.Settings+"trusted_files: ["+strings.Join(trusted, ", ")+"]\n")
	if _, err := exec.LookPath(cmp.Or(l.Program, l.Name)); err != nil {
		found.Usable, found.Note = false, found.Note+", but it is not installed, so its entry is a comment"
	}
	return found, true
}

// agents takes an adapter that runs a program of its own name for an agent's CLI.
func agents() (all []Found) {
	for _, name := range model.Adapters() {
		configure := func(run schemas.RunConfig) (*model.Reviewer, error) {
			run.Adapter = name
			return model.New(schemas.ReviewerConfig{Name: name, RunConfig: run}, os.Getenv, 0)
		}
		_, missing := exec.LookPath(name)
		if probe, err := configure(schemas.RunConfig{Model: "openai/any"}); missing != nil || err != nil || !probe.RunsProgram() {
			continue
		}
		found := Found{Name: name, Note: "installed", Usable: true, entry: fmt.Sprintf("- {name: %s, adapter: %[1]s}\n", name)}
		reviewer, err := configure(schemas.RunConfig{})
		if err != nil {
			found.Usable, found.Note = false, "installed, but it needs a model, so its entry is a comment"
			found.entry = fmt.Sprintf("- {name: %s, adapter: %[1]s, model: PROVIDER/MODEL}\n", name)
		} else if _, err := reviewer.Check(); err != nil {
			found.Note += ", but " + err.Error()
			if reviewer, err = configure(schemas.RunConfig{Login: true}); err == nil {
				_, err = reviewer.Check()
				found.HasOnlyLogin = err == nil
			}
		}
		all = append(all, found)
	}
	return all
}

// withReviewers adds reviewers to the config of a new policy.
func withReviewers(config []byte, found []Found) []byte {
	if len(found) == 0 {
		return config
	}
	list := "# reviewers:\n"
	if slices.ContainsFunc(found, func(f Found) bool { return f.Usable }) {
		list = "reviewers:\n"
	}
	for _, f := range found {
		if f.Usable {
			list += prefixed("  ", f.entry)
		} else {
			list += prefixed("#   ", f.entry)
		}
	}
	// The examples follow the key, up to an empty line.
	before, rest, _ := strings.Cut(string(config), "# reviewers:\n")
	_, after, _ := strings.Cut(rest, "\n\n")
	return []byte(before + list + "\n" + after)
}

// prefixed starts each line with the prefix.
func prefixed(prefix, lines string) string {
	return prefix + strings.Join(slices.Collect(strings.Lines(lines)), prefix)
}
