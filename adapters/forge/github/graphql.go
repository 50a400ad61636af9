package github

import (
	"context"
	"errors"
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

// connection is one page of a list.
type connection[T any] struct {
	Nodes    []T
	PageInfo struct {
		HasNextPage bool
		EndCursor   string
	}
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

// unsupported marks an operation that GraphQL will never answer.
func unsupported(err error) error {
	if unanswerable(err) {
		return errors.ErrUnsupported
	}
	return err
}

// query is a read, so it is retried although it is a POST.
func (c *client) query(ctx context.Context, operation string, vars variables, data any) error {
	return c.sleep.Retry(ctx, func() error { return c.graph(ctx, operation, vars, data) })
}

// allNodes reads a list to its end. Page picks it out of an answer.
func allNodes[Answer, T any](ctx context.Context, c *client, operation string, vars variables, page func(Answer) connection[T]) (nodes []T, err error) {
	for range reply.MaxItems / pageSize {
		var answer Answer
		if err := c.query(ctx, operation, vars, &answer); err != nil {
			return nodes, err
		}
		got := page(answer)
		if nodes = append(nodes, got.Nodes...); !got.PageInfo.HasNextPage {
			return nodes, nil
		}
		vars["after"] = got.PageInfo.EndCursor
	}
	return nil, forge.ErrTooMany
}

// threadStates are keyed by the node of each thread's first comment. Without GraphQL there are none, and every
// thread counts as unresolved.
func (c *client) threadStates(ctx context.Context) (map[string]threadState, error) {
	type answer struct {
		Repository struct {
			PullRequest struct{ ReviewThreads connection[threadState] }
		}
	}
	nodes, err := allNodes(ctx, c, threadsQuery, variables{"owner": c.owner, "name": c.repo, "number": c.number},
		func(a answer) connection[threadState] { return a.Repository.PullRequest.ReviewThreads })
	if err != nil && !unanswerable(err) {
		return nil, err
	}
	states := map[string]threadState{}
	for _, state := range nodes {
		if len(state.Comments.Nodes) > 0 {
			states[state.Comments.Nodes[0].ID] = state
		}
	}
	return states, nil
}
