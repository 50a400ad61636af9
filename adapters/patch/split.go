package patch

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// section is one file's part of a diff. go-gitdiff skips whatever it does not recognise and drops the first
// folder of every name, so the sections are cut out and named here, and it parses their headers and hunks.
type section struct {
	line     int
	both     string // what follows "diff --git "
	old, new string // what follows "--- " and "+++ "
	from, to string // of a rename or a copy
	header   []string
	hunks    []schemas.Hunk
	binary   bool
	tooLarge bool
}

const (
	maxHeaderLine  = 20_000
	maxHeaderLines = 20
)

// scanner walks over the lines of a diff. Line is the current one, and rest follows it.
type scanner struct {
	line, rest string
	done       bool
	number     int
}

func (s *scanner) next() {
	s.done = s.rest == ""
	s.line, s.rest, _ = strings.Cut(s.rest, "\n")
	s.number++
}

func (s *scanner) at(prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s.line, prefix) })
}

func (s *scanner) atNames() bool { return s.at("--- ") && strings.HasPrefix(s.rest, "+++ ") }

func (s *scanner) atBinaryNote() bool {
	return s.at("Binary files ") && strings.HasSuffix(strings.TrimRight(s.line, " "), " differ")
}

func split(diff string) ([]section, error) {
	var sections []section
	if strings.Count(diff, "\n") > maxLines {
		return nil, fmt.Errorf("the diff is longer than the limit of %d lines", maxLines)
	}
	s := &scanner{rest: diff}
	for s.next(); !s.done; {
		sec, found, err := s.section()
		switch {
		case err != nil:
			return nil, fmt.Errorf("line %d: %w", s.number, err)
		case !found:
			s.next()
		case len(sections) == maxFiles:
			return nil, fmt.Errorf("the diff has more than the limit of %d files", maxFiles)
		case max(len(sec.both), len(sec.old), len(sec.new), len(sec.from), len(sec.to)) > maxHeaderLine:
			return nil, fmt.Errorf("line %d: a file header is longer than the limit of %d bytes", sec.line, maxHeaderLine)
		default:
			sections = append(sections, sec)
		}
	}
	return sections, nil
}

func (s *scanner) section() (sec section, found bool, err error) {
	sec.line = s.number
	switch {
	case s.at("diff --git "):
		s.gitHeader(&sec)
	case s.atNames():
	case s.atBinaryNote():
		if sec.old, sec.new, found = binaryNames(s.line); !found {
			return sec, false, errors.New("cannot read the binary file's names; make the diff with `git diff`")
		}
	default:
		return sec, false, s.unreadable()
	}
	return sec, true, s.body(&sec)
}

// unreadable refuses a line outside any section that stands for a change, since skipping it would hide one.
func (s *scanner) unreadable() error {
	switch {
	case s.at("diff --cc ", "diff --combined ", "@@@ -", "* Unmerged path "):
		return errors.New("this is a combined diff of a merge; compare with one parent, as in `git diff BASE...HEAD`")
	case s.at("@@ -"):
		return errors.New("a hunk has no file header (the lines that start with --- and +++)")
	case s.at("Only in ") && strings.Contains(s.line, ": "):
		return errors.New(`an "Only in" line leaves out a file's contents; make the diff with ` + "`diff -ruN`")
	case s.at("Common subdirectories: "), s.at("Files ") && strings.HasSuffix(strings.TrimRight(s.line, " "), " differ"):
		return errors.New("diff did not show what differs here; make the diff with `diff -ruN`")
	case s.at("diff ") && editCommand.MatchString(s.rest):
		return errors.New("this is not a unified diff; make one with `diff -ruN`")
	case s.at("File ") && strings.Contains(s.line, " while file "), s.at("Symbolic links ") && strings.HasSuffix(s.line, " differ"):
		return errors.New("diff could not compare two files; make the diff with `git diff --no-index`")
	case s.at("Submodule ") && (strings.Contains(s.line, "..") || strings.HasSuffix(s.line, " content")):
		return errors.New("a submodule is only summarised; make the diff with `git diff --submodule=short`")
	case strings.EqualFold(s.line, "Content-Transfer-Encoding: quoted-printable"), strings.EqualFold(s.line, "Content-Transfer-Encoding: base64"):
		return errors.New("the mail is encoded as quoted-printable or base64; decode it with `git mailinfo`")
	case s.line == "***************" && strings.HasPrefix(s.rest, "*** "):
		return errors.New("this is a context diff; make a unified one with `diff -u`")
	}
	return nil
}

// editCommand starts a hunk of diff's normal, ed and RCS formats, such as "3,4c3".
var editCommand = regexp.MustCompile(`^(?:[\d,]+[acd][\d,]*|[ad]\d+ \d+)\n`)

func (s *scanner) gitHeader(sec *section) {
	sec.both = strings.TrimPrefix(s.line, "diff --git ")
	for s.next(); len(sec.header) < maxHeaderLines; s.next() {
		switch {
		case s.at("rename from ", "rename old ", "copy from "):
			sec.from = strings.SplitN(s.line, " ", 3)[2]
		case s.at("rename to ", "rename new ", "copy to "):
			sec.to = strings.SplitN(s.line, " ", 3)[2]
		case !s.at("index ", "old mode ", "new mode ", "new file mode ", "deleted file mode ", "similarity index ", "dissimilarity index "):
			return
		}
		sec.header = append(sec.header, strings.TrimRight(s.line, " \t"))
	}
}

func (s *scanner) body(sec *section) error {
	if s.atBinaryNote() || s.at("GIT binary patch") {
		sec.binary = true
		s.next()
		return nil
	}
	if !s.atNames() {
		if s.at("--- ", "+++ ") {
			return errors.New("the file header is cut off")
		}
		return nil
	}
	sec.old = s.line[len("--- "):]
	s.next()
	sec.new = s.line[len("+++ "):]
	s.next()
	if sec.tooLarge = s.line == unreadMark; sec.tooLarge {
		s.next()
		return nil
	}
	for s.at("@@ -") {
		hunk, err := s.hunk()
		if err != nil {
			return err
		}
		sec.hunks = append(sec.hunks, hunk)
	}
	if len(sec.hunks) == 0 {
		if err := s.unreadable(); err != nil {
			return err
		}
		return errors.New("no hunk follows the file header; the diff is cut off")
	}
	return s.afterHunks()
}

// afterHunks refuses what would otherwise pass for text between two files.
func (s *scanner) afterHunks() error {
	for !s.done && strings.TrimSpace(s.line) == "" {
		s.next()
	}
	switch line := strings.TrimSpace(s.line); {
	case s.done, s.atNames(), line == "--", line == "---": // A mail's signature follows "-- ".
	case s.at("--------------") && strings.HasSuffix(line, "--") && strings.HasPrefix(s.rest, "\n"): // format-patch --attach ends so.
	case s.at(" ", "+", "-"):
		return errors.New("the hunk has more lines than its header says")
	case s.rest == "" && (beginsHeader(line, "diff --git") || beginsHeader(line, "@@ -")):
		return errors.New("the diff is cut off")
	}
	return nil
}

func beginsHeader(line, header string) bool { return strings.HasPrefix(header, line) }
