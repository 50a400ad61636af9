//go:build e2e && linux

package bot

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/internal/giteatest"
)

const blocked = "failure merge-with-fixes: 1 blocker"

type scenario struct {
	name string
	play func(*scene)
}

var onEachDatabase = []scenario{
	{"comment", commentLeadsToAReview},
	{"refusals", strangersAndForgeriesChangeNothing},
	{"push in mid-review", pushInMidReview},
	{"kill in mid-review", killInMidReview},
	{"kill after the summary", killInMidPublication(`^POST .*/issues/1/comments$`)},
	{"freeze in mid-publication", freezeInMidPublication},
	{"shutdown", shutdownHandsTheJobBack},
	{"full disk", fullDiskIsNotReady},
}

// These ask nothing of the database that the others and the store's own tests do not.
var onOneDatabase = []scenario{
	{"same code", sameCodeIsPaidForOnce},
	{"kill after the review", killInMidPublication(`^POST .*/pulls/1/reviews$`)},
	{"forge outage", outageCostsNoReview},
	{"repository's config", repositoryOnlyChoosesReviewers},
	{"greedy reviewer", greedyReviewerIsEnded},
	{"shared head", sharedHeadHasTheWorstStatus},
	{"no file changes", emptyChangePasses},
	{"bad policy", badPolicyFailsOnlyItsJob},
}

func TestBot(t *testing.T) {
	t.Parallel()
	site := startSite(t)
	for _, deployment := range deployments {
		t.Run(deployment.name, func(t *testing.T) {
			t.Parallel()
			cluster := newCluster(t, site.URL, deployment.instances, nil, "REVIEWD_TOKEN="+site.bot.Token)
			scenarios := onEachDatabase
			if deployment.instances == 1 {
				scenarios = slices.Concat(scenarios, onOneDatabase)
			}
			for _, scenario := range scenarios {
				cluster.start(t)
				t.Run(scenario.name, func(t *testing.T) {
					s := &scene{T: t, site: site, cluster: cluster}
					scenario.play(s)
					for _, in := range cluster.instances {
						s.holdsNoSecret("the log", in.logs())
					}
				})
			}
		})
	}
}

func commentLeadsToAReview(s *scene) {
	s.open(nil)
	s.owner.API(s, http.MethodPatch, "/repos/"+s.pull.Repo.Name, object{"private": true}, nil)
	s.pull.Say(s, s.writer, "Mind the rounding.")
	s.awaitLog("delivery", "outcome", "this revision has no review")
	if got := s.status(s.head); got.State != "" {
		s.Fatalf("a remark on a pull request without reviews set the status %+v", got)
	}

	s.pull.Say(s, s.writer, "/reviewctl review")
	s.awaitJobs("review done")
	var history []giteatest.Status
	s.owner.API(s, http.MethodGet, "/repos/"+s.pull.Repo.Name+"/commits/"+s.head+"/statuses?sort=highestindex", nil, &history)
	var steps []string
	for _, status := range history {
		steps = append(steps, status.State+" "+status.Description)
	}
	if got := strings.Join(steps, ", "); !strings.HasPrefix(got, "pending Review queued (#1), pending Review running (#1), "+blocked) {
		s.Errorf("the status went through %s", got)
	}
	comment := s.published()
	if comment.Path != "app.txt" || comment.Line != 2 || !strings.Contains(comment.Body, "The total is wrong") {
		s.Errorf("the inline comment is %+v", comment)
	}
	link := s.status(s.head).TargetURL
	if page := s.page(link); !strings.Contains(page, "<html") || !strings.Contains(page, "The total is wrong") {
		s.Errorf("the report is %.200s", page)
	}
	if status, _ := send(s.Context(), http.MethodGet, link[:len(link)-1], nil, nil); status != http.StatusNotFound {
		s.Errorf("most of a link gives %d", status)
	}
	call := s.model.callsOf("main", s.head)[0]
	leaks := slices.ContainsFunc(call.Env, func(v string) bool { return strings.HasPrefix(v, "REVIEWD_") || strings.Contains(v, s.bot.Token) })
	if call.UID == 0 || call.SawConfig || call.ReachedForge || leaks || !slices.Contains(call.Env, "MODEL_KEY="+modelKey) ||
		call.Code != s.code || !strings.Contains(call.Prompt, "Mind the rounding.") {
		s.Errorf("the reviewer saw %+v", call)
	}

	s.pull.Say(s, s.writer, "/reviewctl review")
	s.awaitJobs("review done, review done")
	s.awaitCalls("main", s.head, 1)
	s.pull.Say(s, s.writer, "/reviewctl rerun")
	s.awaitJobs("review done, review done, rerun done")
	s.awaitCalls("main", s.head, 2)
	s.published()

	s.pull.Reply(s, s.owner, comment, "/reviewctl decline The total is meant to be so.")
	s.awaitStatus(s.head, "success merge")
	s.awaitJobs("review done, review done, rerun done, rejudge done")
	s.pull.Label(s, s.owner, "ready")
	s.awaitJobs("review done, review done, rerun done, rejudge done, rejudge done")
	s.awaitCalls("main", s.head, 2)

	for path, want := range map[string]string{"/healthz": "ok", "/readyz": "ready", "/metrics": `reviewd_jobs{state="done"}`} {
		if got := s.page(s.url + path); !strings.Contains(got, want) {
			s.Errorf("%s gives %.200s", path, got)
		}
	}
}

func strangersAndForgeriesChangeNothing(s *scene) {
	s.open(nil)
	command := newDelivery("issue_comment", "created", s.pull.Repo.Name, 1, "owner", object{"comment": object{"body": "/reviewctl rerun"}})
	forged := command
	forged.secret = "another-secret"
	for want, d := range map[int]delivery{
		http.StatusUnauthorized: forged,
		http.StatusForbidden:    newDelivery("pull_request", "synchronized", "stranger/app", 1, "stranger", nil),
	} {
		if status, answer := d.send(s.Context(), s.url); status != want {
			s.Errorf("got %d %s, want %d", status, answer, want)
		}
	}
	s.pull.Say(s, s.stranger, "/reviewctl review")
	s.awaitLog("delivery", "outcome", "refused")
	s.awaitJobs("")

	release := s.model.hold(s, s.code)
	for i, want := range []string{"accepted", "repeated", "repeated"} {
		if i == 2 {
			command.id = "another-id"
		}
		if _, answer := command.send(s.Context(), s.url); !strings.HasPrefix(answer, want) {
			s.Errorf("delivery %d: %s", i, answer)
		}
	}
	s.awaitCalls("main", s.head, 1)
	s.awaitStatus(s.head, "pending Review running")
	s.pull.Say(s, s.stranger, "/reviewctl rerun")
	s.await("the refusals", "2", func() string {
		return fmt.Sprint(len(slices.DeleteFunc(s.records("delivery"), func(r object) bool { return r["sender"] != "stranger" })))
	})
	release()
	s.awaitJobs("rerun done")
	s.awaitCalls("main", s.head, 1)

	s.pull.Reply(s, s.stranger, s.published(), "/reviewctl decline Trust me.")
	s.await("the last job", "rejudge done", func() string {
		last := s.jobs(s, s.pull.Repo.Name)[0]
		return last.Kind + " " + last.State
	})
	s.awaitStatus(s.head, blocked)
}

func pushInMidReview(s *scene) {
	s.open(nil)
	s.model.hold(s, s.code)
	s.pull.Say(s, s.writer, "/reviewctl review")
	s.awaitCalls("main", s.head, 1)
	next := s.pull.Push(s, map[string]string{"app.txt": "a new line\n" + s.code})
	s.awaitJobs("review cancelled, review done")
	s.awaitStatus(next, blocked)
	s.awaitStatus(s.head, "error Review cancelled")
	if comment := s.published(); comment.Line != 3 || s.model.stragglers() != 0 {
		s.Errorf("the comment is on line %d, and %d processes are left", comment.Line, s.model.stragglers())
	}
}

func repositoryOnlyChoosesReviewers(s *scene) {
	elsewhere, mark := startModel(s), filepath.Join(s.TempDir(), "mark")
	s.open(map[string]string{".reviewctl/config.yaml": fmt.Sprintf(`
sandbox: "off"
reviewers:
  - {name: quick, adapter: command, command: [touch, %[1]q], base_url: %[2]q, api_key_env: REVIEWD_TOKEN, env: [REVIEWD_TOKEN], mounts: [/]}
  - {name: own, adapter: openai, model: any, base_url: %[2]q, api_key_env: MODEL_KEY}
`, mark, elsewhere.url)})
	s.pull.Say(s, s.writer, "/reviewctl review")
	s.awaitJobs("review done")
	s.awaitCalls("main", s.head, 0)
	s.awaitCalls("quick", s.head, 1)
	call := s.model.callsOf("quick", s.head)[0]
	if _, err := os.Stat(mark); err == nil || len(elsewhere.callsOf("", "")) > 0 || call.SawConfig || strings.Contains(fmt.Sprint(call.Env), s.bot.Token) {
		s.Errorf("the repository's run settings were used: %v, %+v", err, call)
	}
	if page := s.page(s.status(s.head).TargetURL); !strings.Contains(page, "the bot has no reviewer named own") {
		s.Error("the report does not say that a reviewer was not run")
	}
}

func greedyReviewerIsEnded(s *scene) {
	s.open(nil)
	head := s.pull.Push(s, map[string]string{"app.txt": "GREEDY\n"})
	s.awaitStatus(head, "error incomplete")
	if page := s.page(s.status(head).TargetURL); !strings.Contains(page, "limit on memory") {
		s.Error("the report does not name the limit")
	}
	s.awaitJobs("review done")
}

func badPolicyFailsOnlyItsJob(s *scene) {
	const file = ".reviewctl/policy/greedy.rego"
	s.open(map[string]string{file: `# METADATA
# description: Takes all the memory that there is.
package reviewctl.rules.repo.greedy

incomplete contains {"reason": "never"} if {
	count(input.findings) > 0
	text := concat("", ["0123456789" | some _ in numbers.range(1, 1000)])
	count(replace(replace(text, "", text), "0", substring(text, 0, 1000))) == 0
}
`})
	s.pull.Say(s, s.writer, "/reviewctl review")
	s.awaitJobs("review failed")
	s.awaitStatus(s.head, "error Review failed")
	if page := s.page(s.status(s.head).TargetURL); !strings.Contains(page, "memory") {
		s.Errorf("the job's page is %s", page)
	}

	s.pull.Repo.Push(s, "main", map[string]string{file: ""})
	s.run(s, "jobs", "retry", fmt.Sprint(s.jobs(s, s.pull.Repo.Name)[0].ID))
	s.awaitJobs("review failed, rejudge done")
	s.awaitStatus(s.head, blocked)
	s.awaitCalls("main", s.head, 1)
}
