package child

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/reviewctl/reviewctl/adapters/checkout"
	"github.com/reviewctl/reviewctl/adapters/model"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/config"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/process"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/secret"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	// maxOutput bounds what the bot holds of one child's messages.
	maxOutput = 128 << 20
	// judgeTimeout is far above a judgement, and keeps one that hangs from holding a worker for the job's hour.
	judgeTimeout = 2 * time.Minute
)

// Runner starts children. It is safe for concurrent use.
type Runner struct {
	config    config.Config
	self      string
	variables map[string]string
	private   []string
}

// NewRunner checks the reviewers' settings, reads the variables that they need, and adds their keys to secrets.
func NewRunner(c config.Config, secrets *secret.Set) (*Runner, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	r := &Runner{config: c, self: self, variables: map[string]string{}, private: c.PrivatePaths()}
	var faults []error
	lookUp := func(name string) string {
		if _, known := r.variables[name]; !known {
			value, err := config.Secret(name)
			r.variables[name], faults = value, append(faults, err)
			r.private = append(r.private, config.SecretFiles(name)...)
		}
		return r.variables[name]
	}
	for _, settings := range c.Reviewers {
		for _, name := range settings.Env {
			lookUp(name)
		}
		if reviewer, err := model.New(settings, lookUp, c.Timeouts.Reviewer.Duration); err != nil {
			faults = append(faults, err)
		} else {
			secrets.Add(reviewer.Secrets()...)
		}
	}
	return r, errors.Join(faults...)
}

// Verify tries the sandbox from the inside, and checks that every reviewer could run in it. It works in parent as a
// job would.
func (r *Runner) Verify(ctx context.Context, parent string) error {
	dir, err := os.MkdirTemp(parent, "")
	if err != nil {
		return err
	}
	// This stands for the other jobs' folders. Their parent does show, as part of the path of a reviewer's own.
	neighbour, err := os.MkdirTemp(parent, "")
	if err == nil {
		private := append([]string{neighbour}, r.private...)
		_, err = r.run(ctx, request{Step: verifyStep, Task: Task{Dir: dir}, Variables: r.variables, Private: private}, nil)
	}
	return errors.Join(err, checkout.Remove(dir), os.RemoveAll(neighbour))
}

// Review runs the panel, reusing the kept reviews, and calls ended for each that it ran. The key is "" for one
// that must not be reused. Reviewers that are still at work shortly before ctx's deadline fail.
func (r *Runner) Review(ctx context.Context, task Task, kept map[string][]byte, ended func(key string, r schemas.Review) error) ([]schemas.Review, error) {
	req := request{Step: reviewStep, Task: task, Variables: r.variables, Kept: map[string]schemas.Review{}}
	for key, body := range kept {
		var review schemas.Review
		if json.Unmarshal(body, &review) == nil {
			req.Kept[key] = review
		}
	}
	if deadline, ok := ctx.Deadline(); ok {
		// Half of the job's lead is for fetching and cross-examining, and the other half is kept for publishing.
		req.Deadline = deadline.Add(-(r.config.Timeouts.Job.Duration - r.config.Timeouts.Reviewer.Duration) / 2)
	}
	last, err := r.run(ctx, req, ended)
	return last.Reviews, err
}

// Judge returns the report on the reviews, and the next ledger.
func (r *Runner) Judge(ctx context.Context, task Task, reviews []schemas.Review) (*schemas.Report, *schemas.Ledger, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, judgeTimeout, Refusal(fmt.Sprintf("judging took longer than %s", judgeTimeout)))
	defer cancel()
	last, err := r.run(ctx, request{Step: judgeStep, Task: task, Reviews: reviews}, nil)
	return last.Report, last.Ledger, err
}

func (r *Runner) run(ctx context.Context, req request, ended func(string, schemas.Review) error) (message, error) {
	req.Operator = operatorOf(r.config)
	input, err := json.Marshal(req)
	if err != nil {
		return message{}, err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	memory := int64(r.config.PolicyMemory)
	output, sink := io.Pipe()
	var stderr process.Head
	cmd := process.Command(ctx, r.self, Verb)
	cmd.Env = append(cmd.Env, "TMPDIR="+req.Dir, fmt.Sprint("GOMEMLIMIT=", memory*3/4))
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = req.Dir, bytes.NewReader(input), sink, &stderr

	exited := make(chan error, 1)
	go func() {
		exited <- process.Run(cmd, memory)
		sink.Close()
	}()
	last, err := listen(output, ended)
	cut := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	if err != nil && !cut {
		stop(err)
	}
	_, _ = io.Copy(io.Discard, output)
	switch exit := <-exited; {
	case ctx.Err() != nil:
		return message{}, context.Cause(ctx)
	case errors.Is(exit, process.ErrMemory):
		return message{}, Refusal(fmt.Sprintf("the policy and the change need more than %d MiB of memory (policy_memory)", memory>>20))
	case cut:
		cause, _, _ := strings.Cut(stderr.String(), "\n")
		return message{}, errors.Join(fmt.Errorf("the %s process broke off: %s", req.Step, cause), exit)
	case last.Refusal != "":
		return message{}, last.Refusal
	}
	return last, nil
}

func listen(output io.Reader, ended func(string, schemas.Review) error) (message, error) {
	limited := &io.LimitedReader{R: output, N: maxOutput}
	for decoder := json.NewDecoder(limited); ; {
		var m message
		err := decoder.Decode(&m)
		if limited.N == 0 {
			err = Refusal(fmt.Sprintf("the reviews or the report are larger than %d MiB", maxOutput>>20))
		}
		if err != nil || m.Ended == nil {
			return m, err
		}
		if err := ended(m.Key, *m.Ended); err != nil {
			return m, err
		}
	}
}
