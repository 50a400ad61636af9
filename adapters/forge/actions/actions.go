// Package actions reads where a job is running from the environment of GitHub, Forgejo or Gitea Actions, or
// of GitLab CI.
package actions

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/text"
)

// maxEvent is the most that GitHub sends.
const maxEvent = 25 << 20

// Job is the running job. Its Kind is empty outside CI.
type Job struct {
	Kind, URL, Repo string
	eventPath       string
	event           Event
}

// Event is what started a job. Its Number is 0 if that was no pull request.
type Event struct {
	Number int
	// Head is the pull request's head at the time, if the event has it. It is never the trial merge that is checked out.
	Head string
	// Queued is set in a merge queue. Head is then the queue's own commit, on top of Base.
	Queued bool
	Base   string
	// InFork is set if the job runs in the fork, so that the branches on origin are the fork's.
	InFork bool
}

// Detect reads the environment. The other two runners also set GitHub's variables, so they are tried first.
func Detect(getenv func(string) string) Job {
	get := func(name string) string { return cmp.Or(getenv("FORGEJO_"+name), getenv("GITHUB_"+name)) }
	job := Job{URL: cmp.Or(get("API_URL"), get("SERVER_URL")), Repo: get("REPOSITORY"), eventPath: get("EVENT_PATH")}
	switch {
	case getenv("FORGEJO_ACTIONS") == "true" || getenv("FORGEJO_SERVER_URL") != "" && getenv("FORGEJO_REPOSITORY") != "":
		job.Kind = "forgejo"
	case getenv("GITEA_ACTIONS") == "true":
		job.Kind = "gitea"
	case getenv("GITHUB_ACTIONS") != "true" && getenv("GITLAB_CI") == "true":
		return detectGitLab(getenv)
	case getenv("GITHUB_ACTIONS") != "true":
		return Job{}
	case strings.HasSuffix(strings.TrimRight(job.URL, "/"), "/api/v1"):
		job.Kind = "gitea"
	default:
		job.Kind = "github"
	}
	return job
}

// Event reads the job's event.
func (j Job) Event() (Event, error) {
	if j.eventPath == "" {
		return j.event, nil
	}
	data, err := text.ReadDocument(j.eventPath, maxEvent)
	var event Event
	if err == nil {
		event, err = parseEvent(data)
	}
	if err != nil {
		return Event{}, fmt.Errorf("reading the job's event from %s: %w", j.eventPath, err)
	}
	return event, nil
}

func parseEvent(data []byte) (Event, error) {
	var payload struct {
		Pull *struct {
			Number int
			Head   struct{ SHA string }
		} `json:"pull_request"`
		Issue struct {
			Number int
			Pull   *struct{} `json:"pull_request"`
		}
		Group *struct {
			Head string `json:"head_sha"`
			Base string `json:"base_sha"`
			Ref  string `json:"head_ref"`
		} `json:"merge_group"`
	}
	switch err := json.Unmarshal(data, &payload); {
	case err != nil:
		return Event{}, err
	case payload.Pull != nil:
		return Event{Number: payload.Pull.Number, Head: payload.Pull.Head.SHA}, nil
	case payload.Issue.Pull != nil:
		return Event{Number: payload.Issue.Number}, nil
	case payload.Group == nil:
		return Event{}, nil
	}
	// The number is only in the branch's name: gh-readonly-queue/BASE/pr-NUMBER-COMMIT.
	group := payload.Group
	name, _ := strings.CutPrefix(group.Ref[strings.LastIndex(group.Ref, "/")+1:], "pr-")
	digits, _, _ := strings.Cut(name, "-")
	number, err := strconv.Atoi(digits)
	if err != nil || group.Head == "" || group.Base == "" {
		return Event{}, fmt.Errorf("the merge group %q names no pull request or no commits", group.Ref)
	}
	return Event{Number: number, Head: group.Head, Base: group.Base, Queued: true}, nil
}
