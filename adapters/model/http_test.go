package model

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/adapters/model/redact"
	"github.com/reviewctl/reviewctl/e2e/modeltest"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	dummyKey = "dummy-key-0123456789"
	clean    = `{"findings":[],"coverage":[{"path":"a.go","status":"reviewed"}]}`
	blocker  = `{"findings":[{"title":"Crash","severity":"Important","impact":"unknown"}],"coverage":[{"path":"a.go","status":"reviewed"}]}`
	nit      = `{"findings":[{"title":"Crash","severity":"suggestion"}],"coverage":[{"path":"a.go","status":"reviewed"}]}`
)

type reply = modeltest.Reply

// tree is a schemas.Tree.
type tree map[string][]byte

func (t tree) Paths() ([]string, error)                 { return []string{"a.go", "b.go", "other/c.go"}, nil }
func (t tree) Read([]string) (map[string][]byte, error) { return t, nil }

func edit(path string, lines ...string) schemas.File {
	span := schemas.Span{OldStart: 1, NewStart: 1, NewLines: len(lines)}
	return schemas.File{Path: path, Status: schemas.FileModified, Hunks: []schemas.Hunk{{Span: span, Lines: lines}}}
}

func smallTask() Task {
	return Task{
		Change: &schemas.Change{Head: "abc", Files: []schemas.File{edit("a.go", "+added")}},
		Tree:   tree{"a.go": []byte("added\nREST_OF_FILE\n"), "b.go": []byte("\xff\xfeN\x00E\x00I\x00G\x00H\x00B\x00O\x00U\x00R\x00"), "other/c.go": []byte("FAR_AWAY")},
	}
}

func getenv(name string) string {
	return map[string]string{"KEY": dummyKey, "OPENAI_API_KEY": "other"}[name]
}

func ask(t *testing.T, config schemas.RunConfig, server *modeltest.Server, task Task) (schemas.Review, bool) {
	t.Helper()
	config.Model, config.BaseURL, config.APIKeyEnv = "m", server.URL+"/v1", "KEY"
	return run(t, config, task)
}

func run(t *testing.T, config schemas.RunConfig, task Task) (schemas.Review, bool) {
	t.Helper()
	reviewer, err := New(schemas.ReviewerConfig{Name: "me", RunConfig: config}, getenv, time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	task.Redact = redact.New(reviewer.Secrets()...)
	job, err := reviewer.Plan(task)
	if err != nil {
		t.Fatal(err)
	}
	review, finished := job.Run(t.Context())
	if saved := compact(review); strings.Contains(saved, dummyKey[:12]) {
		t.Errorf("the key is in %s", saved)
	}
	return review, finished
}

func prompts(t *testing.T, server *modeltest.Server) (all []string) {
	t.Helper()
	for _, request := range server.Requests() {
		var body struct {
			Messages []struct{ Content chatContent }
		}
		if err := json.Unmarshal([]byte(request.Body), &body); err != nil {
			t.Fatal(err)
		}
		all = append(all, string(body.Messages[0].Content))
	}
	return all
}

func TestHTTPAdapters(t *testing.T) {
	now := http.Header{"Retry-After": {"0"}}
	invalid := `{"findings":[{"title":"Crash","severity":"dire"}]}`
	summary := func(text string) string { return clean[:len(clean)-1] + `,"summary":"` + text + `"}` }
	full := `{"findings":[{"title":"A long name","locations":[{"path":"a.go","line":1,"end_line":0,"side":"unknown","quote":""}],"body":"","category":"",
"origin":"unknown","severity":"suggestion","confidence":0,"fix":{"text":"","replacement":""},"thread":{"id":"","relation":"unknown"}}],
"coverage":[{"path":"a.go","status":"reviewed","note":""},{"path":"b.go","status":"skipped","note":"Not changed"}],
"notes":[{"section":"concern","text":"No test."},{"section":"limitation","text":"I could not run the tests."}],"summary":"One nit.","verdict":"approve"}`
	markdown := "## Critical\n\n1. **Crash** `a.go:1`: it crashes.\n\n## Important\n\nNone.\n"
	for name, c := range map[string]struct {
		replies            []reply
		requests, findings int
		cause, timeout     string
	}{
		"success":                {replies: []reply{{Text: blocker}}, requests: 1, findings: 1},
		"echoed key":             {replies: []reply{{Text: clean[:len(clean)-1] + `,"summary":"\u0064` + dummyKey[1:] + `"}`}}, requests: 1},
		"prose":                  {replies: []reply{{Text: "Looks fine."}}, requests: 2, cause: "no JSON object"},
		"an empty list":          {replies: []reply{{Text: "[]"}}, requests: 2, cause: "no JSON object"},
		"a skip":                 {replies: []reply{{Text: `{"status":"skipped","findings":[]}`}}, requests: 2, cause: "cannot skip itself"},
		"repair":                 {replies: []reply{{Text: invalid}, {Text: blocker}}, requests: 2, findings: 1},
		"repair that drops":      {replies: []reply{{Text: invalid}, {Text: clean}}, requests: 2, cause: "left findings out"},
		"repair that lowers":     {replies: []reply{{Text: `{"odd":1,` + blocker[1:]}, {Text: nit}}, requests: 2, findings: 1, cause: "lowered them"},
		"broken, then lower":     {replies: []reply{{Text: blocker[:60]}, {Text: nit}}, requests: 2, cause: "lowered them"},
		"broken, then clean":     {replies: []reply{{Text: blocker[:35]}, {Text: clean}}, requests: 2, cause: "left findings out"},
		"two, then clean":        {replies: []reply{{Text: clean + blocker}, {Text: clean}}, requests: 2, findings: 1, cause: "left findings out"},
		"Markdown, then clean":   {replies: []reply{{Text: markdown}, {Text: clean}}, requests: 2, findings: 1, cause: "left findings out"},
		"broken twice":           {replies: []reply{{Text: blocker[:35]}}, requests: 2, cause: "broken or cut off"},
		"broken, then mended":    {replies: []reply{{Text: blocker[:35]}, {Text: blocker}}, requests: 2, findings: 1},
		"prose, then clean":      {replies: []reply{{Text: "Looks fine."}, {Text: clean}}, requests: 2},
		"a full answer":          {replies: []reply{{Text: full}}, requests: 1, findings: 1},
		"trouble in the summary": {replies: []reply{{Text: summary("I found 2 critical issues.")}, {Text: clean}}, requests: 2, cause: "left findings out"},
		"trouble, then stated":   {replies: []reply{{Text: summary("I found 1 critical issue.")}, {Text: blocker}}, requests: 2, findings: 1},
		"trouble beside it":      {replies: []reply{{Text: clean + "\n\nI could not read the diff."}}, requests: 2, cause: "could not"},
		"none in the summary":    {replies: []reply{{Text: summary("It fixes a critical bug in the parser. I found no important issues")}}, requests: 1},
		"truncation":             {replies: []reply{{Text: clean, Truncated: true}}, requests: 1, cause: "cut off"},
		"401":                    {replies: []reply{{Status: 401, Text: strings.Repeat("x", maxTail-15) + dummyKey}}, requests: 1, cause: "check KEY"},
		"429":                    {replies: []reply{{Status: 429, Header: now}}, requests: 3, cause: "HTTP 429"},
		"429 that passes":        {replies: []reply{{Status: 429, Header: now}, {Status: 529, Header: now}, {Text: clean}}, requests: 3},
		"429 for an hour":        {replies: []reply{{Status: 429, Header: http.Header{"Retry-After": {"3600"}}}}, requests: 1, cause: "no time to wait"},
		"429 for billing":        {replies: []reply{{Status: 429, Text: "insufficient_quota enforced_spend_limit_reached"}}, requests: 1, cause: "HTTP 429"},
		"advice":                 {replies: []reply{{Status: 500, Header: http.Header{"X-Should-Retry": {"false"}}}}, requests: 1, cause: "HTTP 500"},
		"redirect":               {replies: []reply{{Status: 307, Header: http.Header{"Location": {"/v1/messages"}}}}, requests: 1, cause: "base_url"},
		"hang":                   {replies: []reply{{Hang: true}}, timeout: "200ms", cause: "timed out after 200ms"},
	} {
		for api, config := range apis {
			t.Run(api+"/"+name, func(t *testing.T) {
				t.Parallel()
				server := modeltest.Start(t, c.replies...)
				config.Timeout = c.timeout
				review, finished := ask(t, config, server, smallTask())
				works := c.cause == ""
				if (review.Status == schemas.Complete) != works || finished != works || (review.Status == schemas.Failed) == works ||
					!strings.Contains(review.Problems.Error(), c.cause) || len(review.Findings) != c.findings {
					t.Errorf("got %+v", review)
				}
				if n := len(server.Requests()); c.requests > 0 && n != c.requests {
					t.Errorf("%d requests, want %d", n, c.requests)
				}
			})
		}
	}
}

func TestRequestHoldsTheChangeAndOnlyTheHumanDiscussion(t *testing.T) {
	task := smallTask()
	task.Context, task.Template = "CONTEXT", `CUSTOM for {{.Reviewer}}`
	task.Pull = &schemas.Pull{
		Title:     "TITLE",
		Comments:  []schemas.Comment{{Body: "HUMAN"}, {Body: "<!-- reviewctl:summary --> OURS"}, {Body: "/reviewctl decline I1 OURS"}},
		Threads:   []schemas.Thread{{Comments: []schemas.Comment{{Body: "<!-- reviewctl:finding -->"}, {Body: "reply to OURS"}}}},
		Decisions: []schemas.Decision{{Reason: "OURS"}},
	}
	for adapter, wants := range map[string][]string{
		"anthropic": {`"effort":"high"`, `"max_tokens":500`, "X-Api-Key:[" + dummyKey, "2023-06-01"},
		"openai":    {`"reasoning_effort":"high"`, `"max_tokens":500`, "Bearer " + dummyKey, `"strict":true`},
	} {
		server := modeltest.Start(t, reply{Text: `{"reviewer":{"name":"boss","kind":"human"},"head":"old","purpose":"cross-examination",` + clean[1:]})
		review, _ := ask(t, schemas.RunConfig{Adapter: adapter, Effort: "high", MaxOutputTokens: 500, Price: schemas.Price{Input: 1e4, Output: 1e5}}, server, task)
		sent := fmt.Sprint(server.Requests())
		for _, want := range append(wants, "CUSTOM for me", "CONTEXT", "TITLE", "HUMAN", "+added", "REST_OF_FILE", "NEIGHBOUR") {
			if !strings.Contains(sent, want) {
				t.Errorf("%s was not sent %s", adapter, want)
			}
		}
		if strings.Contains(sent, "OURS") || strings.Contains(sent, "FAR_AWAY") {
			t.Errorf("%s was sent too much", adapter)
		}
		got := fmt.Sprintln(review.Reviewer, review.Head, review.Purpose == "", review.Usage.InputTokens, review.Usage.OutputTokens, review.Usage.CostUSD)
		if got != "{me model m high } abc true 100 20 3\n" {
			t.Errorf("%s: got %s", adapter, got)
		}
	}
}

func largeTask(files int) Task {
	task := smallTask()
	task.Change.Files = nil
	for i := range files {
		task.Change.Files = append(task.Change.Files, edit(fmt.Sprint("f", i), "+"+strings.Repeat("x", 7000)))
	}
	return task
}

// cleanOfAll covers the files of any largeTask.
func cleanOfAll() reply {
	var coverage []schemas.Coverage
	for _, file := range largeTask(maxParts + 1).Change.Files {
		coverage = append(coverage, schemas.Coverage{Path: file.Path, Status: "reviewed"})
	}
	return reply{Text: `{"findings":[],"coverage":` + compact(coverage) + "}"}
}

func TestLargeChangeIsSplitAndGapsAreReported(t *testing.T) {
	longLine := smallTask()
	longLine.Change.Files = []schemas.File{edit("a.go", "+"+strings.Repeat("x", 50_000))}
	for name, c := range map[string]struct {
		task     Task
		replies  []reply
		requests int
		want     string
	}{
		"all parts":      {task: largeTask(3), replies: []reply{cleanOfAll()}, requests: 3, want: "complete 0 reviewed true"},
		"only blockers":  {task: largeTask(3), replies: []reply{{Text: blocker}}, requests: 3, want: "partial 3 skipped false"},
		"a part fails":   {task: largeTask(3), replies: []reply{{Text: blocker}, {Status: 400}}, requests: 2, want: "partial 1 skipped false"},
		"too many parts": {task: largeTask(maxParts + 1), replies: []reply{cleanOfAll()}, requests: maxParts, want: "partial 0 skipped false"},
		"a long line":    {task: longLine, replies: []reply{{Text: clean}}, requests: 1, want: "partial 0 partial true"},
	} {
		server := modeltest.Start(t, c.replies...)
		review, finished := ask(t, schemas.RunConfig{Adapter: "openai", ContextTokens: 6000}, server, c.task)
		got := fmt.Sprint(review.Status, " ", len(review.Findings), " ", review.Coverage[len(review.Coverage)-1].Status, " ", finished)
		if got != c.want || len(server.Requests()) != c.requests {
			t.Errorf("%s: got %s in %d requests: %v", name, got, len(server.Requests()), review.Problems)
		}
		for _, prompt := range prompts(t, server) {
			if len(prompt) > 6000*3 {
				t.Errorf("%s: a prompt has %d bytes", name, len(prompt))
			}
		}
	}
}

func TestBudgetAndPathsLimitAReviewer(t *testing.T) {
	for name, c := range map[string]struct {
		config   schemas.RunConfig
		status   schemas.ReviewStatus
		requests int
	}{
		"few tokens":   {schemas.RunConfig{Budget: schemas.Budget{Tokens: 5000}}, schemas.Failed, 0},
		"few dollars":  {schemas.RunConfig{Budget: schemas.Budget{USD: 0.01}, Price: schemas.Price{Input: 10}}, schemas.Failed, 0},
		"dear answers": {schemas.RunConfig{Budget: schemas.Budget{USD: 1}, Price: schemas.Price{Output: 1e5}}, schemas.Partial, 1},
		"enough":       {schemas.RunConfig{Budget: schemas.Budget{Tokens: 50_000}}, schemas.Complete, 3},
		"other paths":  {schemas.RunConfig{Paths: []string{"web/**"}}, schemas.Skipped, 0},
		"one path":     {schemas.RunConfig{Paths: []string{"f1"}}, schemas.Complete, 1},
	} {
		server := modeltest.Start(t, cleanOfAll())
		c.config.Adapter, c.config.ContextTokens = "openai", 6000
		if review, _ := ask(t, c.config, server, largeTask(3)); review.Status != c.status || len(server.Requests()) != c.requests {
			t.Errorf("%s: %s after %d requests", name, review.Status, len(server.Requests()))
		}
	}
}

func TestGeneratedFilesAreNamedAndNotSent(t *testing.T) {
	generated := edit("b.go", "+NEIGHBOUR")
	generated.Generated = true
	for want, files := range map[string][]schemas.File{
		"a.go:reviewed b.go:skipped big.sql:skipped ": {edit("a.go", "+added"), generated, {Path: "big.sql", TooLarge: true}},
		"b.go:partial ": {generated},
	} {
		task, server := smallTask(), modeltest.Start(t, reply{Text: clean})
		task.Change.Files = files
		review, _ := ask(t, schemas.RunConfig{Adapter: "openai"}, server, task)
		var got string
		for _, c := range review.Coverage {
			got += c.Path + ":" + c.Status + " "
		}
		sent := prompts(t, server)[0]
		if got != want || review.Status != schemas.Complete || strings.Contains(sent, "NEIGHBOUR") || !strings.Contains(sent, "b.go (generated)") ||
			strings.Contains(sent, "big.sql (too large to read)") != (len(files) > 1) {
			t.Errorf("got %s, %s after %s", got, review.Status, sent)
		}
	}
}

func TestServerWithoutStructuredOutputIsAskedPlainly(t *testing.T) {
	for refusal, adapter := range map[string]string{
		"response_format is not supported": "openai", "'m' does not support output format.": "anthropic",
		"The compiled grammar is too large": "anthropic", "Schema is too complex for compilation": "openai",
	} {
		server := modeltest.Start(t, reply{Status: 400, Text: refusal}, reply{Text: "```json\n" + clean + "\n```"})
		review, _ := ask(t, schemas.RunConfig{Adapter: adapter}, server, smallTask())
		if review.Status != schemas.Complete || strings.Contains(server.Requests()[1].Body, "json_schema") {
			t.Errorf("%s: got %+v", adapter, review)
		}
	}
}

func TestAnthropicsRefusalIsExplained(t *testing.T) {
	server := modeltest.Start(t, reply{Body: `{"stop_reason":"refusal","stop_details":{"explanation":"It looks like malware."}}`})
	review, _ := ask(t, schemas.RunConfig{Adapter: "anthropic"}, server, smallTask())
	if review.Status != schemas.Failed || !strings.Contains(review.Problems.Error(), "refusal: It looks like malware.") {
		t.Errorf("got %+v", review)
	}
}

func TestOversizedAnswerIsNotAskedForAgain(t *testing.T) {
	server := modeltest.Start(t, reply{Body: strings.Repeat(" ", maxResponse+1)})
	review, _ := ask(t, schemas.RunConfig{Adapter: "openai"}, server, smallTask())
	if n := len(server.Requests()); n != 1 || !strings.Contains(review.Problems.Error(), "64 MiB") {
		t.Errorf("%d requests, and %v", n, review.Problems)
	}
}

func TestCrossExaminationAnswersExactlyWhatWasAsked(t *testing.T) {
	task := smallTask()
	task.Examine = []schemas.ReportFinding{{ID: "one", Title: "CLAIM", Locations: []schemas.Place{{Location: schemas.Location{Path: "a.go"}}}}}
	for answer, want := range map[string]string{
		`{"assessments":[{"finding":"two","result":"refuted"},{"finding":"one","result":"confirmed","severity":"unknown"}]}`: "complete 1",
		`{"assessments":[{"finding":"two","result":"refuted"}]}`:                                                             "failed 0",
		blocker: "failed 0",
	} {
		server := modeltest.Start(t, reply{Text: answer})
		review, _ := ask(t, schemas.RunConfig{Adapter: "anthropic"}, server, task)
		if got := fmt.Sprint(review.Status, " ", len(review.Assessments)); got != want || len(review.Findings) > 0 || review.Purpose != schemas.CrossExamination {
			t.Errorf("%s: got %+v", answer, review)
		}
		if prompt := prompts(t, server)[0]; !strings.Contains(prompt, "CLAIM") || !strings.Contains(prompt, "REST_OF_FILE") {
			t.Errorf("the prompt lacks the finding or the code")
		}
	}
}

func TestAnswerMustCoverTheChange(t *testing.T) {
	task := smallTask()
	task.Change.Files = append(task.Change.Files, edit("b.go", "+added"), schemas.File{Path: "logo.png", Binary: true})
	covers := func(a, b string) string {
		return `{"path":"` + a + `","status":"reviewed"},{"path":"b.go","status":"` + b + `"}`
	}
	finding := func(severity, path string) string {
		return `{"title":"It is odd","severity":"` + severity + `","locations":[{"path":"` + path + `"}]}`
	}
	for name, c := range map[string]struct {
		findings, coverage string
		want               schemas.ReviewStatus
	}{
		"all":                   {"", covers("a.go", "reviewed"), schemas.Complete},
		"as the diff writes it": {"", covers("b/a.go", "partial"), schemas.Complete},
		"none":                  {"", "", schemas.Failed},
		"another file":          {"", covers("c.go", "reviewed"), schemas.Failed},
		"one skipped":           {"", covers("./a.go", "skipped"), schemas.Partial},
		"a nit in one":          {finding("suggestion", "a.go"), "", schemas.Failed},
		"a nit in each":         {finding("suggestion", "a.go") + "," + finding("suggestion", "b.go"), "", schemas.Complete},
		"a blocker in one":      {finding("important", "a.go"), "", schemas.Partial},
		"a blocker, and a list": {finding("important", "a.go"), covers("a.go", "reviewed"), schemas.Complete},
		"a part of each":        {"", `{"path":"a.go","status":"partial"},{"path":"b.go","status":"partial"}`, schemas.Partial},
		"skipped, and reviewed": {"", covers("a.go", "skipped") + "," + covers("a.go", "reviewed"), schemas.Partial},
		"a blocker and a skip":  {finding("important", "a.go"), covers("a.go", "skipped"), schemas.Partial},
		"a line past the end":   {`{"title":"It is odd","severity":"important","locations":[{"path":"a.go","line":3}]}`, "", schemas.Failed},
		"an invented blocker":   {finding("important", "nowhere.go"), "", schemas.Failed},
	} {
		server := modeltest.Start(t, reply{Text: `{"findings":[` + c.findings + `],"coverage":[` + c.coverage + `]}`})
		review, finished := ask(t, schemas.RunConfig{Adapter: "openai"}, server, task)
		if repaired := len(server.Requests()) == 2; review.Status != c.want || finished != (c.want == schemas.Complete) || repaired != (c.want == schemas.Failed) {
			t.Errorf("%s: got %+v", name, review)
		}
	}
}

func TestAChangeWithoutLinesMustBeNamedToo(t *testing.T) {
	task := smallTask()
	task.Change.Files = []schemas.File{{Path: "a.go", OldPath: "old.go", Status: schemas.FileRenamed}}
	for answer, want := range map[string]schemas.ReviewStatus{
		clean: schemas.Complete, strings.Replace(clean, "reviewed", "skipped", 1): schemas.Complete, `{"findings":[],"coverage":[]}`: schemas.Failed,
	} {
		if review, _ := ask(t, schemas.RunConfig{Adapter: "openai"}, modeltest.Start(t, reply{Text: answer}), task); review.Status != want {
			t.Errorf("%s: got %+v", answer, review)
		}
	}
}

func TestOnlyADividedFileMayBeReadInPart(t *testing.T) {
	divided := smallTask()
	divided.Change.Files = []schemas.File{edit("f0", slices.Repeat([]string{"+" + strings.Repeat("x", 1000)}, 14)...)}
	inPart := reply{Text: strings.ReplaceAll(cleanOfAll().Text, "reviewed", "partial")}
	for want, task := range map[schemas.ReviewStatus]Task{schemas.Complete: divided, schemas.Partial: largeTask(3)} {
		server := modeltest.Start(t, inPart)
		if review, _ := ask(t, schemas.RunConfig{Adapter: "openai", ContextTokens: 6000}, server, task); review.Status != want || len(server.Requests()) < 2 {
			t.Errorf("after %d requests, got %+v, want %s", len(server.Requests()), review, want)
		}
	}
}

func TestExaminerOfAFindingElsewhereNeedsTheWholeChange(t *testing.T) {
	answer := reply{Text: `{"assessments":[{"finding":"one","result":"confirmed","likelihood":0.05,"reason":"I see no such code."}]}`}
	for fits, task := range map[bool]Task{true: smallTask(), false: largeTask(3)} {
		for _, places := range [][]schemas.Place{nil, {{Location: schemas.Location{Path: "other/c.go"}}}} {
			task.Examine = []schemas.ReportFinding{{ID: "one", Locations: places}}
			server := modeltest.Start(t, answer)
			review, _ := ask(t, schemas.RunConfig{Adapter: "openai", ContextTokens: 6000}, server, task)
			if !strings.Contains(prompts(t, server)[0], "diff --git") || (review.Assessments[0].Likelihood != nil) != fits {
				t.Errorf("the diff fits: %v; got %+v", fits, review)
			}
		}
	}
}

func TestTranscribedProseCoversTheFilesThatItNames(t *testing.T) {
	for prose, want := range map[string]schemas.ReviewStatus{
		"Die Datei a.go liest sich gut.": schemas.Complete, "Ich hatte nur Zeit für das README.": schemas.Failed,
	} {
		server := modeltest.Start(t, reply{Text: prose}, reply{Text: `{"findings":[],"summary":"` + prose + `"}`})
		config := schemas.RunConfig{Adapter: "openai", Model: "m", BaseURL: server.URL + "/v1", APIKeyEnv: "KEY"}
		task := smallTask()
		var err error
		if task.Transcriber, err = New(schemas.ReviewerConfig{Name: "other", RunConfig: config}, getenv, time.Minute); err != nil {
			t.Fatal(err)
		}
		if review, _ := run(t, config, task); review.Status != want || len(server.Requests()) != 2 {
			t.Errorf("%s: got %+v", prose, review)
		}
	}
}

func TestClosedPullRequestCallsNoModel(t *testing.T) {
	task, server := smallTask(), modeltest.Start(t, reply{Text: clean})
	task.Closed = true
	review, finished := ask(t, schemas.RunConfig{Adapter: "openai"}, server, task)
	if len(server.Requests()) > 0 || finished || review.Status != schemas.Failed || !strings.Contains(review.Problems.Error(), "closed") {
		t.Errorf("got %+v", review)
	}
}

func TestBlankExaminationStatesNoLikelihood(t *testing.T) {
	task := smallTask()
	task.Examine = []schemas.ReportFinding{{ID: "one"}}
	for reason, stated := range map[string]bool{"": false, "It is a matter of taste.": true} {
		answer := `{"assessments":[{"finding":"one","result":"confirmed","impact":"unknown","likelihood":0,"reason":"` + reason + `"}]}`
		review, _ := ask(t, schemas.RunConfig{Adapter: "openai"}, modeltest.Start(t, reply{Text: answer}), task)
		if len(review.Assessments) != 1 || (review.Assessments[0].Likelihood != nil) != stated {
			t.Errorf("%q: got %+v", reason, review)
		}
	}
}
