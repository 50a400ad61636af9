package gitlabtest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// State is the merge request.
type State struct {
	Base string
	// Versions are its heads, oldest first.
	Versions []Version
	Files    []File
	// Members gives access levels: 20 is a reporter, 30 a developer, 40 a maintainer.
	Members map[string]int
	// Team lists the members of the group owner/team.
	Team      []string
	Notes     []*Note
	Labels    []Label
	Approvals []Approval
	// Objectors have requested changes.
	Objectors []string
	Pipelines []*Pipeline
	Jobs      []*Job
	// Ran lists the quick actions that notes have run.
	Ran []string
	// Preparing is how many reads still find no diff. A Moved project takes no writes by its path.
	Preparing             int
	Moved, Forked, Closed bool
	// Twin is set while !2 is open, from the same branch. It shows the same discussion.
	Twin bool

	users []string
	clock int64
}

// Version is a head, and when it was pushed.
type Version struct {
	Head string
	// Gone is set once a force-push has removed it from the commits.
	Gone    bool
	id      int64
	created time.Time
}

// File is a changed file. Hunks is empty if it is too large to show.
type File struct{ OldPath, NewPath, Hunks string }

// Position is a place in a version's diff.
type Position struct {
	Type     string `json:"position_type"`
	BaseSHA  string `json:"base_sha"`
	StartSHA string `json:"start_sha"`
	HeadSHA  string `json:"head_sha"`
	OldPath  string `json:"old_path"`
	NewPath  string `json:"new_path"`
	OldLine  int    `json:"old_line,omitempty"`
	NewLine  int    `json:"new_line,omitempty"`
	Range    *struct {
		Start LineCode `json:"start"`
		End   LineCode `json:"end"`
	} `json:"line_range"`
}

// LineCode is one end of a range.
type LineCode struct {
	Code    string `json:"line_code"`
	Type    string `json:"type"`
	OldLine int    `json:"old_line,omitempty"`
	NewLine int    `json:"new_line,omitempty"`
}

// Note is a comment. Discussion is the id of its discussion's first note.
type Note struct {
	ID, Discussion                   int64
	Author, Editor, Body, ResolvedBy string
	Position                         *Position
	Thread, System, Internal         bool
	created, updated, resolved       time.Time
}

// Label is a label with the login that set it.
type Label struct{ Name, By string }

// Approval is who approved, and when.
type Approval struct {
	by string
	at time.Time
}

// Pipeline runs on SHA, which is Head or a trial merge of it.
type Pipeline struct {
	ID, Project    int64
	Head, SHA, Ref string
	// Source is "external" if a status made it. Jobs add nothing to its Status.
	Source, Status string
}

// Job is a commit status.
type Job struct {
	ID                                  int64
	Pipeline                            *Pipeline
	Name, State, Description, TargetURL string
	user                                string
	created, finished                   time.Time
}

// The refs on which each kind of pipeline runs.
const (
	Branch        = "topic"
	Detached      = "refs/merge-requests/1/head"
	MergedResults = "refs/merge-requests/1/merge"
	Train         = "refs/merge-requests/1/train"
)

var epoch = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// tick gives a new id, and a time one second after the last.
func (s *State) tick() (int64, time.Time) {
	s.clock++
	return s.clock, epoch.Add(time.Duration(s.clock) * time.Second)
}

// Head is the last commit.
func (s *State) Head() string { return s.Versions[len(s.Versions)-1].Head }

// Push adds a version. It outdates every thread, which is the worst that a push can do.
func (s *State) Push(head string) {
	id, now := s.tick()
	s.Versions = append(s.Versions, Version{Head: head, id: id, created: now})
	s.Add(Note{Author: "author", Body: "added 1 commit", System: true})
}

// Run starts a pipeline for the head.
func (s *State) Run(ref string) *Pipeline {
	p := &Pipeline{Project: projectID, Head: s.Head(), SHA: s.Head(), Ref: ref, Source: "merge_request_event", Status: "running"}
	if p.ID, _ = s.tick(); ref == MergedResults || ref == Train {
		p.SHA = fmt.Sprintf("e%039x", p.ID)
	}
	s.Pipelines = append(s.Pipelines, p)
	return p
}

// PipelineOf is the one that decides whether a head may merge, or nil.
func (s *State) PipelineOf(head string) *Pipeline {
	return last(s.Pipelines, func(p *Pipeline) bool { return p.Head == head && (!s.Forked || p.Project != projectID) })
}

// Status is the latest job of that name in the pipeline that decides for a head.
func (s *State) Status(head, name string) Job {
	if job := last(s.Jobs, func(j *Job) bool { return j.Pipeline == s.PipelineOf(head) && j.Name == name }); job != nil {
		return *job
	}
	return Job{}
}

// Approve adds an approval, which names no commit.
func (s *State) Approve(login string) {
	_, now := s.tick()
	s.Approvals = append(s.Approvals, Approval{login, now})
}

// Add adds a note. A reply turns a lone note into a thread, and takes its thread's place.
func (s *State) Add(n Note) *Note {
	n.ID, n.created = s.tick()
	if first := last(s.Notes, func(other *Note) bool { return other.Discussion == n.Discussion }); first != nil {
		first.Thread, n.Thread, n.Position, n.ResolvedBy, n.resolved = true, true, first.Position, first.ResolvedBy, first.resolved
	} else {
		n.Discussion = n.ID
	}
	n.updated, n.Body = n.created, s.interpret(n.Body)
	s.Notes = append(s.Notes, &n)
	return &n
}

// Note finds a note, or returns nil.
func (s *State) Note(id int64) *Note {
	return last(s.Notes, func(n *Note) bool { return n.ID == id })
}

// Edit changes a note's body.
func (s *State) Edit(n *Note, editor, body string) {
	_, n.updated = s.tick()
	n.Editor, n.Body = editor, s.interpret(body)
}

// Delete removes a note.
func (s *State) Delete(id int64) {
	s.Notes = slices.DeleteFunc(s.Notes, func(n *Note) bool { return n.ID == id })
}

// Resolve closes a discussion, or opens it if by is empty. That moves its notes' times.
func (s *State) Resolve(discussion int64, by string) {
	_, now := s.tick()
	for _, n := range s.Notes {
		if n.Discussion == discussion {
			n.ResolvedBy, n.resolved, n.updated = by, now, now
		}
	}
}

var quickAction = regexp.MustCompile(`(?im)^/(merge|approve|close|label)( .*)?$`)

// interpret runs quick actions and takes them out, even from a code block, which is the worst that GitLab can do.
func (s *State) interpret(body string) string {
	body = strings.ReplaceAll(body, "\r", "")
	s.Ran = append(s.Ran, quickAction.FindAllString(body, -1)...)
	return strings.TrimSpace(quickAction.ReplaceAllString(body, ""))
}

func last[T any](list []*T, match func(*T) bool) *T {
	for _, item := range slices.Backward(list) {
		if match(item) {
			return item
		}
	}
	return nil
}
