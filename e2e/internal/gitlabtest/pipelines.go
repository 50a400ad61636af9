package gitlabtest

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"unicode/utf8"
)

func (p *Pipeline) shape() object {
	if p == nil {
		return nil
	}
	return object{"id": p.ID, "project_id": p.Project, "sha": p.SHA, "ref": p.Ref, "source": p.Source, "status": p.Status}
}

func listPipelines(c *call) (int, any) { return each(c, newestFirst(c.Pipelines), (*Pipeline).shape) }

// trialMerge gives a train's commit one parent, as when it squashes.
func trialMerge(c *call) (int, any) {
	switch p := last(c.Pipelines, func(p *Pipeline) bool { return p.SHA == c.request.PathValue("sha") }); {
	case p == nil:
		return refuse(http.StatusNotFound)
	case p.Ref == Train:
		return http.StatusOK, object{"id": p.SHA, "parent_ids": []string{c.Base}}
	default:
		return http.StatusOK, object{"id": p.SHA, "parent_ids": []string{c.Base, p.Head}}
	}
}

func (c *call) job(j *Job) object {
	shape := object{
		"id": j.ID, "pipeline_id": j.Pipeline.ID, "sha": j.Pipeline.SHA, "ref": j.Pipeline.Ref, "name": j.Name, "status": j.State,
		"description": j.Description, "target_url": j.TargetURL, "author": c.user(j.user), "created_at": j.created,
	}
	if !j.finished.IsZero() {
		shape["finished_at"] = j.finished
	}
	return shape
}

func listStatuses(c *call) (int, any) {
	return each(c, slices.DeleteFunc(slices.Clone(c.Jobs), func(j *Job) bool {
		latest := j == last(c.Jobs, func(other *Job) bool { return other.Pipeline == j.Pipeline && other.Name == j.Name })
		return j.Pipeline.SHA != c.request.PathValue("sha") || j.Name != cmp.Or(c.query("name"), j.Name) || !latest && c.query("all") != "true"
	}), c.job)
}

// setStatus adds a job to the newest pipeline that matches, or to a new one, which then decides the merge.
func setStatus(c *call) (int, any) {
	var in struct {
		State, Name, Ref, Description string
		TargetURL                     string `json:"target_url"`
		Pipeline                      int64  `json:"pipeline_id"`
	}
	_ = json.Unmarshal(c.body, &in) // what is missing is refused
	sha := c.request.PathValue("sha")
	p := last(c.Pipelines, func(p *Pipeline) bool {
		return p.Project == projectID && p.SHA == sha && p.Ref == cmp.Or(in.Ref, p.Ref) && p.ID == cmp.Or(in.Pipeline, p.ID)
	})
	switch {
	case !slices.Contains([]string{"pending", "running", "success", "failed", "canceled"}, in.State):
		return http.StatusBadRequest, object{"error": "state does not have a valid value"}
	case utf8.RuneCountInString(in.Description) > 255 || len(in.TargetURL) > 255:
		return invalid("description", "is too long (maximum is 255 characters)")
	case c.Members[c.login] < 30:
		return refuse(http.StatusForbidden)
	case p == nil && (in.Ref == "" || in.Pipeline != 0):
		return refuse(http.StatusNotFound)
	case p == nil:
		p = c.Run(in.Ref)
		p.Head, p.SHA, p.Source, p.Status = sha, sha, "external", in.State
	}
	job := last(c.Jobs, func(j *Job) bool {
		return j.Pipeline == p && j.Name == in.Name && j.user == c.login && j.finished.IsZero()
	})
	id, now := c.tick()
	if job == nil {
		job = &Job{ID: id, Pipeline: p, Name: in.Name, user: c.login, created: now}
		c.Jobs = append(c.Jobs, job)
	} else if in.State == "pending" || in.State == job.State {
		return http.StatusBadRequest, object{"message": "Cannot transition status from :" + job.State}
	}
	job.State, job.Description, job.TargetURL = in.State, cmp.Or(in.Description, job.Description), cmp.Or(in.TargetURL, job.TargetURL)
	if in.State != "pending" && in.State != "running" {
		job.finished = now
	}
	return http.StatusCreated, c.job(job)
}
