package gitlab

import (
	"context"
	"slices"
	"strings"

	sdk "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/internal/reply"
)

// readPipelines notes the merge request's latest pipelines in its own project, beginning with the one that decides
// whether it may merge. A fork's are left out: its owner can make them say anything.
func (c *client) readPipelines(ctx context.Context) error {
	request, err := c.read(ctx)
	if err != nil {
		return err
	}
	list, _, err := c.api.MergeRequests.ListMergeRequestPipelines(c.project, c.number, sdk.WithContext(ctx))
	if err != nil {
		return reply.Plain(err)
	}
	if p := request.HeadPipeline; p != nil {
		list = slices.Insert(list, 0, &sdk.PipelineInfo{ID: p.ID, ProjectID: p.ProjectID, SHA: p.SHA, Ref: p.Ref, Status: p.Status, Source: string(p.Source)})
	}
	c.pipelines = slices.DeleteFunc(list, func(p *sdk.PipelineInfo) bool { return p == nil || p.ProjectID != request.ProjectID })
	return nil
}

// pipelinesOf picks those that test a commit. The first is the one in which its status counts.
func (c *client) pipelinesOf(ctx context.Context, commit string) ([]*sdk.PipelineInfo, error) {
	var list []*sdk.PipelineInfo
	for _, p := range c.pipelines {
		tests, err := c.tests(ctx, p, commit)
		if err != nil {
			return nil, err
		}
		if tests {
			list = append(list, p)
		}
	}
	return list, nil
}

// tests says whether a pipeline runs on a commit, or on its trial merge for merged results or a train.
func (c *client) tests(ctx context.Context, p *sdk.PipelineInfo, commit string) (bool, error) {
	if p.SHA == commit || onBranch(p.Ref) || strings.HasSuffix(p.Ref, "/head") {
		return p.SHA == commit, nil
	}
	// A train may squash or rebase, so that no parent is the head. A push ends its pipeline, though.
	ended := slices.Contains([]string{"success", "failed", "canceling", "canceled", "skipped"}, p.Status)
	if strings.HasSuffix(p.Ref, "/train") && !ended && commit == c.request.SHA {
		return true, nil
	}
	parents, known := c.parents[p.SHA]
	if !known {
		merge, _, err := c.api.Commits.GetCommit(c.project, p.SHA, nil, sdk.WithContext(ctx))
		if err != nil && !forge.Missing(err) { // an old trial merge is pruned
			return false, reply.Plain(err)
		}
		parents = value(merge).ParentIDs
		c.parents[p.SHA] = parents
	}
	return len(parents) == 2 && parents[1] == commit, nil
}

// onBranch tells a branch's pipeline from a merge request's own.
func onBranch(ref string) bool { return !strings.HasPrefix(ref, "refs/merge-requests/") }

// OpenPulls lists only the others that share this merge request's status, which they do in the pipeline of a common branch.
func (c *client) OpenPulls(ctx context.Context, head string) ([]int, error) {
	if err := c.readPipelines(ctx); err != nil {
		return nil, err
	}
	pipelines, err := c.pipelinesOf(ctx, head)
	if err != nil || len(pipelines) > 0 && !onBranch(pipelines[0].Ref) || c.request.SourceProjectID != c.request.ProjectID {
		return nil, err
	}
	requests, err := all(func(page sdk.ListOptions) ([]*sdk.BasicMergeRequest, *sdk.Response, error) {
		return c.api.MergeRequests.ListProjectMergeRequests(c.project,
			&sdk.ListProjectMergeRequestsOptions{ListOptions: page, State: new("opened"), SourceBranch: &c.request.SourceBranch}, sdk.WithContext(ctx))
	})
	var numbers []int
	for _, r := range requests {
		if r.IID == c.number || r.SHA != head || r.SourceProjectID != r.ProjectID {
			continue
		}
		other, _, err := c.api.MergeRequests.GetMergeRequest(c.project, r.IID, nil, sdk.WithContext(ctx))
		if err != nil {
			return nil, reply.Plain(err)
		}
		if onBranch(value(value(other).HeadPipeline).Ref) {
			numbers = append(numbers, int(r.IID))
		}
	}
	return numbers, err
}

// ofCI tells a pipeline that GitLab CI runs from one that a status has made.
func ofCI(p *sdk.PipelineInfo) bool { return p.Source != "external" }

// lacksTests says whether our job would stand in for the project's own: their pipeline has not begun, was skipped, or
// has a broken config. GitLab would take our success for that of the whole pipeline.
func (c *client) lacksTests(ctx context.Context, pipelines []*sdk.PipelineInfo, name string) (bool, error) {
	if len(pipelines) == 0 || !ofCI(pipelines[0]) {
		return slices.ContainsFunc(c.pipelines, ofCI), nil
	}
	p := pipelines[0]
	if p.Status != "skipped" && p.Status != "failed" {
		return false, nil
	}
	jobs, err := all(func(page sdk.ListOptions) ([]*sdk.CommitStatus, *sdk.Response, error) {
		return c.api.Commits.GetCommitStatuses(c.project, p.SHA, &sdk.GetCommitStatusesOptions{ListOptions: page, PipelineID: &p.ID}, sdk.WithContext(ctx))
	})
	return !slices.ContainsFunc(jobs, func(job *sdk.CommitStatus) bool {
		return job.PipelineID == p.ID && job.Name != name && job.Status != "skipped" && job.Status != "manual"
	}), err
}
