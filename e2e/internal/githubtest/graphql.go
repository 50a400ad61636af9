package githubtest

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// nodesPerPage is small, so that every test with a few threads pages through them.
const nodesPerPage = 2

// graphQL answers by the field that an operation asks for, with the selection that reviewctl makes.
func (c *call) graphQL() (int, any) {
	var in struct {
		Query     string
		Variables struct {
			ID, After, Login string
			IDs              []string
		}
	}
	if err := json.Unmarshal(c.body, &in); err != nil {
		return refuse(http.StatusBadRequest, "Problems parsing JSON")
	}
	kind, _, _ := strings.Cut(in.Variables.ID, "_")
	id := nodeID(in.Variables.ID)
	comment, review := c.Comment(id), c.review(id)
	has := func(field string) bool { return strings.Contains(in.Query, " "+field) }
	switch {
	case has("viewer") && c.NoViewer, has("teams") && c.Teams == nil, has("resolveReviewThread") && c.NoResolving,
		strings.HasPrefix(in.Query, "mutation") && strings.HasSuffix(c.Header.Get("Authorization"), ReadOnlyToken):
		return graphError("FORBIDDEN", "Resource not accessible by integration")
	case has("viewer"):
		return data("viewer", object{"login": c.login})
	case has("pullRequests"):
		return data("repository", object{"pullRequests": c.openPulls(in.Variables.After)})
	case has("timelineItems"):
		return data("repository", object{"pullRequest": c.formerHeads()})
	case has("teams"):
		nodes := []object{}
		for _, team := range c.Teams[in.Variables.Login] {
			nodes = append(nodes, object{"combinedSlug": team})
		}
		return data("organization", object{"teams": object{"nodes": nodes}})
	case has("reviewThreads"):
		return data("repository", object{"pullRequest": object{"reviewThreads": c.threads(in.Variables.After)}})
	case has("editor"):
		nodes := []object{}
		for _, node := range in.Variables.IDs {
			nodes = append(nodes, lastEdit(c.Comment(nodeID(node))))
		}
		return http.StatusOK, object{"data": object{"nodes": nodes}}
	case has("minimizeComment") && review != nil:
		review.Minimized = true
		return data("minimizeComment", object{"minimizedComment": object{"isMinimized": true}})
	case has("resolveReviewThread") && kind == "thread" && comment != nil:
		comment.ResolvedBy = c.login
		return data("resolveReviewThread", object{"thread": object{"id": in.Variables.ID}})
	case has("unresolveReviewThread") && kind == "thread" && comment != nil:
		comment.ResolvedBy = ""
		return data("unresolveReviewThread", object{"thread": object{"id": in.Variables.ID}})
	}
	return graphError("NOT_FOUND", "Could not resolve to a node")
}

func nodeID(node string) int64 {
	_, number, _ := strings.Cut(node, "_")
	id, _ := strconv.ParseInt(number, 10, 64)
	return id
}

// lastEdit takes nil for a review, which the double never edits.
func lastEdit(c *Comment) object {
	if c == nil || c.Editor == "" {
		return object{"lastEditedAt": nil, "editor": nil}
	}
	return object{"lastEditedAt": c.updated, "editor": object{"__typename": accountType(c.Editor), "login": strings.TrimSuffix(c.Editor, "[bot]")}}
}

func data(field string, value object) (int, any) {
	return http.StatusOK, object{"data": object{field: value}}
}

func graphError(kind, message string) (int, any) {
	return http.StatusOK, object{"data": nil, "errors": []object{{"type": kind, "message": message}}}
}

func (c *call) threads(after string) object {
	nodes := []object{}
	for _, m := range c.Comments {
		if !c.visible(m) || m.ReplyTo != 0 {
			continue
		}
		node := object{
			"id": fmt.Sprint("thread_", m.ID), "isResolved": m.ResolvedBy != "", "isOutdated": m.Line == 0, "resolvedBy": nil,
			"comments": object{"nodes": []object{{"id": fmt.Sprint("comment_", m.ID)}}},
		}
		if m.ResolvedBy != "" {
			node["resolvedBy"] = object{"login": m.ResolvedBy}
		}
		nodes = append(nodes, node)
	}
	return connection(nodes, after)
}

func (c *call) openPulls(after string) object {
	nodes := []object{{"number": 1, "headRefOid": c.Head()}}
	for _, number := range slices.Sorted(maps.Keys(c.OtherPulls)) {
		nodes = append(nodes, object{"number": number, "headRefOid": c.OtherPulls[number]})
	}
	return connection(nodes, after)
}

func (c *call) formerHeads() object {
	commit := func(sha string) object {
		if c.Status(sha, "reviewctl").State == "" {
			return object{"oid": sha, "status": nil}
		}
		return object{"oid": sha, "status": object{"context": object{"id": "status"}}}
	}
	pushes, commits := []object{}, []object{}
	for _, removed := range c.PushedAway {
		const asked = 20
		history := []object{}
		for i := len(removed) - 1; i >= 0 && len(history) < asked; i-- {
			history = append(history, commit(removed[i]))
		}
		pushes = append(pushes, object{"beforeCommit": object{"history": object{"nodes": history}}})
	}
	for _, sha := range c.Commits {
		commits = append(commits, object{"commit": commit(sha)})
	}
	return object{"timelineItems": object{"nodes": pushes}, "commits": object{"nodes": commits}}
}

func connection(nodes []object, after string) object {
	start, _ := strconv.Atoi(after)
	end := min(start+nodesPerPage, len(nodes))
	return object{"nodes": nodes[min(start, end):end], "pageInfo": object{"hasNextPage": end < len(nodes), "endCursor": strconv.Itoa(end)}}
}
