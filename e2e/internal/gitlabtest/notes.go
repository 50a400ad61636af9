package gitlabtest

import (
	"crypto/sha1"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

func (c *call) note(n *Note) object {
	shape := object{
		"id": n.ID, "body": n.Body, "author": c.user(n.Author), "created_at": n.created, "updated_at": n.updated,
		"system": n.System, "internal": n.Internal, "resolvable": n.Thread,
	}
	if n.Position != nil {
		shape["position"] = n.Position
	}
	if n.ResolvedBy != "" {
		shape["resolved"], shape["resolved_by"], shape["resolved_at"] = true, c.user(n.ResolvedBy), n.resolved
	}
	return shape
}

func (c *call) discussion(id int64) object {
	var notes []object
	thread := false
	for _, n := range c.Notes {
		if n.Discussion == id {
			notes, thread = append(notes, c.note(n)), thread || n.Thread
		}
	}
	return object{"id": fmt.Sprintf("%040d", id), "individual_note": !thread, "notes": notes}
}

func listDiscussions(c *call) (int, any) {
	var ids []int64
	for _, n := range c.Notes {
		ids = append(ids, n.Discussion)
	}
	slices.Sort(ids)
	return each(c, slices.Compact(ids), c.discussion)
}

// noteInput is what a write of a note may hold.
type noteInput struct {
	Body     string
	Position *Position
	Resolved bool
}

func (c *call) input() (in noteInput) {
	_ = json.Unmarshal(c.body, &in) // what is missing is refused
	return in
}

func addNote(c *call) (int, any) {
	if c.input().Body == "" {
		return http.StatusBadRequest, object{"error": "body is missing"}
	}
	return http.StatusCreated, c.note(c.Add(Note{Author: c.login, Body: c.input().Body}))
}

func changeNote(c *call) (int, any) {
	n := c.Note(c.id("note"))
	switch {
	case n == nil:
		return refuse(http.StatusNotFound)
	case n.Author != c.login && c.Members[c.login] < 40:
		return refuse(http.StatusForbidden)
	case c.request.Method == http.MethodDelete:
		c.Delete(n.ID)
		return http.StatusNoContent, nil
	}
	c.Edit(n, c.login, c.input().Body)
	return http.StatusOK, c.note(n)
}

func startDiscussion(c *call) (int, any) {
	in := c.input()
	if in.Position != nil && !c.inDiff(*in.Position) {
		return invalid("line_code", "must be a valid line code")
	}
	return http.StatusCreated, c.discussion(c.Add(Note{Author: c.login, Body: in.Body, Position: in.Position, Thread: true}).ID)
}

// inDiff demands one number for an added or a removed line, both for any other, and the codes of a range's ends.
func (c *call) inDiff(p Position) bool {
	i := slices.IndexFunc(c.Files, func(f File) bool { return f.OldPath == p.OldPath && f.NewPath == p.NewPath })
	known := slices.ContainsFunc(c.Versions, func(v Version) bool { return v.Head == p.HeadSHA })
	if i < 0 || !known || p.Type != "text" || p.BaseSHA != c.Base || p.StartSHA != c.Base {
		return false
	}
	codes := c.Files[i].lineCodes()
	code, found := codes[[2]int{p.OldLine, p.NewLine}]
	if !found || p.Range == nil {
		return found
	}
	for _, start := range codes {
		if start == p.Range.Start {
			return p.Range.End == code
		}
	}
	return false
}

// lineCodes are keyed by a line's old and new number, with 0 for the side that lacks it.
func (f File) lineCodes() map[[2]int]LineCode {
	codes := map[[2]int]LineCode{}
	files, _, _ := gitdiff.Parse(strings.NewReader("--- a\n+++ a\n" + f.Hunks))
	for _, file := range files {
		for _, hunk := range file.TextFragments {
			before, after := int(hunk.OldPosition), int(hunk.NewPosition)
			for _, line := range hunk.Lines {
				code := LineCode{Code: fmt.Sprintf("%x_%d_%d", sha1.Sum([]byte(f.NewPath)), before, after), Type: "new"}
				if line.Old() {
					code.OldLine, before, code.Type = before, before+1, "old"
				}
				if line.New() {
					code.NewLine, after = after, after+1
				}
				codes[[2]int{code.OldLine, code.NewLine}] = code
			}
		}
	}
	return codes
}

func resolveDiscussion(c *call) (int, any) {
	id := c.id("discussion")
	switch {
	case last(c.Notes, func(n *Note) bool { return n.Discussion == id }) == nil:
		return refuse(http.StatusNotFound)
	case c.Members[c.login] < 30 && c.login != "author":
		return refuse(http.StatusForbidden)
	case c.input().Resolved:
		c.Resolve(id, c.login)
	default:
		c.Resolve(id, "")
	}
	return http.StatusOK, c.discussion(id)
}

// editor answers the one GraphQL query that there is.
func editor(c *call) (int, any) {
	var query struct{ Variables struct{ ID string } }
	_ = json.Unmarshal(c.body, &query) // it then finds no note
	id, _ := strconv.ParseInt(strings.TrimPrefix(query.Variables.ID, "gid://gitlab/Note/"), 10, 64)
	var note object
	if n := c.Note(id); n != nil {
		note = object{"lastEditedBy": c.user(n.Editor)}
	}
	return http.StatusOK, object{"data": object{"note": note}}
}
