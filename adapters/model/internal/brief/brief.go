// Package brief holds what a reviewer is told about a change. All of it is untrusted text.
package brief

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// Brief is a change with the human discussion of it.
type Brief struct {
	Files   []schemas.File   `json:"files"`
	Commits []schemas.Commit `json:"commits,omitempty"`
	Pull    *schemas.Pull    `json:"pull,omitempty"`
	// LeftOut are changed files that are not among Files.
	LeftOut []LeftOut `json:"left_out,omitempty"`
	// Reviewed are changed files that are not among Files because an earlier round covered them as they are.
	Reviewed []schemas.File `json:"reviewed,omitempty"`
}

// LeftOut is a changed file of which only the name is given.
type LeftOut struct{ Path, Reason string }

// maxNamed is how many of the files that are left out get named.
const maxNamed = 30

// LeftOutNames words the files that are left out.
func (b Brief) LeftOutNames() string {
	var names []string
	for _, file := range b.LeftOut[:min(len(b.LeftOut), maxNamed)] {
		names = append(names, fmt.Sprintf("%s (%s)", Name(text.Clip(file.Path, 200)), file.Reason))
	}
	if more := len(b.LeftOut) - maxNamed; more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(names, ", ")
}

// LeftOutPaths gives the files that are left out as a set.
func (b Brief) LeftOutPaths() map[string]bool {
	paths := map[string]bool{}
	for _, file := range b.LeftOut {
		paths[file.Path] = true
	}
	return paths
}

// New leaves out our own comments and the decisions on them, so that a review does not echo an earlier verdict.
func New(change *schemas.Change, pull *schemas.Pull) Brief {
	b := Brief{Files: change.Files, Commits: change.Commits}
	if pull == nil {
		return b
	}
	b.Pull = &schemas.Pull{Title: pull.Title, Body: pull.Body, Author: pull.Author, Comments: human(pull.Comments)}
	for _, thread := range pull.Threads {
		if len(thread.Comments) == 0 || isOurs(thread.Comments[0]) {
			continue
		}
		if thread.Comments = human(thread.Comments); len(thread.Comments) > 0 {
			b.Pull.Threads = append(b.Pull.Threads, thread)
		}
	}
	return b
}

func isOurs(c schemas.Comment) bool { return strings.Contains(c.Body, "<!-- reviewctl") }

func human(comments []schemas.Comment) []schemas.Comment {
	return slices.DeleteFunc(slices.Clone(comments), func(c schemas.Comment) bool {
		for line := range strings.Lines(c.Body) {
			if strings.HasPrefix(strings.ToLower(strings.TrimSpace(line)), "/reviewctl") {
				return true
			}
		}
		return isOurs(c)
	})
}

// Discussion gives the files that are left out, the pull request and the commit messages as text. What people wrote
// is indented, so that it cannot pass for somebody else's comment.
func (b Brief) Discussion() string {
	var out strings.Builder
	quote := func(heading, body string) {
		fmt.Fprintf(&out, "%s\n  %s\n", heading, strings.ReplaceAll(strings.TrimSpace(body), "\n", "\n  "))
	}
	comments := func(all []schemas.Comment) {
		for _, c := range all {
			quote(fmt.Sprintf("Comment by %q (permission: %s):", c.Author, cmp.Or(c.Permission, schemas.PermissionNone)), c.Body)
		}
	}
	if len(b.LeftOut) > 0 {
		quote("These files changed too, and the diff leaves them out:", b.LeftOutNames())
	}
	if len(b.Reviewed) > 0 {
		var names []string
		for _, file := range b.Reviewed {
			names = append(names, Name(file.Path))
		}
		quote("These files are part of the change too. They were reviewed in an earlier round and are the same since, so the diff leaves them out:",
			text.Clip(strings.Join(names, ", "), 4000))
	}
	if b.Pull != nil {
		quote(fmt.Sprintf("Pull request by %q:", b.Pull.Author), b.Pull.Title+"\n\n"+b.Pull.Body)
		comments(b.Pull.Comments)
		for _, t := range b.Pull.Threads {
			fmt.Fprintf(&out, "\nThread %q on %q, line %d (resolved: %t):\n", t.ID, t.Path, t.Line, t.Resolved)
			comments(t.Comments)
		}
	}
	for _, commit := range b.Commits {
		quote(fmt.Sprintf("\nCommit %.12s:", commit.SHA), commit.Subject+"\n\n"+commit.Body)
	}
	return out.String()
}

// Diff gives files as a unified diff.
func Diff(files ...schemas.File) string {
	var out strings.Builder
	for _, file := range files {
		writeHeader(&out, file)
		for _, hunk := range file.Hunks {
			fmt.Fprintf(&out, "@@ -%d,%d +%d,%d @@\n", hunk.OldStart, hunk.OldLines, hunk.NewStart, hunk.NewLines)
			for _, line := range hunk.Lines {
				out.WriteString(line)
				out.WriteByte('\n')
			}
		}
	}
	return out.String()
}

func writeHeader(out *strings.Builder, file schemas.File) {
	before, after := Name("a/"+cmp.Or(file.OldPath, file.Path)), Name("b/"+file.Path)
	fmt.Fprintf(out, "diff --git %s %s\n", before, after)
	switch file.Status {
	case schemas.FileAdded:
		before = "/dev/null"
		fmt.Fprintf(out, "new file mode %s\n", cmp.Or(file.Mode, "100644"))
	case schemas.FileDeleted:
		after = "/dev/null"
		fmt.Fprintf(out, "deleted file mode %s\n", cmp.Or(file.OldMode, "100644"))
	default:
		if file.Mode != file.OldMode && file.Mode != "" && file.OldMode != "" {
			fmt.Fprintf(out, "old mode %s\nnew mode %s\n", file.OldMode, file.Mode)
		}
	}
	if verb := map[schemas.FileStatus]string{schemas.FileRenamed: "rename", schemas.FileCopied: "copy"}[file.Status]; verb != "" {
		fmt.Fprintf(out, "%s from %s\n%[1]s to %[3]s\n", verb, Name(file.OldPath), Name(file.Path))
	}
	switch {
	case file.Binary:
		fmt.Fprintf(out, "Binary files %s and %s differ\n", before, after)
	case file.TooLarge:
		fmt.Fprintf(out, "Files %s and %s differ, and are too large to show\n", before, after)
	case len(file.Hunks) > 0:
		fmt.Fprintf(out, "--- %s\n+++ %s\n", before, after)
	}
}

// Name quotes a path if it would otherwise be misread.
func Name(path string) string {
	if strings.ContainsFunc(path, func(r rune) bool { return !unicode.IsPrint(r) || r == '"' || r == '\\' }) {
		return strconv.Quote(path)
	}
	return path
}
