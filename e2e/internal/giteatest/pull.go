//go:build e2e && unix

package giteatest

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"
)

// Pull is a pull request into main.
type Pull struct {
	Repo   *Repo
	Number int
	Branch string
}

// Comment is a comment on a pull request. Only an inline one has a Review, a Path and a Line.
type Comment struct {
	ID     int64
	Body   string
	User   struct{ Login string }
	Review int64 `json:"pull_request_review_id"`
	Path   string
	Line   int `json:"position"`
}

// Review is a review with its comments.
type Review struct {
	ID          int64
	State, Body string
	User        struct{ Login string }
	Comments    []Comment `json:"-"`
}

// Pull pushes files to a new branch and opens a pull request for it.
func (r *Repo) Pull(t testing.TB, author *User, branch string, files map[string]string) *Pull {
	t.Helper()
	r.Push(t, branch, files)
	// The server learns of a first push in the background.
	Eventually(t, "the branch", func() bool {
		status, _ := author.Try(t, http.MethodGet, "/repos/"+r.Name+"/pulls", nil)
		return status == http.StatusOK
	})
	p := &Pull{Repo: r, Branch: branch}
	var made struct{ Number int }
	author.API(t, http.MethodPost, "/repos/"+r.Name+"/pulls", Object{"head": branch, "base": "main", "title": "Change " + branch}, &made)
	p.Number = made.Number
	return p
}

// Path is the API's path for this pull request under "pulls" or "issues".
func (p *Pull) Path(kind string) string {
	return fmt.Sprintf("/repos/%s/%s/%d", p.Repo.Name, kind, p.Number)
}

// Head is the head as the server has it.
func (p *Pull) Head(t testing.TB) string {
	t.Helper()
	var pull struct{ Head struct{ SHA string } }
	p.Repo.Owner.API(t, http.MethodGet, p.Path("pulls"), nil, &pull)
	return pull.Head.SHA
}

// Push adds a commit, and returns it once the server has moved the pull request to it.
func (p *Pull) Push(t testing.TB, files map[string]string) string {
	t.Helper()
	return p.follow(t, p.Repo.Push(t, p.Branch, files))
}

// ForcePush replaces all commits by one with the same files, and waits until the timeline says so.
func (p *Pull) ForcePush(t testing.TB) {
	t.Helper()
	head := p.Repo.Git(t, "commit-tree", "-p", "main", "-m", "In place of "+p.Head(t), p.Branch+"^{tree}")
	p.Repo.Git(t, "checkout", "-q", "-B", p.Branch, head)
	p.Repo.Git(t, "push", "-q", "--force", "origin", p.Branch)
	p.follow(t, head)
	Eventually(t, "the push to be in the timeline", func() bool {
		_, timeline := p.Repo.Owner.Try(t, http.MethodGet, p.Path("issues")+"/timeline", nil)
		return bytes.Contains(timeline, []byte(head))
	})
}

// Twin opens another pull request from the same branch, into a copy of main.
func (p *Pull) Twin(t testing.TB) *Pull {
	t.Helper()
	p.Repo.Owner.API(t, http.MethodPost, "/repos/"+p.Repo.Name+"/branches", Object{"new_branch_name": "other", "old_ref_name": "main"}, nil)
	twin := &Pull{Repo: p.Repo, Branch: p.Branch}
	var made struct{ Number int }
	p.Repo.Owner.API(t, http.MethodPost, "/repos/"+p.Repo.Name+"/pulls", Object{"head": p.Branch, "base": "other", "title": "The same"}, &made)
	twin.Number = made.Number
	return twin
}

// Close closes the pull request unmerged.
func (p *Pull) Close(t testing.TB) {
	t.Helper()
	p.Repo.Owner.API(t, http.MethodPatch, p.Path("pulls"), Object{"state": "closed"}, nil)
}

func (p *Pull) follow(t testing.TB, head string) string {
	t.Helper()
	Eventually(t, "the pull request to follow its branch", func() bool {
		return strings.HasPrefix(p.Repo.Git(t, "ls-remote", "origin", fmt.Sprintf("refs/pull/%d/head", p.Number)), head)
	})
	return head
}

// Say adds a comment.
func (p *Pull) Say(t testing.TB, u *User, body string) Comment {
	t.Helper()
	var made Comment
	u.API(t, http.MethodPost, p.Path("issues")+"/comments", Object{"body": body}, &made)
	return made
}

// Reply answers an inline comment, as the web page does.
func (p *Pull) Reply(t testing.TB, u *User, to Comment, body string) {
	t.Helper()
	u.submit(t, fmt.Sprintf("/%s/pulls/%d/files/reviews/comments", p.Repo.Name, p.Number), url.Values{
		"origin": {"timeline"}, "content": {body}, "side": {"proposed"}, "line": {strconv.Itoa(to.Line)}, "path": {to.Path},
		"single_review": {"true"}, "reply": {strconv.FormatInt(to.Review, 10)}, "latest_commit_id": {p.Head(t)},
	})
}

// Resolve closes the thread that a comment starts.
func (p *Pull) Resolve(t testing.TB, u *User, first Comment) {
	t.Helper()
	p.mark(t, u, first, "Resolve")
}

// Reopen undoes Resolve.
func (p *Pull) Reopen(t testing.TB, u *User, first Comment) {
	t.Helper()
	p.mark(t, u, first, "UnResolve")
}

func (p *Pull) mark(t testing.TB, u *User, first Comment, action string) {
	t.Helper()
	u.submit(t, "/"+p.Repo.Name+"/issues/resolve_conversation", url.Values{
		"origin": {"timeline"}, "action": {action}, "comment_id": {strconv.FormatInt(first.ID, 10)},
	})
}

// Label sets a label, and first makes it.
func (p *Pull) Label(t testing.TB, u *User, name string) {
	t.Helper()
	var label struct{ ID int64 }
	p.Repo.Owner.API(t, http.MethodPost, "/repos/"+p.Repo.Name+"/labels", Object{"name": name, "color": "#808080"}, &label)
	u.API(t, http.MethodPost, p.Path("issues")+"/labels", Object{"labels": []int64{label.ID}}, nil)
}

// Comments lists the comments that are in no thread.
func (p *Pull) Comments(t testing.TB) []Comment {
	t.Helper()
	var comments []Comment
	p.Repo.Owner.API(t, http.MethodGet, p.Path("issues")+"/comments", nil, &comments)
	return comments
}

// Reviews lists the first 50 reviews as a user sees them, which includes that user's pending one.
func (p *Pull) Reviews(t testing.TB, as *User) []Review {
	t.Helper()
	var reviews []Review
	as.API(t, http.MethodGet, p.Path("pulls")+"/reviews?page=1&limit=50", nil, &reviews)
	for i, review := range reviews {
		as.API(t, http.MethodGet, fmt.Sprintf("%s/reviews/%d/comments", p.Path("pulls"), review.ID), nil, &reviews[i].Comments)
	}
	return reviews
}

// Merge tries to merge, and returns the server's reason if it refuses.
func (p *Pull) Merge(t testing.TB, u *User) (refusal string) {
	t.Helper()
	Eventually(t, "the check for conflicts", func() bool {
		status, answer := u.Try(t, http.MethodPost, p.Path("pulls")+"/merge", Object{"Do": "merge"})
		if refusal = ""; status != http.StatusOK {
			refusal = fmt.Sprintf("%d %s", status, answer)
		}
		return !bytes.Contains(answer, []byte("try again later"))
	})
	return refusal
}
