package gitlabtest

import (
	"net/http"
	"slices"
)

func routes() map[string]func(*call) (int, any) {
	const project, request = " /api/v4/projects/{project}", " /api/v4/projects/{project}/merge_requests/{iid}"
	return map[string]func(*call) (int, any){
		"GET /api/v4/user":  func(c *call) (int, any) { return http.StatusOK, c.user(c.login) },
		"GET /api/v4/users": func(c *call) (int, any) { return c.page([]object{c.user(c.query("username"))}) },
		"POST /api/graphql": editor,

		"GET /api/v4/groups/7/members/{user}": teamMember,

		"GET" + project + "/members/all/{user}":                member,
		"GET" + project + "/merge_requests":                    listRequests,
		"GET" + project + "/groups":                            func(c *call) (int, any) { return c.page([]object{{"id": 7, "full_path": "owner/team"}}) },
		"GET" + project + "/repository/commits/{sha}":          trialMerge,
		"GET" + project + "/repository/commits/{sha}/statuses": listStatuses,
		"POST" + project + "/statuses/{sha}":                   setStatus,

		"GET" + request:                               func(c *call) (int, any) { return http.StatusOK, c.mergeRequest(c.id("iid")) },
		"GET" + request + "/approvals":                approvals,
		"GET" + request + "/commits":                  commits,
		"GET" + request + "/diffs":                    diffs,
		"GET" + request + "/pipelines":                listPipelines,
		"GET" + request + "/resource_label_events":    labelEvents,
		"GET" + request + "/reviewers":                reviewers,
		"GET" + request + "/versions":                 versions,
		"GET" + request + "/discussions":              listDiscussions,
		"POST" + request + "/discussions":             startDiscussion,
		"PUT" + request + "/discussions/{discussion}": resolveDiscussion,
		"POST" + request + "/notes":                   addNote,
		"PUT" + request + "/notes/{note}":             changeNote,
		"DELETE" + request + "/notes/{note}":          changeNote,
	}
}

func listRequests(c *call) (int, any) {
	if c.Twin {
		return each(c, []int64{2, 1}, c.mergeRequest)
	}
	return each(c, []int64{1}, c.mergeRequest)
}

func (c *call) mergeRequest(number int64) object {
	labels := []string{}
	for _, label := range c.Labels {
		labels = append(labels, label.Name)
	}
	request := object{
		"id": 700 + number, "iid": number, "project_id": projectID, "source_project_id": projectID, "web_url": site, "state": "opened",
		"title": "Change topic", "description": nil, "author": c.user("author"), "draft": false, "labels": labels,
		"source_branch": Branch, "target_branch": "main",
		"sha": c.Head(), "diff_refs": object{"base_sha": c.Base, "start_sha": c.Base, "head_sha": c.Head()},
		// After a push, this is the old head's until the new one has a pipeline.
		"head_pipeline": last(c.Pipelines, func(p *Pipeline) bool { return p == c.PipelineOf(p.Head) }).shape(),
	}
	if c.Closed {
		request["state"] = "closed"
	}
	if c.Forked {
		request["source_project_id"] = projectID + 1
	}
	if c.Preparing > 0 {
		c.Preparing, request["diff_refs"] = c.Preparing-1, nil
	}
	return request
}

// each answers with a page of a list's shapes.
func each[T any](c *call, list []T, shape func(T) object) (int, any) {
	var shapes []object
	for _, item := range list {
		shapes = append(shapes, shape(item))
	}
	return c.page(shapes)
}

func newestFirst[T any](list []T) []T {
	list = slices.Clone(list)
	slices.Reverse(list)
	return list
}

func member(c *call) (int, any) {
	id := int(c.id("user"))
	if id < 1 || id > len(c.users) || c.Members[c.users[id-1]] == 0 {
		return refuse(http.StatusNotFound)
	}
	user := c.user(c.users[id-1])
	user["access_level"] = c.Members[c.users[id-1]]
	return http.StatusOK, user
}

func teamMember(c *call) (int, any) {
	if !slices.ContainsFunc(c.Team, func(login string) bool { return c.user(login)["id"] == int(c.id("user")) }) {
		return refuse(http.StatusNotFound)
	}
	return member(c)
}

func approvals(c *call) (int, any) {
	by := []object{}
	for _, a := range c.Approvals {
		by = append(by, object{"user": c.user(a.by), "approved_at": a.at})
	}
	return http.StatusOK, object{"approved_by": by}
}

func reviewers(c *call) (int, any) {
	return each(c, c.Objectors, func(login string) object { return object{"user": c.user(login), "state": "requested_changes"} })
}

func commits(c *call) (int, any) {
	kept := slices.DeleteFunc(newestFirst(c.Versions), func(v Version) bool { return v.Gone })
	return each(c, kept, func(v Version) object { return object{"id": v.Head} })
}

func versions(c *call) (int, any) {
	return each(c, newestFirst(c.Versions), func(v Version) object {
		return object{"id": v.id, "head_commit_sha": v.Head, "created_at": v.created}
	})
}

func diffs(c *call) (int, any) {
	return each(c, c.Files, func(f File) object {
		return object{"old_path": f.OldPath, "new_path": f.NewPath, "diff": f.Hunks, "too_large": f.Hunks == ""}
	})
}

// labelEvents begin with one whose label has been deleted.
func labelEvents(c *call) (int, any) {
	events := []object{{"id": 1, "action": "add", "user": c.user("owner"), "label": nil}}
	for i, label := range c.Labels {
		events = append(events, object{"id": i + 2, "action": "add", "user": c.user(label.By), "label": object{"name": label.Name}})
	}
	return c.page(events)
}
