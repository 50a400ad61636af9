package child

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"

	"github.com/reviewctl/reviewctl/adapters/sandbox"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/cmd/internal/panel"
	"github.com/reviewctl/reviewctl/schemas"
)

// Serve is the child: it answers one request.
func Serve(ctx context.Context, stdin io.Reader, stdout io.Writer) error {
	var req request
	if err := json.NewDecoder(stdin).Decode(&req); err != nil {
		return err
	}
	out := json.NewEncoder(stdout)
	last, err := req.answer(ctx, out)
	// Being stopped is no fault of the task's.
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err != nil {
		last = message{Refusal: Refusal(err.Error())}
	}
	return out.Encode(last)
}

func (req request) answer(ctx context.Context, out *json.Encoder) (last message, err error) {
	if req.Step == verifyStep {
		return last, req.verify(ctx)
	}
	session, err := judge.Open(ctx, judge.Options{
		Dir: req.Repo, Base: req.Base, Head: req.Head, OrgPolicy: req.Operator.OrgPolicy, Now: req.Now, NoFlags: true, AllowEmpty: true,
	})
	if err != nil {
		return last, err
	}
	defer session.Close()
	evidence := judge.Evidence{Reviews: req.Reviews, Pull: req.Pull, Ledger: req.Ledger}
	chosen, notices := req.Operator.choose(session.Config)

	if req.Step == judgeStep {
		result, err := session.Evaluate(ctx, evidence)
		if err != nil {
			return last, err
		}
		result.Report.Notices = append(result.Report.Notices, notices...)
		return message{Report: result.Report, Ledger: result.Ledger}, nil
	}
	if len(chosen) == 0 {
		return last, nil // only hosted bots review, and judging reads them
	}
	if !req.Operator.CrossExamine {
		session.Config.CrossExamine = new(false)
	}
	options := req.panel(chosen)
	options.Ended = func(key string, review schemas.Review) error { return out.Encode(message{Ended: &review, Key: key}) }
	last.Reviews, err = panel.Run(ctx, session, evidence, options)
	return last, err
}

// panel takes nothing from the repository but the choice of reviewers.
func (req request) panel(reviewers []schemas.ReviewerConfig) panel.Options {
	o := req.Operator
	self, _ := os.Executable() // without it, agents get the change only as files
	return panel.Options{
		Reviewers: reviewers, Out: filepath.Join(req.Dir, "out"), Kept: req.Kept, Fresh: req.Fresh,
		Reviewctl: self, Timeout: o.Timeout, Deadline: req.Deadline,
		Getenv: func(name string) string { return req.Variables[name] },
		Sandbox: sandbox.Options{
			Mode: sandbox.Required, Proxy: true, Hosts: o.Hosts, Mounts: o.Mounts,
			Limits: sandbox.Limits{Memory: o.Memory, Disk: o.Disk, Processes: o.Processes},
		},
	}
}
