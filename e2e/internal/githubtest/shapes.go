package githubtest

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

const site = "https://github.example.invalid"

var epoch = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// fill sets the fields that GitHub always sends and reviewctl never reads.
func fill(o object, value any, names string) object {
	for name := range strings.FieldsSeq(names) {
		o[name] = value
	}
	return o
}

func urls(o object, names string) object {
	for name := range strings.FieldsSeq(names) {
		o[name+"_url"] = site
	}
	return fill(o, site, "url")
}

func links(names string) object { return fill(object{}, object{"href": site}, names) }

func accountType(login string) string {
	if strings.HasSuffix(login, "[bot]") {
		return "Bot"
	}
	return "User"
}

func userShape(login string) object {
	return urls(object{"login": login, "id": len(login), "node_id": login, "type": accountType(login), "site_admin": false, "gravatar_id": nil},
		"avatar events followers following gists html organizations received_events repos starred subscriptions")
}

func profileShape(login string) object {
	o := fill(userShape(login), nil, "bio blog company email hireable location name")
	return fill(fill(o, 0, "followers following public_gists public_repos"), epoch, "created_at updated_at")
}

func repoShape() object {
	o := urls(object{"id": 7, "node_id": "repo_7", "name": "app", "full_name": "owner/app", "owner": userShape("owner"), "default_branch": "main"},
		`archive assignees blobs branches clone collaborators comments commits compare contents contributors deployments downloads
		events forks git git_commits git_refs git_tags hooks html issue_comment issue_events issues keys labels languages merges
		milestones notifications pulls releases ssh stargazers statuses subscribers subscription svn tags teams trees`)
	fill(o, nil, "description homepage language license mirror_url pushed_at created_at updated_at")
	fill(o, false, "fork private archived disabled has_downloads has_issues has_projects has_wiki has_pages")
	return fill(o, 0, "forks forks_count open_issues open_issues_count size stargazers_count watchers watchers_count")
}

func (s *State) pullShape() object {
	branch := func(name, sha string) object {
		return object{"label": "owner:" + name, "ref": name, "sha": sha, "repo": repoShape(), "user": userShape("owner")}
	}
	labels := []object{}
	for _, label := range s.Labels {
		labels = append(labels, fill(object{"id": 1, "node_id": label.Name, "url": site, "name": label.Name, "color": "808080", "default": false},
			nil, "description archived_at archived_by"))
	}
	o := urls(object{
		"id": 1, "node_id": "pull_1", "number": 1, "state": "open", "title": "Change topic", "user": userShape("author"), "labels": labels,
		"base": branch(cmp.Or(s.BaseRef, "main"), s.Base), "head": branch("topic", s.Head()), "author_association": "NONE", "mergeable_state": "unknown",
		"_links": links("comments commits statuses html issue review_comments review_comment self"),
	}, "comments commits diff issue patch review_comment review_comments statuses")
	o["html_url"] = site + "/owner/app/pull/1"
	fill(o, nil, "assignee body closed_at merge_commit_sha merged_at milestone auto_merge mergeable merged_by")
	fill(o, false, "draft locked merged maintainer_can_modify")
	return fill(fill(o, 0, "additions changed_files comments commits deletions review_comments"), epoch, "created_at updated_at")
}

func commitShape(sha string) object {
	commit := object{"author": nil, "committer": nil, "comment_count": 0, "message": "Change", "url": site, "tree": object{"sha": sha, "url": site}}
	return urls(object{"sha": sha, "node_id": sha, "commit": commit, "author": userShape("author"), "committer": userShape("author"), "parents": []object{}}, "html comments")
}

func eventShape(label Label) object {
	return fill(object{
		"id": 1, "node_id": "event_1", "url": site, "event": "labeled", "actor": userShape(label.By), "created_at": epoch,
		"label": object{"name": label.Name, "color": "808080"},
	}, nil, "commit_id commit_url performed_via_github_app")
}

func (s Status) shape() object {
	o := urls(object{"id": s.created.Unix(), "node_id": "status", "state": s.State, "context": s.Context, "description": s.Description,
		"target_url": nil, "creator": userShape(s.creator)}, "avatar")
	if s.TargetURL != "" {
		o["target_url"] = s.TargetURL
	}
	return fill(o, s.created, "created_at updated_at")
}

func (r *Review) shape() object {
	o := object{
		"id": r.ID, "node_id": fmt.Sprint("review_", r.ID), "user": userShape(r.Author), "body": r.Body, "state": r.State, "commit_id": r.Commit,
		"html_url": site, "pull_request_url": site, "_links": links("html pull_request"), "author_association": "NONE",
	}
	if r.State != "PENDING" {
		o["submitted_at"] = r.submitted
	}
	return o
}

func (c *Comment) shape() object {
	o := object{
		"id": c.ID, "node_id": fmt.Sprint("comment_", c.ID), "url": site, "html_url": fmt.Sprint(site, "/owner/app/pull/1#comment-", c.ID),
		"user": userShape(c.Author), "body": c.Body, "created_at": c.created, "updated_at": c.updated, "author_association": "NONE",
	}
	if c.Review == 0 {
		return fill(o, site, "issue_url")
	}
	o["pull_request_review_id"], o["path"], o["side"], o["diff_hunk"] = c.Review, c.Path, cmp.Or(c.Side, "RIGHT"), "@@"
	o["pull_request_url"], o["_links"] = site, links("self html pull_request")
	// GitHub sends a null line for an outdated comment. Its description does not allow that, but allows none.
	if c.Line != 0 {
		o["line"] = c.Line
	}
	o["original_line"] = c.originalLine
	if c.ReplyTo != 0 {
		o["in_reply_to_id"] = c.ReplyTo
	}
	return fill(fill(o, c.commit, "commit_id original_commit_id"), 1, "position original_position")
}
