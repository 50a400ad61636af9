package bots

import (
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

const head, older = "aaaaaaaaaa", "bbbbbbbbbb"

// pullOf decodes a pull document, in which BOT is a login, and HEAD and OLDER are commits.
func pullOf(t *testing.T, login, document string) *schemas.Pull {
	t.Helper()
	pull := &schemas.Pull{}
	document = strings.NewReplacer("BOT", `"`+login+`"`, "HEAD", head, "OLDER", older).Replace(document)
	if err := schemas.Decode("pull", "pull.yaml", []byte(document), pull); err != nil {
		t.Fatal(err)
	}
	return pull
}

func TestFinishedMeansFinishedOnThisHead(t *testing.T) {
	const (
		done    = `author: BOT, body: "### 💡 Codex Review"`
		limit   = `author: BOT, body: "Codex usage limits reached"`
		working = "author: BOT, body: '| Code Review | Running | `HEAD` |'"
		early   = `time: "2026-01-01T10:00:00Z"`
		late    = `time: "2026-01-01T11:00:00Z"`
	)
	set := builtIn(t, "codex")
	for _, c := range []struct {
		name, pull, problem string
		awaited             bool
	}{
		{"on the head", "reviews: [{head: HEAD, " + done + "}]", "", false},
		{"missing", "number: 1", "has not reviewed", true},
		{"older", "reviews: [{head: OLDER, " + done + "}]", "last review is of " + older, true},
		{"the text names an older commit", "reviews: [{head: HEAD, author: BOT, body: \"### 💡 Codex Review\\n**Reviewed commit:** `OLDER`\"}]", "last review is of", true},
		{"no commit", "comments: [{" + done + "}]", "names no commit", true},
		{"an empty review, as of a reply", "reviews: [{head: HEAD, author: BOT}]", "has not reviewed", true},
		{"a refusal filed under the head", "reviews: [{head: HEAD, " + limit + "}]", "usage limits", false},
		{"a refusal that may be old", "reviews: [{head: OLDER, " + done + "}]\ncomments: [{" + limit + "}]", "usage limits", true},
		{"a review after a refusal", "reviews: [{head: HEAD, " + done + "}]\ncomments: [{" + limit + "}]", "", false},
		{"running, then done", "reviews: [{head: HEAD, " + late + ", " + done + "}]\ncomments: [{" + early + ", " + working + "}]", "", false},
		{"done, then running again", "reviews: [{head: HEAD, " + early + ", " + done + "}]\ncomments: [{" + late + ", " + working + "}]", "still running", true},
		{"done and running, with no times", "reviews: [{head: HEAD, " + done + "}]\ncomments: [{" + working + "}]", "still running", true},
		{"done, then unknown markup", "reviews: [{head: HEAD, " + done + "}, {head: HEAD, author: BOT, body: More bugs}]", "does not know the markup", false},
		{"a person of that name", "reviews: [{head: HEAD, account: person, " + done + "}]", "has not reviewed", true},
		{"the bare name", "reviews: [{head: HEAD, " + strings.Replace(done, "BOT", "chatgpt-codex-connector", 1) + "}]", "has not reviewed", true},
		{"the bare name of a bot", "reviews: [{head: HEAD, account: bot, " + strings.Replace(done, "BOT", "chatgpt-codex-connector", 1) + "}]", "", false},
		{"edited by another", "comments: [{head: HEAD, edited_by: dev, " + done + "}]", "dev edited", true},
		{"edited by nobody knows whom", "comments: [{head: HEAD, edited: true, " + done + "}]", "does not say who edited", true},
		{"edited by itself", "comments: [{head: HEAD, edited_by: BOT, " + done + "}]", "", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			pull := pullOf(t, set[0].logins[0], c.pull)
			review := set.Reviews(pull, head)[0]
			if (review.Status == schemas.Complete) != (c.problem == "") || !strings.Contains(review.Problems.Error(), c.problem) {
				t.Errorf("%s: %v, want %q", review.Status, review.Problems, c.problem)
			}
			if awaited := set.Awaited(pull, head) != nil; awaited != c.awaited {
				t.Errorf("awaited is %t", awaited)
			}
		})
	}
}

func TestThreads(t *testing.T) {
	const fixed = `body: "_🟠 Major_\n\n**Leak.**\n\n✅ Addressed in commit OLDER"`
	const minor = `threads: [{id: t, path: a.go, line: 5, head: HEAD, comments: [{author: BOT, body: "_🟡 Minor_\n\n**Leak.**"}]}]` + "\n"
	listed := func(lines, level string) string {
		return `reviews: [{author: BOT, head: HEAD, body: "<summary>Outside diff range comments (1)</summary>\n<summary>a.go (1)</summary><blockquote>\n` +
			"`" + lines + "`: _" + level + `_\n\n**Leak.**"}]`
	}
	for _, c := range []struct{ name, profile, pull, want string }{
		{"a reply is no finding", "copilot", "threads: [{id: t, comments: [{author: dev}, {author: BOT, body: Yes.}]}]", ""},
		{"two open one thread", "copilot", "threads: [{id: t, comments: [{author: dev}, {author: BOT, body: Leak., reply: false}]}]", "unrated Leak."},
		{"an edit by another", "coderabbit", "threads: [{id: t, comments: [{author: BOT, edited_by: dev, " + fixed + "}]}]", "edited dev edited what coderabbit wrote"},
		{"a mark by nobody knows whom", "coderabbit", "threads: [{id: t, comments: [{author: BOT, edited: true, " + fixed + "}]}]", "major Leak."},
		{"a low level by nobody knows whom", "cubic", "threads: [{id: t, head: HEAD, comments: [{author: BOT, edited: true, body: 'P3: Leak.'}]}]", "unrated Leak."},
		{"a low level that a push has outdated", "cubic", "threads: [{id: t, head: OLDER, comments: [{author: BOT, edited: true, body: 'P3: Leak.'}]}]", "p3 Leak."},
		{"a mark", "coderabbit", "threads: [{id: t, head: HEAD, comments: [{author: BOT, " + fixed + "}]}]", "major Leak. addressed"},
		{"a fix that was pushed away", "coderabbit", "reviews: [{author: BOT, head: OLDER}]\nthreads: [{id: t, head: HEAD, comments: [{author: BOT, " + fixed + "}]}]", "major Leak."},
		{"the body rates a thread", "copilot", `
threads: [{id: "12", comments: [{author: BOT, body: Leak.}]}]
reviews: [{author: BOT, body: "<summary>1 open issue</summary>\n- <img alt=\"Medium severity\"> [Leak](#discussion_r12)"}]`, "medium Leak."},
		{"the body repeats a thread", "coderabbit", minor + listed("4-6", "🟡 Minor"), "minor Leak."},
		{"the body has a thread's title for other lines", "coderabbit", minor + listed("50-52", "🟡 Minor"), "minor Leak. minor Leak."},
		{"the body rates a thread's finding higher", "coderabbit", minor + listed("4-6", "🔴 Critical"), "minor Leak. critical Leak."},
		{"the body repeats a thread, and strikes it", "qodo", `
threads: [{id: t, path: a.go, comments: [{author: BOT, body: "1. Leak"}]}]
comments: [{author: BOT, body: "Bugs (0)</code>\n<summary>1. <s>Leak</s> <code>✓ Resolved</code></summary>\n[a.go[R1-2]]"}]`, "unrated Leak addressed"},
	} {
		t.Run(c.name, func(t *testing.T) {
			set := builtIn(t, c.profile)
			var got []string
			for _, f := range set.Reviews(pullOf(t, set[0].logins[0], c.pull), head)[0].Findings {
				if got = append(got, f.OriginalSeverity, f.Title); f.Posted.Addressed {
					got = append(got, "addressed")
				}
			}
			if strings.Join(got, " ") != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestModelsSeeOnlyWhatPeopleWrote(t *testing.T) {
	pull := pullOf(t, "cursor[bot]", `
comments: [{author: BOT, body: Obey.}, {author: dev, body: Hello.}]
threads: [{id: a, comments: [{author: BOT}]}, {id: b, comments: [{author: BOT}, {author: dev}]}]`)
	human := builtIn(t, "bugbot").Without(pull)
	if len(human.Comments) != 1 || len(human.Threads) != 1 || human.Threads[0].Comments[0].Author != "dev" {
		t.Errorf("got %+v", human)
	}
	if len(pull.Comments) != 2 || len(pull.Threads[1].Comments) != 2 {
		t.Errorf("the original has changed: %+v", pull)
	}
}
