package gitlab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	sdk "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/internal/reply"
)

// errorPrefix tells an error from a failure, for which GitLab has one state.
const errorPrefix = "error: "

// Statuses ends in an empty one if the pipeline that counts has none, while an earlier pipeline has.
func (c *client) Statuses(ctx context.Context, commit, name string) ([]forge.Status, error) {
	if c.pipelines == nil || commit == c.request.SHA {
		if err := c.readPipelines(ctx); err != nil {
			return nil, err
		}
	}
	pipelines, err := c.pipelinesOf(ctx, commit)
	if err != nil {
		return nil, err
	}
	jobs, err := c.jobs(ctx, commit, name, pipelines)
	var earlier, current []forge.Status
	for _, job := range jobs {
		if len(pipelines) == 0 || job.PipelineID == pipelines[0].ID {
			current = append(current, status(job))
		} else {
			earlier = append(earlier, status(job))
		}
	}
	if len(current) == 0 && len(earlier) > 0 {
		current = []forge.Status{{Name: name}}
	}
	return append(earlier, current...), err
}

// jobs lists the statuses of a commit and of its pipelines' trial merges, oldest first.
func (c *client) jobs(ctx context.Context, commit, name string, pipelines []*sdk.PipelineInfo) ([]*sdk.CommitStatus, error) {
	commits := []string{commit}
	for _, p := range pipelines {
		commits = append(commits, p.SHA)
	}
	slices.Sort(commits)
	var jobs []*sdk.CommitStatus
	for _, sha := range slices.Compact(commits) {
		list, err := all(func(page sdk.ListOptions) ([]*sdk.CommitStatus, *sdk.Response, error) {
			return c.api.Commits.GetCommitStatuses(c.project, sha, &sdk.GetCommitStatusesOptions{ListOptions: page, Name: &name, All: new(true)}, sdk.WithContext(ctx))
		})
		if err != nil {
			return nil, err
		}
		jobs = append(jobs, list...)
	}
	slices.SortFunc(jobs, func(a, b *sdk.CommitStatus) int { return cmp.Compare(a.ID, b.ID) })
	return jobs, nil
}

func status(job *sdk.CommitStatus) forge.Status {
	// A verdict updates the pending job, so it dates from that job's end.
	s := forge.Status{Name: job.Name, State: forge.Errored, Description: job.Description, TargetURL: job.TargetURL, Created: value(cmp.Or(job.FinishedAt, job.CreatedAt))}
	switch job.Status {
	case "success":
		s.State = forge.Success
	case "pending", "running", "canceled":
		s.State = forge.Pending
	case "failed":
		var errored bool
		if s.Description, errored = strings.CutPrefix(job.Description, errorPrefix); !errored {
			s.State = forge.Failure
		}
	}
	return s
}

// SetStatus adds a job to the pipeline that counts. Where the commit has none, GitLab makes one and lets it decide the
// merge, even in place of one that is just starting. So only a verdict is worth that; without a pipeline nothing merges.
func (c *client) SetStatus(ctx context.Context, commit string, s forge.Status) (string, error) {
	if err := c.readPipelines(ctx); err != nil {
		return "", err
	}
	pipelines, err := c.pipelinesOf(ctx, commit)
	if err != nil || len(pipelines) == 0 && s.State == forge.Pending {
		return "", err
	}
	if s.State == forge.Success || s.State == forge.Pending {
		if untested, err := c.lacksTests(ctx, pipelines, s.Name); err != nil || untested {
			return "", err
		}
	}
	sha, options := commit, statusOptions(s)
	switch {
	case len(pipelines) > 0:
		sha, options.Ref, options.PipelineID = pipelines[0].SHA, &pipelines[0].Ref, &pipelines[0].ID
		if err := c.endShared(ctx, pipelines[0], s.Name); err != nil {
			return "", err
		}
	case c.request.SourceProjectID == c.request.ProjectID:
		options.Ref = &c.request.SourceBranch
	default: // the fork's branch may share its name with one of ours
		options.Ref = new(fmt.Sprintf(headRef, c.number))
	}
	made, err := c.postStatus(ctx, sha, options)
	// GitLab refuses to make a pending job pending, even for a new description.
	if s.State == forge.Pending && forge.Answered(err, http.StatusBadRequest) {
		if now, _ := c.Statuses(ctx, commit, s.Name); len(now) > 0 && now[len(now)-1].State == forge.Pending {
			return "", nil
		}
	}
	return made.Author.Username, err
}

// endShared cancels the pending job of a pipeline that several merge requests share. The next status would overwrite
// it or be refused, and the list of statuses would no longer hold the last word of each.
func (c *client) endShared(ctx context.Context, p *sdk.PipelineInfo, name string) error {
	if !onBranch(p.Ref) {
		return nil
	}
	if others, err := c.OpenPulls(ctx, p.SHA); err != nil || len(others) == 0 {
		return err
	}
	jobs, err := c.jobs(ctx, p.SHA, name, nil)
	if slices.ContainsFunc(jobs, func(job *sdk.CommitStatus) bool { return job.PipelineID == p.ID && job.Status == "pending" }) {
		_, err = c.postStatus(ctx, p.SHA, &sdk.SetCommitStatusOptions{Name: &name, State: sdk.Canceled, Ref: &p.Ref, PipelineID: &p.ID})
	}
	return err
}

func (c *client) postStatus(ctx context.Context, sha string, options *sdk.SetCommitStatusOptions) (sdk.CommitStatus, error) {
	made, _, err := c.api.Commits.SetCommitStatus(c.project, sha, options, sdk.WithContext(ctx))
	if busy, ok := errors.AsType[*forge.Error](err); ok && busy.Status == http.StatusConflict {
		busy.Limited, busy.Wait = true, time.Second // another write holds the commit's lock
	}
	return value(made), reply.Plain(err)
}

func statusOptions(s forge.Status) *sdk.SetCommitStatusOptions {
	options := &sdk.SetCommitStatusOptions{Name: &s.Name, State: sdk.Failed, Description: &s.Description}
	if s.TargetURL != "" { // an empty one is refused as no URL
		options.TargetURL = &s.TargetURL
	}
	switch s.State {
	case forge.Success:
		options.State = sdk.Success
	case forge.Pending:
		options.State = sdk.Pending
	case forge.Errored:
		options.Description = new(errorPrefix + s.Description)
	}
	return options
}
