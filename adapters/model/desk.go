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
	"github.com/reviewctl/reviewctl/adapters/model/redact"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// desk is the disposable folder in which a program works.
type desk struct {
	work, repo, home, input, temp string
	// root guards our writes against the links that a program may leave between two calls.
	root *os.Root
	// restored are the changed files that came from the base. Unchecked are those of them that a command is to check.
	restored, unchecked []string
}

func (j *Job) openDesk(ctx context.Context) (_ *desk, err error) {
	work, err := os.MkdirTemp("", "reviewctl-work-")
	if err != nil {
		return nil, err
	}
	d := &desk{work: work}
	defer func() {
		if err != nil {
			d.close()
		}
	}()
	// Programs print the path without its links, and it has to be recognised.
	if work, err = filepath.Abs(work); err == nil {
		work, err = filepath.EvalSymlinks(work)
	}
	if err == nil {
		d.root, err = os.OpenRoot(work)
	}
	if err != nil {
		return nil, err
	}
	d.work, d.repo, d.home = work, filepath.Join(work, "repo"), filepath.Join(work, "home")
	d.input, d.temp = filepath.Join(work, "input"), filepath.Join(work, "tmp")
	trust := checkout.Trust{Globs: j.config.TrustedFiles, Command: j.arguments(".")}
	if d.restored, err = j.task.Checkouts.Create(ctx, d.repo, trust); err != nil {
		return nil, err
	}
	for _, name := range d.restored {
		stays := func(f schemas.File) bool { return f.Path == name && f.Status != schemas.FileDeleted }
		if j.isCommand() && trust.Checks(name) && slices.ContainsFunc(j.task.Change.Files, stays) {
			d.unchecked = append(d.unchecked, name)
		}
	}
	return d, j.furnish(d)
}

func (j *Job) furnish(d *desk) error {
	err := errors.Join(
		d.root.Mkdir("home", 0o700), d.root.Mkdir("tmp", 0o700),
		d.write(".env", ""), // ends the search of CLIs that look for one in each folder above
		d.write("input/change.diff", brief.Diff(j.brief.Files...)),
		d.write("input/discussion.txt", j.brief.Discussion()),
		d.write("input/schema.json", string(j.schema)),
	)
	if err == nil && !j.isCommand() {
		// Agents search with ripgrep, for which this outranks each .gitignore of the change.
		err = errors.Join(d.write(".rgignore", "!*\n.git\n"), d.writeJSON("brief.json", j.brief))
	}
	if err == nil && j.config.Login {
		var login []byte
		if login, err = j.login(); err == nil {
			err = d.write("home/"+j.needs.login, string(login))
		}
	}
	return err
}

func (d *desk) write(name, content string) error {
	if err := d.root.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	// Opening a pipe that a program left here would wait for ever.
	if err := d.root.RemoveAll(name); err != nil {
		return err
	}
	return d.root.WriteFile(name, []byte(content), 0o600)
}

func (d *desk) writeJSON(name string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return d.write(name, string(data))
}

func (d *desk) close() {
	if d.root != nil {
		d.root.Close()
	}
	_ = checkout.Remove(d.work) // a leftover in the temporary folder does not spoil a review
}

// hide takes the desk's own path out of text, which leaves paths from the repository's root.
func (d *desk) hide() *strings.Replacer {
	slashed := filepath.ToSlash(d.repo)
	return strings.NewReplacer("file://"+slashed+"/", "", "file:///"+slashed+"/", "", slashed+"/", "",
		d.repo+string(filepath.Separator), "", d.repo, ".", d.work, "<work>")
}

func (d *desk) trusted() string {
	return text.Clip(strings.Join(d.restored, ", "), maxTail) + ", since what it trusts or names is as in the base"
}

const unseenNote = "This reviewer did not see the change's version of "

// Unseen words which changed files a review was made without, because they came from the base. It is "" for none.
func Unseen(review schemas.Review) string {
	for _, note := range slices.Backward(review.Notes) {
		if files, ok := strings.CutPrefix(note.Text, unseenNote); ok {
			return strings.TrimSuffix(files, ".")
		}
	}
	return ""
}

func (d *desk) finish(review *schemas.Review) {
	redact.Strings(d.hide(), review)
	if len(d.restored) > 0 {
		review.Notes = append(review.Notes, schemas.Note{
			Section: "limitation",
			Text:    unseenNote + d.trusted() + ".",
		})
	}
	if len(d.unchecked) > 0 && review.Status == schemas.Complete {
		review.Status = schemas.Partial
		review.Problems = append(review.Problems, schemas.Problem{Message: "its command names " + text.Clip(strings.Join(d.unchecked, ", "), maxTail) +
			", so it checked the base's copy; point it at a folder, or list the file in trusted_files if it is part of the reviewer"})
	}
}
