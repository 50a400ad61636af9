package githubtest

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"
)

const maxBody = 65536

func routes() map[string]func(*call) (int, any) {
	const repo = "/repos/{owner}/{repo}"
	const pull, issue = repo + "/pulls/{pull_number}", repo + "/issues/{issue_number}"
	return map[string]func(*call) (int, any){
		"GET /user":     (*call).user,
		"POST /graphql": (*call).graphQL,

		"GET " + repo + "/pulls": func(c *call) (int, any) { return c.page([]object{c.pullShape()}) },

		"GET " + pull:              func(c *call) (int, any) { return http.StatusOK, c.pullShape() },
		"GET " + pull + "/commits": (*call).commits,
		"GET " + issue + "/events": (*call).events,
		"GET " + repo + "/collaborators/{username}/permission": (*call).permission,
		"GET " + repo + "/commits/{ref}/statuses":              (*call).statuses,
		"POST " + repo + "/statuses/{sha}":                     (*call).addStatus,

		"GET " + issue + "/comments":                       func(c *call) (int, any) { return c.list(func(m *Comment) bool { return m.Review == 0 }) },
		"POST " + issue + "/comments":                      (*call).addComment,
		"PATCH " + repo + "/issues/comments/{comment_id}":  (*call).changeComment,
		"DELETE " + repo + "/issues/comments/{comment_id}": (*call).changeComment,
		"GET " + pull + "/comments":                        func(c *call) (int, any) { return c.list(c.visible) },
		"PATCH " + repo + "/pulls/comments/{comment_id}":   (*call).changeComment,
		"DELETE " + repo + "/pulls/comments/{comment_id}":  (*call).changeComment,

		"GET " + pull + "/reviews":                     (*call).reviews,
		"POST " + pull + "/reviews":                    (*call).addReview,
		"PUT " + pull + "/reviews/{review_id}":         (*call).changeReview,
		"DELETE " + pull + "/reviews/{review_id}":      (*call).changeReview,
		"POST " + pull + "/reviews/{review_id}/events": (*call).changeReview,
		"GET " + pull + "/reviews/{review_id}/comments": func(c *call) (int, any) {
			return c.list(func(m *Comment) bool { return m.Review == c.id("review_id") })
		},
	}
}

func (c *call) user() (int, any) {
	if strings.HasSuffix(c.login, "[bot]") {
		return refuse(http.StatusForbidden, "Resource not accessible by integration")
	}
	return http.StatusOK, profileShape(c.login)
}

func (c *call) commits() (int, any) {
	var list []object
	for _, sha := range c.Commits {
		list = append(list, commitShape(sha))
	}
	return c.page(list)
}

func (c *call) events() (int, any) {
	var list []object
	for _, label := range c.Labels {
		list = append(list, eventShape(label))
	}
	return c.page(list)
}

func (c *call) permission() (int, any) {
	level := cmp.Or(c.Permissions[c.PathValue("username")], "read")
	return http.StatusOK, object{"permission": level, "role_name": level, "user": nil}
}

func (c *call) statuses() (int, any) {
	var list []object
	for _, status := range slices.Backward(c.Statuses) {
		if status.commit == c.PathValue("ref") {
			list = append(list, status.shape())
		}
	}
	return c.page(list)
}

func (c *call) addStatus() (int, any) {
	status := Status{commit: c.PathValue("sha"), creator: c.login}
	if json.Unmarshal(c.body, &status) != nil || !slices.Contains(c.Commits, status.commit) ||
		!slices.Contains([]string{"pending", "success", "failure", "error"}, status.State) ||
		utf8.RuneCountInString(status.Description) > 140 || strings.ContainsFunc(status.Description, func(r rune) bool { return r > 0xFFFF }) {
		return refuse(http.StatusUnprocessableEntity, "Validation Failed")
	}
	_, status.created = c.tick()
	c.Statuses = append(c.Statuses, status)
	return http.StatusCreated, status.shape()
}

func (c *call) review(id int64) *Review {
	return find(c.Reviews, func(r *Review) bool { return r.ID == id && (r.State != "PENDING" || r.Author == c.login) })
}

func (c *call) visible(m *Comment) bool {
	review := c.review(m.Review)
	return review != nil && review.State != "PENDING"
}

func (c *call) list(match func(*Comment) bool) (int, any) {
	var list []object
	for _, m := range c.Comments {
		if match(m) {
			list = append(list, m.shape())
		}
	}
	return c.page(list)
}

func fits(body string) bool { return strings.TrimSpace(body) != "" && len(body) <= maxBody }

// text is the request's body field, if it is one that GitHub takes.
func (c *call) text() (string, bool) {
	var in struct{ Body string }
	err := json.Unmarshal(c.body, &in)
	return in.Body, err == nil && fits(in.Body)
}

func (c *call) addComment() (int, any) {
	body, ok := c.text()
	if !ok {
		return refuse(http.StatusUnprocessableEntity, "Body is blank or too long")
	}
	return http.StatusCreated, c.Add(Comment{Author: c.login, Body: body}).shape()
}

func (c *call) changeComment() (int, any) {
	m := c.Comment(c.id("comment_id"))
	if m == nil || (m.Review != 0) != strings.Contains(c.URL.Path, "/pulls/") {
		return refuse(http.StatusNotFound, "Not Found")
	}
	if c.Method == http.MethodDelete {
		c.Delete(m.ID)
		return http.StatusNoContent, nil
	}
	body, ok := c.text()
	if !ok {
		return refuse(http.StatusUnprocessableEntity, "Body is blank or too long")
	}
	c.Edit(m, c.login, body)
	return http.StatusOK, m.shape()
}

func (c *call) reviews() (int, any) {
	var list []object
	for _, r := range c.Reviews {
		if c.review(r.ID) != nil {
			list = append(list, r.shape())
		}
	}
	return c.page(list)
}

type draft struct {
	Path, Body, Side string
	Line             int
	StartLine        int    `json:"start_line"`
	StartSide        string `json:"start_side"`
}

// anchored says whether a comment's lines are in one hunk, with the start strictly before the end.
func (c *call) anchored(d draft) bool {
	if d.StartLine != 0 && (d.StartLine >= d.Line || d.StartSide != d.Side) {
		return false
	}
	return slices.ContainsFunc(c.Diff[d.Path], func(h Hunk) bool {
		if d.Side == "LEFT" {
			h.NewStart, h.NewLines = h.OldStart, h.OldLines
		}
		return h.NewStart <= cmp.Or(d.StartLine, d.Line) && d.Line < h.NewStart+h.NewLines
	})
}

// addReview takes all of a review or nothing.
func (c *call) addReview() (int, any) {
	var in struct {
		Commit      string `json:"commit_id"`
		Body, Event string
		Comments    []draft
	}
	switch {
	case json.Unmarshal(c.body, &in) != nil || in.Event != "" || len(in.Body) > maxBody || !slices.Contains(c.Commits, in.Commit):
		return refuse(http.StatusUnprocessableEntity, "The double takes only a pending review of a known commit")
	case slices.ContainsFunc(c.Reviews, func(r *Review) bool { return r.State == "PENDING" && r.Author == c.login }):
		return refuse(http.StatusUnprocessableEntity, "User can only have one pending review per pull request")
	case slices.ContainsFunc(in.Comments, func(d draft) bool { return !c.anchored(d) || !fits(d.Body) }):
		return refuse(http.StatusUnprocessableEntity, "Line could not be resolved")
	}
	review := c.AddReview(Review{Author: c.login, Body: in.Body, State: "PENDING", Commit: in.Commit})
	for _, d := range in.Comments {
		c.Add(Comment{Review: review.ID, Author: c.login, Body: d.Body, Path: d.Path, Side: d.Side, StartLine: d.StartLine, Line: d.Line})
	}
	return http.StatusOK, review.shape()
}

func (c *call) changeReview() (int, any) {
	review := c.review(c.id("review_id"))
	body, ok := c.text()
	switch {
	case review == nil:
		return refuse(http.StatusNotFound, "Not Found")
	case c.Method != http.MethodPut && review.State != "PENDING":
		return refuse(http.StatusUnprocessableEntity, "The review is not pending")
	case c.Method == http.MethodDelete:
		c.Reviews = slices.DeleteFunc(c.Reviews, func(r *Review) bool { return r == review })
		c.Comments = slices.DeleteFunc(c.Comments, func(m *Comment) bool { return m.Review == review.ID })
		return http.StatusOK, review.shape()
	case !ok:
		return refuse(http.StatusUnprocessableEntity, "Body is blank or too long")
	case c.Method == http.MethodPost:
		_, review.submitted = c.tick()
		review.State = "COMMENTED"
	}
	review.Body = body
	return http.StatusOK, review.shape()
}
