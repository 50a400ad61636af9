package model

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/checkout"
	"github.com/reviewctl/reviewctl/adapters/model/internal/brief"
	"github.com/reviewctl/reviewctl/adapters/model/internal/wire"
	"github.com/reviewctl/reviewctl/adapters/model/redact"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// workspace is the disposable folder in which a program works.
type workspace struct {
	work, repo, home, input, temp string
	// root guards our writes against the links that a program may leave between two calls.
	root *os.Root
	// restored are the changed files that came from the base. Unchecked are those of them that a command is to check.
	restored, unchecked []string
	// removed are the changed files that were taken out because agents would load them.
	removed []string
}

func (j *Job) openWorkspace(ctx context.Context) (_ *workspace, err error) {
	work, err := os.MkdirTemp("", "reviewctl-work-")
	if err != nil {
		return nil, err
	}
	w := &workspace{work: work}
	defer func() {
		if err != nil {
			w.close()
		}
	}()
	// Programs print the path without its links, and it has to be recognised.
	if work, err = filepath.Abs(work); err == nil {
		work, err = filepath.EvalSymlinks(work)
	}
	if err == nil {
		w.root, err = os.OpenRoot(work)
	}
	if err != nil {
		return nil, err
	}
	w.work, w.repo, w.home = work, filepath.Join(work, "repo"), filepath.Join(work, "home")
	w.input, w.temp = filepath.Join(work, "input"), filepath.Join(work, "tmp")
	trust := j.trust()
	create := j.task.Checkouts.Create
	if j.onBase {
		create = j.task.Checkouts.CreateBefore
	}
	if w.restored, err = create(ctx, w.repo, trust); err != nil {
		return nil, err
	}
	for _, name := range w.restored {
		stays := func(f schemas.File) bool { return f.Path == name && f.Status != schemas.FileDeleted }
		if j.isCommand() && trust.Checks(name) && slices.ContainsFunc(j.task.Change.Files, stays) {
			w.unchecked = append(w.unchecked, name)
		}
	}
	for _, file := range j.brief.Files {
		if trust.Removes(file.Path) && file.Status != schemas.FileDeleted {
			w.removed = append(w.removed, file.Path)
		}
	}
	return w, j.populate(w)
}

func (j *Job) trust() checkout.Trust {
	return checkout.Trust{Globs: j.config.TrustedFiles, Command: j.arguments("."), WholeTree: j.isTool()}
}

func (j *Job) populate(w *workspace) error {
	err := errors.Join(
		w.root.Mkdir("home", 0o700), w.root.Mkdir("tmp", 0o700),
		w.write(".env", ""), // ends the search of CLIs that look for one in each folder above
		w.write("input/change.diff", brief.Diff(j.brief.Files...)),
		w.write("input/reviewed.diff", brief.Diff(j.brief.Reviewed...)),
		w.write("input/discussion.txt", j.brief.Discussion()),
		w.write("input/schema.json", string(wire.Schema(j.form()))),
	)
	if err == nil && !j.isCommand() {
		// Agents search with ripgrep, for which this outranks each .gitignore of the change.
		err = errors.Join(w.write(".rgignore", "!*\n.git\n"), w.writeJSON("brief.json", j.brief))
	}
	if err == nil && j.config.Login {
		var login []byte
		if login, err = j.login(); err == nil {
			err = w.write("home/"+j.needs.login, string(login))
		}
	}
	return err
}

func (w *workspace) write(name, content string) error {
	if err := w.root.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	// Opening a pipe that a program left here would wait for ever.
	if err := w.root.RemoveAll(name); err != nil {
		return err
	}
	return w.root.WriteFile(name, []byte(content), 0o600)
}

func (w *workspace) writeJSON(name string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return w.write(name, string(data))
}

func (w *workspace) close() {
	if w.root != nil {
		w.root.Close()
	}
	_ = checkout.Remove(w.work) // a leftover in the temporary folder does not spoil a review
}

// hide takes the workspace's own path out of text, which leaves paths from the repository's root.
func (w *workspace) hide() *strings.Replacer {
	slashed := filepath.ToSlash(w.repo)
	return strings.NewReplacer("file://"+slashed+"/", "", "file:///"+slashed+"/", "", slashed+"/", "",
		w.repo+string(filepath.Separator), "", w.repo, ".", w.work, "<work>")
}

func (w *workspace) trusted() string {
	return text.Clip(strings.Join(w.restored, ", "), maxTail) + ", since what it trusts or names is as in the base"
}

const unseenNote = "This reviewer did not see the change's version of "

// Unseen words which changed files a review was made without, and why. It is "" for none.
func Unseen(review schemas.Review) string {
	var all []string
	for _, note := range review.Notes {
		if files, ok := strings.CutPrefix(note.Text, unseenNote); ok {
			all = append(all, strings.TrimSuffix(files, "."))
		}
	}
	return strings.Join(all, "; nor of ")
}

func (w *workspace) finish(review *schemas.Review) {
	redact.Strings(w.hide(), review)
	if len(w.restored) > 0 {
		review.Notes = append(review.Notes, schemas.Note{
			Section: "limitation",
			Text:    unseenNote + w.trusted() + ".",
		})
	}
	if len(w.removed) > 0 && review.Reviewer.Kind == schemas.KindTool {
		review.Notes = append(review.Notes, schemas.Note{
			Section: "limitation",
			Text:    unseenNote + text.Clip(strings.Join(w.removed, ", "), maxTail) + ", since only a command that declares a linter's format gets the whole tree.",
		})
	}
	if len(w.unchecked) > 0 && review.Status == schemas.Complete {
		review.Status = schemas.Partial
		review.Problems = append(review.Problems, schemas.Problem{Message: "its command names " + text.Clip(strings.Join(w.unchecked, ", "), maxTail) +
			", so it checked the base's copy; point it at a folder, or list the file in trusted_files if it is part of the reviewer"})
	}
}
