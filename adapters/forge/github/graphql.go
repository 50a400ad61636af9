package github

import (
	"context"
	"net/http"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/internal/reply"
	"github.com/reviewctl/reviewctl/adapters/text"
)

const (
	threadsQuery = `query Threads($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) {
    reviewThreads(first: 100, after: $after) {
      pageInfo { hasNextPage endCursor }
      nodes { id isResolved isOutdated resolvedBy { login } comments(first: 1) { nodes { id } } }
    }
  } }
}`
	resolveMutation   = `mutation Resolve($id: ID!) { resolveReviewThread(input: {threadId: $id}) { thread { id } } }`
	unresolveMutation = `mutation Unresolve($id: ID!) { unresolveReviewThread(input: {threadId: $id}) { thread { id } } }`
	minimizeMutation  = `mutation Minimize($id: ID!) { minimizeComment(input: {subjectId: $id, classifier: OUTDATED}) { minimizedComment { isMinimized } } }`
)

type variables map[string]any

type actor struct {
	Type  string `json:"__typename"`
	Login string
}

type pageInfo struct {
	HasNextPage bool
	EndCursor   string
}

type threadState struct {
	ID                     string
	IsResolved, IsOutdated bool
	ResolvedBy             actor
	Comments               struct{ Nodes []struct{ ID string } }
}

// graph sends one operation. GraphQL reports a refusal in the body of a 200, so it is given the status that
// REST would have used.
func (c *client) graph(ctx context.Context, operation string, vars variables, data any) error {
	request := struct {
		Query     string    `json:"query"`
		Variables variables `json:"variables,omitempty"`
	}{operation, vars}
	req, err := c.api.NewRequest(http.MethodPost, c.graphURL, request)
	if err != nil {
		return err
	}
	answer := struct {
		Data   any
		Errors []struct{ Type, Message string }
	}{Data: data}
	if _, err := c.api.Do(ctx, req, &answer); err != nil || len(answer.Errors) == 0 {
		return reply.Plain(err)
	}
	failure := &forge.Error{
		Method: req.Method, Path: req.URL.Path, Status: http.StatusUnprocessableEntity, Message: text.Clip(text.Line(answer.Errors[0].Message), 300),
	}
	switch answer.Errors[0].Type {
	case "FORBIDDEN", "INSUFFICIENT_SCOPES":
		failure.Status = http.StatusForbidden
	case "NOT_FOUND":
		failure.Status = http.StatusNotFound
	case "INTERNAL", "SERVICE_UNAVAILABLE":
		failure.Status = http.StatusServiceUnavailable
	case "":
		// A timeout or a fault of GitHub's own has no type. Nor has a field that the server does not know.
		if strings.HasPrefix(failure.Message, "Something went wrong") {
			failure.Status = http.StatusServiceUnavailable
		}
	}
	return failure
}

// unanswerable says whether GraphQL will never answer an operation: it needs a token, and an older server may not
// know a field.
func unanswerable(err error) bool {
	return forge.Unavailable(err) || forge.Answered(err, http.StatusUnauthorized) ||
		forge.Answered(err, http.StatusBadRequest) || forge.Answered(err, http.StatusUnprocessableEntity)
}

// query is a read, so it is retried although it is a POST.
func (c *client) query(ctx context.Context, operation string, vars variables, data any) error {
	return c.sleep.Retry(ctx, func() error { return c.graph(ctx, operation, vars, data) })
}

// threadStates are keyed by the node of each thread's first comment. Without GraphQL there are none, and every
// thread counts as unresolved.
func (c *client) threadStates(ctx context.Context) (map[string]threadState, error) {
	states := map[string]threadState{}
	vars := variables{"owner": c.owner, "name": c.repo, "number": c.number}
	for range reply.MaxItems / pageSize {
		var data struct {
			Repository struct {
				PullRequest struct {
					ReviewThreads struct {
						Nodes    []threadState
						PageInfo pageInfo
					}
				}
			}
		}
		if err := c.query(ctx, threadsQuery, vars, &data); err != nil && !unanswerable(err) {
			return nil, err
		}
		page := data.Repository.PullRequest.ReviewThreads
		for _, state := range page.Nodes {
			if len(state.Comments.Nodes) > 0 {
				states[state.Comments.Nodes[0].ID] = state
			}
		}
		if !page.PageInfo.HasNextPage {
			return states, nil
		}
		vars["after"] = page.PageInfo.EndCursor
	}
	return nil, forge.ErrTooMany
}
