package schemas

import "cmp"

// Change is a diff with its commits. A patch has no Base, MergeBase or Head.
type Change struct {
	Base      string `json:"base,omitempty"`
	MergeBase string `json:"merge_base,omitempty"`
	Head      string `json:"head,omitempty"`
	// TreeID identifies the files as the change leaves them. Heads that share it share a round.
	TreeID  string   `json:"tree_id,omitempty"`
	Files   []File   `json:"files"`
	Commits []Commit `json:"commits,omitempty"`
	// Uncommitted is set when Head stands for work that is not committed. Such a head is not among the Commits.
	Uncommitted Uncommitted `json:"uncommitted,omitempty"`
	// TrialMerge is set when the base and the head have several merge bases. It is a commit that merges the two, and
	// Files is its diff from the base, which stands in as MergeBase. It exists only in the repository that was read.
	TrialMerge string `json:"-"`

	// Target is the branch that it merges into, and Repository a name such as acme/shop. Either may be unknown.
	Target     string `json:"target,omitempty"`
	Repository string `json:"repository,omitempty"`
	// OwnersKnown says that the base was searched for a CODEOWNERS file.
	OwnersKnown bool `json:"owners_known,omitempty"`
}

// Uncommitted is where the uncommitted work of a change was taken from.
type Uncommitted string

// The work tree with its untracked files, and the index.
const (
	Worktree Uncommitted = "worktree"
	Staged   Uncommitted = "staged"
)

// Result is the commit that holds the files as the change leaves them.
func (c Change) Result() string { return cmp.Or(c.TrialMerge, c.Head) }

// FileStatus is what a change does to a file.
type FileStatus string

// The things that a change does to a file.
const (
	FileAdded    FileStatus = "added"
	FileModified FileStatus = "modified"
	FileDeleted  FileStatus = "deleted"
	FileRenamed  FileStatus = "renamed"
	FileCopied   FileStatus = "copied"
)

// File is one changed file. A deleted file has a Path too; only a renamed or copied one has an OldPath.
// Modes are octal, as git writes them.
type File struct {
	Path    string     `json:"path"`
	OldPath string     `json:"old_path,omitempty"`
	Status  FileStatus `json:"status"`
	Binary  bool       `json:"binary,omitempty"`
	Mode    string     `json:"mode,omitempty"`
	OldMode string     `json:"old_mode,omitempty"`
	Hunks   []Hunk     `json:"hunks,omitempty"`
	// TooLarge says that the file was not read, so it has no hunks.
	TooLarge bool `json:"too_large,omitempty"`
	// Generated and Vendored are the base's linguist attributes. A lock file is generated.
	Generated bool `json:"generated,omitempty"`
	Vendored  bool `json:"vendored,omitempty"`
	// Size is its bytes as the change leaves it.
	Size int64 `json:"size,omitempty"`
	// Owners and OldOwners own Path and OldPath, by the base's CODEOWNERS.
	Owners    []string `json:"owners,omitempty"`
	OldOwners []string `json:"old_owners,omitempty"`
}

// MaxLine is the highest line number. It keeps arithmetic on line numbers from overflowing.
const MaxLine = 1_000_000_000

// Span is the lines that one hunk shows.
type Span struct {
	OldStart int `json:"old_start"`
	OldLines int `json:"old_lines"`
	NewStart int `json:"new_start"`
	NewLines int `json:"new_lines"`
}

// Hunk is part of a diff. Each line starts with a space, "+" or "-", is valid UTF-8 and has no line ending.
type Hunk struct {
	Span
	Lines []string `json:"lines"`
	// OldUnterminated says that the old file ends in this hunk, without a line ending.
	OldUnterminated bool `json:"old_unterminated,omitempty"`
}

// NumberedLine is a line of a file.
type NumberedLine struct {
	Line int    `json:"line"`
	Text string `json:"text"`
}

// Added returns the added lines, numbered as in the new file.
func (f File) Added() []NumberedLine { return f.side('+', func(h Hunk) int { return h.NewStart }) }

// Removed returns the removed lines, numbered as in the old file.
func (f File) Removed() []NumberedLine { return f.side('-', func(h Hunk) int { return h.OldStart }) }

func (f File) side(mark byte, start func(Hunk) int) []NumberedLine {
	lines := []NumberedLine{}
	for _, hunk := range f.Hunks {
		number := start(hunk)
		for _, line := range hunk.Lines {
			switch {
			case line == "" || line[0] == ' ':
				number++
			case line[0] == mark:
				lines = append(lines, NumberedLine{Line: number, Text: line[1:]})
				number++
			}
		}
	}
	return lines
}

// Commit is one commit of a change.
type Commit struct {
	SHA     string `json:"sha"`
	Subject string `json:"subject"`
	Body    string `json:"body"`
	Author  string `json:"author"`
	Merge   bool   `json:"merge"`
}

// Tree is the repository as the change leaves it. Its answers never vary, and it is safe for concurrent use.
type Tree interface {
	// Paths lists every file from the root, sorted, with forward slashes.
	Paths() ([]string, error)
	// Read returns the contents of the given files. It leaves out what it cannot give: a file that is
	// missing or too large, a symlink and a submodule.
	Read(paths []string) (map[string][]byte, error)
}
