//go:build e2e && linux

package bot

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/internal/giteatest"
	"github.com/reviewctl/reviewctl/e2e/internal/gitlabtest"
)

const botsToken = "token-of-" + gitlabtest.Bot

// mergeRequest is a bot that serves GitLab's double. The test sends the webhooks.
type mergeRequest struct {
	*scene
	double *gitlabtest.Server
	git    *giteatest.Repo
}

func onGitLab(t *testing.T, instances int) *mergeRequest {
	root := t.TempDir()
	m := &mergeRequest{scene: &scene{T: t}, double: gitlabtest.Start(t)}
	m.git = &giteatest.Repo{Owner: &giteatest.User{Name: "owner"}, Dir: filepath.Join(root, gitlabtest.Repo+".git")}
	base, head := commitPull(t, m.git.Dir)
	m.git.Git(t, "update-ref", "-d", "refs/pull/1/head")
	m.double.Do(func(s *gitlabtest.State) {
		s.Base, s.Files = base, []gitlabtest.File{{OldPath: "app.txt", NewPath: "app.txt", Hunks: "@@ -1 +1,2 @@\n start\n+total = BUG\n"}}
	})
	m.push(head)
	server := httptest.NewServer(withGit(t, m.double.URL, root, gitlabtest.Repo, botsToken))
	t.Cleanup(server.Close)
	m.cluster = newCluster(t, server.URL, instances, object{"forge": object{"kind": "gitlab"}}, "REVIEWD_TOKEN="+botsToken)
	m.start(t)
	return m
}

func (m *mergeRequest) push(head string) {
	m.head = head
	m.git.Git(m, "update-ref", gitlabtest.Detached, head)
	m.double.Do(func(s *gitlabtest.State) { s.Push(head) })
}

func (m *mergeRequest) hook(event, user string, attributes, more object) {
	m.Helper()
	payload := object{"user": object{"username": user}, "project": object{"path_with_namespace": gitlabtest.Repo}, "object_attributes": attributes}
	maps.Copy(payload, more)
	body, _ := json.Marshal(payload)
	header := http.Header{"X-Gitlab-Event": {event + " Hook"}, "X-Gitlab-Token": {webhookSecret}, "Idempotency-Key": {rand.Text()}}
	if status, answer := send(m.Context(), http.MethodPost, m.url+"/webhook", header, body); status >= http.StatusMultipleChoices || strings.HasPrefix(answer, "ignored") {
		m.Fatalf("the %s Hook got %d %s", event, status, answer)
	}
}

func (m *mergeRequest) say(user, body string, discussion int64) {
	m.Helper()
	var id int64
	m.double.Do(func(s *gitlabtest.State) {
		id = s.Add(gitlabtest.Note{Author: user, Body: body, Discussion: discussion}).ID
	})
	m.hook("Note", user, object{"id": id, "note": body, "action": "create"}, object{"merge_request": object{"iid": 1}})
}

func (m *mergeRequest) runPipeline(ref string) {
	m.Helper()
	var p gitlabtest.Pipeline
	m.double.Do(func(s *gitlabtest.State) { p = *s.Run(ref) })
	var request object
	if ref != gitlabtest.Branch {
		request = object{"iid": 1}
	}
	m.hook("Pipeline", "author", object{"id": p.ID, "sha": p.SHA, "status": "pending"}, object{"merge_request": request})
}

// awaitGate waits for the status in the pipeline that decides the merge.
func (m *mergeRequest) awaitGate(want string) {
	m.Helper()
	m.await("the status", want, func() (got string) {
		m.double.Do(func(s *gitlabtest.State) {
			job := s.Status(s.Head(), "reviewctl")
			got = job.State + " " + job.Description
		})
		return got
	})
}

// published demands one summary and one thread, and returns the thread's first note.
func (m *mergeRequest) published() (thread gitlabtest.Note) {
	m.Helper()
	var kinds []bool
	m.double.Do(func(s *gitlabtest.State) {
		for _, n := range s.Notes {
			if n.Author == gitlabtest.Bot {
				kinds, thread = append(kinds, n.Position != nil), *n
			}
		}
	})
	if fmt.Sprint(kinds) != "[false true]" || thread.Position.NewLine != 2 || strings.Contains(thread.Body, modelKey) {
		m.Fatalf("want a summary and a thread on line 2, got %v and %+v", kinds, thread)
	}
	return thread
}

func TestGitLab(t *testing.T) {
	t.Parallel()
	const failed = "failed merge-with-fixes: 1 blocker"
	for _, deployment := range deployments {
		t.Run(deployment.name, func(t *testing.T) {
			m := onGitLab(t, deployment.instances)

			t.Log("a pipeline without a review cannot pass")
			m.runPipeline(gitlabtest.Detached)
			m.say("stranger", "/reviewctl review", 0)
			m.awaitGate("pending No verdict yet")

			t.Log("a command leads to one review, although its instance is killed as it publishes")
			caught, release := m.holdAnswer(t, `^POST .*/merge_requests/1/discussions$`)
			m.say("owner", "/reviewctl review", 0)
			victim := caught()
			victim.stop(syscall.SIGKILL)
			release()
			victim.start(t)
			m.awaitGate(failed)
			thread := m.published()

			t.Log("each later pipeline gets the verdict")
			for _, ref := range []string{gitlabtest.Branch, gitlabtest.MergedResults} {
				m.runPipeline(ref)
				m.awaitGate(failed)
			}

			t.Log("a decline passes it, in a train too")
			m.say("owner", "/reviewctl decline the total is right", thread.Discussion)
			m.awaitGate("success")
			m.runPipeline(gitlabtest.Train)
			m.awaitGate("success")
			m.await("who resolved the thread", gitlabtest.Bot, func() string { return m.published().ResolvedBy })
			m.awaitCalls("main", m.head, 1)

			t.Log("a pipeline that starts during a review waits for it")
			m.double.Do(func(s *gitlabtest.State) { s.Pipelines[len(s.Pipelines)-1].Status = "success" })
			const code = "start\ntotal = sum\n"
			release = m.model.hold(t, code)
			check(t, os.WriteFile(filepath.Join(m.git.Dir, "app.txt"), []byte(code), 0o600))
			m.git.Git(t, "commit", "-am", "Fix")
			m.push(m.git.Git(t, "rev-parse", "HEAD"))
			m.hook("Merge Request", "author", object{"iid": 1, "action": "update", "oldrev": "1", "last_commit": object{"id": m.head}}, nil)
			m.awaitCalls("main", m.head, 1)
			m.runPipeline(gitlabtest.MergedResults)
			m.awaitGate("pending")
			release()
			m.awaitGate("success")

			m.double.Do(func(s *gitlabtest.State) {
				if len(s.Pipelines) != 5 {
					t.Errorf("there are %d pipelines, want only the five that the test started", len(s.Pipelines))
				}
			})
			var outcomes []any
			for _, record := range m.records("delivery") {
				if record["sender"] == "stranger" {
					outcomes = append(outcomes, record["outcome"])
				}
			}
			if fmt.Sprint(outcomes) != "[refused: the sender has no write access]" {
				t.Errorf("the stranger's command led to %v", outcomes)
			}
			for _, in := range m.instances {
				if strings.Contains(in.logs(), botsToken) {
					t.Error("the log holds the token")
				}
			}
		})
	}
}
