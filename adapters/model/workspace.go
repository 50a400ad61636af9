package model

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/checkout"
	"github.com/reviewctl/reviewctl/adapters/model/internal/brief"
	"github.com/reviewctl/reviewctl/adapters/model/internal/wire"
	"github.com/reviewctl/reviewctl/adapters/model/redact"
	"github.com/reviewctl/reviewctl/schemas"
)

// workspace is the disposable folder in which a program works.
type workspace struct {
	work, repo, home, input, temp string
	// root guards our writes against the links that a program may leave between two calls.
	root *os.Root
	// restored are the changed files that came from the base.
	restored []string
}

// openWorkspace fills the job's workspace, which must be closed even if that fails.
func (j *Job) openWorkspace(ctx context.Context) error {
	w := j.workspace
	// Programs print the path without its links, and it has to be recognised.
	temp, err := filepath.Abs(os.TempDir())
	if err == nil {
		temp, err = filepath.EvalSymlinks(temp)
	}
	if err == nil {
		w.work, err = os.MkdirTemp(temp, "reviewctl-work-")
	}
	if err == nil {
		w.root, err = os.OpenRoot(w.work)
	}
	if err != nil {
		return err
	}
	w.repo, w.home = filepath.Join(w.work, "repo"), filepath.Join(w.work, "home")
	w.input, w.temp = filepath.Join(w.work, "input"), filepath.Join(w.work, "tmp")
	create := j.task.Checkouts.Create
	if j.onBase {
		create = j.task.Checkouts.CreateBefore
	}
	if w.restored, err = create(ctx, w.repo, j.trust()); err != nil {
		return err
	}
	return j.populate(w)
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
		err = errors.Join(w.write(".rgignore", "!*\n.git\n"), w.write("brief.json", compact(j.brief)))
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

func (w *workspace) close() {
	if w.root != nil {
		w.root.Close()
		_ = checkout.Remove(w.work) // a leftover in the temporary folder does not spoil a review
	}
}

// hide takes the workspace's own path out of text, which leaves paths from the repository's root.
func (w *workspace) hide() *strings.Replacer {
	slashed := filepath.ToSlash(w.repo)
	return strings.NewReplacer("file://"+slashed+"/", "", "file:///"+slashed+"/", "", slashed+"/", "",
		w.repo+string(filepath.Separator), "", w.repo, ".", w.work, "<work>")
}

func (w *workspace) trusted() string {
	return names(w.restored) + ", since what it trusts or names is as in the base"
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

// recordUnseen says which changed files the checkout lacked, or had as in the base.
func (j *Job) recordUnseen(review *schemas.Review) {
	w, trust := j.workspace, j.trust()
	redact.Strings(w.hide(), review)
	var removed, unchecked []string
	for _, file := range j.task.Change.Files {
		switch {
		case file.Status == schemas.FileDeleted:
		case slices.Contains(w.restored, file.Path) && j.isCommand() && trust.Checks(file.Path):
			unchecked = append(unchecked, file.Path)
		case trust.Removes(file.Path) && j.isAskedAbout(file):
			removed = append(removed, file.Path)
		}
	}
	if len(w.restored) > 0 {
		addNote(review, "limitation", unseenNote+w.trusted()+".")
	}
	if removed != nil && review.Reviewer.Kind == schemas.KindTool {
		addNote(review, "limitation", unseenNote+names(removed)+", since only a command that declares a linter's format gets the whole tree.")
	}
	if unchecked != nil && review.Status == schemas.Complete {
		reject(review, schemas.Partial, "", "its command names "+names(unchecked)+
			", so it checked the base's copy; point it at a folder, or list the file in trusted_files if it is part of the reviewer")
	}
}
