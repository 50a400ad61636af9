package mcp

import (
	"context"
	"strings"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/reviewctl/reviewctl/adapters/render"
	"github.com/reviewctl/reviewctl/schemas"
)

// Judge is the gate, as the agent that writes a change may use it. Its functions see the work tree as it is when
// they are called.
type Judge struct {
	// Change returns the change, and its pull request or nil.
	Change func(context.Context) (*schemas.Change, *schemas.Pull, error)
	// Review runs the reviewers and judges their reviews. Its calls do not overlap.
	Review func(context.Context) (*schemas.Report, error)
	// Find finds a finding by the name that a person would give.
	Find func(report *schemas.Report, name string) (*schemas.ReportFinding, error)
}

// NewJudge returns a server with tools to judge the work tree. It is not for reviewers, who must not see each
// other's findings.
func NewJudge(judge Judge) *Server {
	return &Server{judge: &judging{Judge: judge}}
}

type judging struct {
	Judge
	mu   sync.Mutex
	last *schemas.Report
}

type findingRequest struct {
	ID string `json:"id" jsonschema:"the id of a finding"`
	paged
}

// addTools takes the server's context, whose end stops the reviewers too.
func (j *judging) addTools(serving context.Context, server *sdk.Server) {
	blockers := func(ctx context.Context, fresh bool, number int) (string, error) {
		report, err := j.report(serving, ctx, fresh)
		if err != nil {
			return "", err
		}
		var out strings.Builder
		if !fresh {
			out.WriteString("This is the last verdict of the judge tool, which has not seen later edits.\n")
		}
		if err := render.Write(&out, "agent", report, render.Options{CheckAgain: "call the judge tool"}); err != nil {
			return "", err
		}
		return page(out.String(), number)
	}
	// Reviewers cost money and reach other services, so none of these claims to be read-only.
	tool := func(name, description string) *sdk.Tool {
		return &sdk.Tool{Name: name, Description: description, Annotations: &sdk.ToolAnnotations{DestructiveHint: new(false)}}
	}
	addTool(server, tool("judge", "Run the repository's reviewers on the work tree, with its uncommitted edits, and get the verdict "+
		"and the blockers. Call it after editing, until the verdict is merge. It can take minutes. Further pages come from list_blockers."),
		func(ctx context.Context, _ struct{}) (string, error) { return blockers(ctx, true, 1) })
	addTool(server, tool("list_blockers", "List the blockers of the last verdict, with their places and proposed fixes."),
		func(ctx context.Context, r paged) (string, error) { return blockers(ctx, false, r.Page) })
	addTool(server, tool("explain_finding", "Tell all about one finding of the last verdict: its code, who raised it, and what the rules did."),
		func(ctx context.Context, r findingRequest) (string, error) {
			report, err := j.report(serving, ctx, false)
			if err != nil {
				return "", err
			}
			finding, err := j.Find(report, r.ID)
			if err != nil {
				return "", err
			}
			var out strings.Builder
			if err := render.ExplainToAgent(&out, finding); err != nil {
				return "", err
			}
			return page(out.String(), r.Page)
		})
}

// report judges if it is asked to or has no report. A failure leaves none, so an earlier pass cannot stand in.
func (j *judging) report(serving, call context.Context, fresh bool) (_ *schemas.Report, err error) {
	ctx, cancel := context.WithCancel(call)
	defer cancel()
	defer context.AfterFunc(serving, cancel)()
	j.mu.Lock()
	defer j.mu.Unlock()
	if fresh || j.last == nil {
		if j.last, err = j.Review(ctx); err != nil {
			j.last = nil
		}
	}
	return j.last, err
}
