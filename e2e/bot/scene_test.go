//go:build e2e && linux

package bot

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/e2e/internal/giteatest"
)

// site is a Gitea with its people. The bot's account has write access and no more.
type site struct {
	*giteatest.Server
	owner, writer, stranger, bot *giteatest.User
	repos                        atomic.Int32
}

func startSite(t testing.TB) *site {
	s := &site{Server: giteatest.Start(t)}
	s.owner, s.writer, s.stranger, s.bot = s.User(t, "owner"), s.User(t, "writer"), s.User(t, "stranger"), s.User(t, "bot")
	return s
}

func (s *site) repo(t testing.TB, files map[string]string) *giteatest.Repo {
	base := map[string]string{"app.txt": "start\n"}
	maps.Copy(base, files)
	repo := s.owner.Repo(t, fmt.Sprint("app", s.repos.Add(1)), base)
	repo.Grant(t, s.writer, "write")
	repo.Grant(t, s.bot, "write")
	return repo
}

// scene is one scenario's pull request. Its change has one bug.
type scene struct {
	*testing.T
	*site
	*cluster
	pull       *giteatest.Pull
	code, head string
}

func (s *scene) open(base map[string]string) {
	repo := s.repo(s, base)
	s.code = "start\ntotal = BUG in " + repo.Name + "\n"
	s.pull = repo.Pull(s, s.writer, "topic", map[string]string{"app.txt": s.code})
	s.head = s.pull.Head(s)
	repo.Hook(s, s.url+"/webhook", webhookSecret)
}

func (s *scene) await(what, want string, got func() string) {
	s.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !strings.HasPrefix(got(), want); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("%s: %q, want %q", what, got(), want)
		}
	}
}

func (s *scene) status(head string) giteatest.Status { return s.pull.Repo.Status(s, head, "reviewctl") }

func (s *scene) awaitStatus(head, want string) {
	s.Helper()
	s.await("the status", want, func() string {
		status := s.status(head)
		return status.State + " " + status.Description
	})
}

// awaitJobs waits until the jobs, oldest first, are exactly these.
func (s *scene) awaitJobs(want string) {
	s.Helper()
	// Listing them starts a process, so it waits for the record that follows every change to a job.
	logged, jobs := -1, ""
	s.await("the jobs", want+".", func() string {
		if now := s.logged(); now != logged {
			var words []string
			for _, job := range slices.Backward(s.jobs(s, s.pull.Repo.Name)) {
				words = append(words, job.Kind+" "+job.State)
			}
			logged, jobs = now, strings.Join(words, ", ")+"."
		}
		return jobs
	})
}

func (s *scene) awaitCalls(reviewer, head string, want int) {
	s.Helper()
	s.await("the calls of "+reviewer, fmt.Sprint(want, "."), func() string { return fmt.Sprint(len(s.model.callsOf(reviewer, head)), ".") })
}

// awaitLog waits for a record about this pull request that has a field with this value.
func (s *scene) awaitLog(message, field, value string) {
	s.Helper()
	s.await("a record of "+message+" with "+value, "true", func() string {
		return fmt.Sprint(slices.ContainsFunc(s.records(message), func(r object) bool {
			return r["pull"] == s.pull.Repo.Name+"#1" && strings.HasPrefix(fmt.Sprint(r[field]), value)
		}))
	})
}

func (s *scene) named(name string) *instance {
	return s.instances[slices.IndexFunc(s.instances, func(in *instance) bool { return in.name == name })]
}

// published checks that the bot shows one summary and one submitted review with one comment, and returns that.
func (s *scene) published() giteatest.Comment {
	s.Helper()
	summaries := slices.DeleteFunc(s.pull.Comments(s), func(c giteatest.Comment) bool { return c.User.Login != "bot" })
	reviews := s.pull.Reviews(s, s.bot)
	if len(summaries) != 1 || len(reviews) != 1 || reviews[0].State != "COMMENT" || len(reviews[0].Comments) != 1 {
		s.Fatalf("want one summary and one review with one comment:\n%+v\n%+v", summaries, reviews)
	}
	comment := reviews[0].Comments[0]
	s.holdsNoSecret("what is published", summaries[0].Body+comment.Body)
	return comment
}

func (s *scene) page(address string) string {
	s.Helper()
	status, page := send(s.Context(), http.MethodGet, address, nil, nil)
	if status != http.StatusOK {
		s.Fatalf("GET %s: %d %s", address, status, page)
	}
	s.holdsNoSecret(address, page)
	return page
}

func (s *scene) holdsNoSecret(what, text string) {
	s.Helper()
	for _, secret := range []string{s.bot.Token, webhookSecret, modelKey, databasePassword} {
		if strings.Contains(text, secret) {
			s.Errorf("%s holds the secret %s", what, secret)
		}
	}
}
