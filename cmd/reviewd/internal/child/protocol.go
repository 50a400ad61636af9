// Package child runs the panel and the policy in a process of their own, and is both ends of that conversation:
// one request on standard input, and a stream of messages on standard output.
package child

import (
	"time"

	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/config"
	"github.com/reviewctl/reviewctl/schemas"
)

// Verb is the hidden verb of reviewd that calls Serve.
const Verb = "child"

// Task is a change in a local repository, and what is known of its pull request.
type Task struct {
	// Dir is a folder for the child's own files.
	Dir              string
	Repo, Base, Head string
	Now              string
	Pull             *schemas.Pull
	Ledger           *schemas.Ledger
	// Fresh reuses no review from the ledger.
	Fresh bool
}

// Refusal is the child's word that the task cannot be done, as with a policy that does not load.
type Refusal string

func (r Refusal) Error() string { return string(r) }

type step string

const (
	verifyStep step = "verify"
	reviewStep step = "review"
	judgeStep  step = "judge"
)

type request struct {
	Step step
	Task
	Operator operator

	// Variables hold the reviewers' keys. A judge gets none.
	Variables map[string]string
	// Private are the paths that verify must not find in the sandbox.
	Private []string
	// Kept and Deadline are a review's.
	Kept     map[string]schemas.Review
	Deadline time.Time
	// Reviews are a judge's.
	Reviews []schemas.Review
}

// operator is the part of the operator's config that a child needs. It leaves out the database's address.
type operator struct {
	Reviewers    []schemas.ReviewerConfig
	Default      []string
	CrossExamine bool
	OrgPolicy    string
	Timeout      time.Duration
	Memory, Disk int64
	Processes    int
	Hosts        []string
	Mounts       []string
}

func operatorOf(c config.Config) operator {
	return operator{
		Reviewers: c.Reviewers, Default: c.DefaultReviewers, CrossExamine: c.CrossExamine, OrgPolicy: c.OrgPolicy,
		Timeout: c.Timeouts.Reviewer.Duration, Memory: int64(c.Sandbox.Memory), Disk: int64(c.Sandbox.Disk),
		Processes: c.Sandbox.Processes, Hosts: c.Sandbox.Hosts, Mounts: c.Sandbox.Mounts,
	}
}

// message is one review that has ended, or else the last message.
type message struct {
	Ended *schemas.Review `json:",omitempty"`
	// Key is set if that review may be reused.
	Key string `json:",omitempty"`

	Refusal Refusal          `json:",omitempty"`
	Reviews []schemas.Review `json:",omitempty"`
	Report  *schemas.Report  `json:",omitempty"`
	Ledger  *schemas.Ledger  `json:",omitempty"`
}
