package publish

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/adapters/forge"
	_ "github.com/reviewctl/reviewctl/adapters/forge/gitea"
	_ "github.com/reviewctl/reviewctl/adapters/forge/github"
	_ "github.com/reviewctl/reviewctl/adapters/forge/gitlab"
	"github.com/reviewctl/reviewctl/e2e/forge/world"
	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

func TestMain(m *testing.M) { os.Exit(world.Main(m)) }

// Two blockers on changed lines, and one outside the diff.
var (
	division = finding("d1000001", 10, 0)
	leak     = finding("f1000002", 38, 40)
	distant  = finding("a1000003", 25, 0)
)

func finding(id string, line, end int) schemas.ReportFinding {
	return schemas.ReportFinding{
		ID: id, Label: "I1", Title: "Title of " + id, Body: "Body of " + id, Severity: schemas.Important, Status: schemas.Open, Blocking: true,
		Locations: []schemas.Place{{Location: schemas.Location{Path: "a.go", Line: line, EndLine: end}, Grounding: schemas.InRange, Scope: schemas.ScopeHunk}},
		Sources:   []schemas.Source{{Reviewer: "model", Kind: schemas.KindModel, ID: "1", Fingerprint: id + noise(line, 8), Title: "Title of " + id, Severity: schemas.Important}},
		Trail:     []schemas.Step{},
	}
}

// noise does not compress.
func noise(seed, size int) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, seed)))[:size]
}

func dropped(f schemas.ReportFinding) schemas.ReportFinding {
	f.Status, f.Blocking = schemas.Dropped, false
	return f
}

func fixed(f schemas.ReportFinding) schemas.ReportFinding {
	f.Status, f.Blocking = schemas.Fixed, false
	return f
}

func report(head string, findings ...schemas.ReportFinding) *schemas.Report {
	r := &schemas.Report{
		Schema: schemas.ReportV1, Verdict: schemas.Merge, Date: "2026-01-01", Findings: findings,
		Change: &schemas.ChangeSummary{Head: head, Files: []schemas.FileSummary{{Path: "a.go", Status: schemas.FileModified, Hunks: []schemas.Span{
			{OldStart: 7, OldLines: 7, NewStart: 7, NewLines: 7}, {OldStart: 37, OldLines: 7, NewStart: 37, NewLines: 7},
		}}}},
	}
	if slices.ContainsFunc(findings, func(f schemas.ReportFinding) bool { return f.Blocking }) {
		r.Verdict = schemas.MergeWithFixes
	}
	return r
}

// wire carries requests to the test's own server, and lets a test interfere.
type wire func(req *http.Request) (*http.Response, error)

func (w wire) RoundTrip(req *http.Request) (*http.Response, error) { return w(req) }

// bot runs each call with a new Target, as separate jobs would, and waits for nothing.
type bot struct {
	*testing.T
	world.World
	options  Options
	token    string
	warnings []string
	writes   []string
	waits    []time.Duration
}

func newBot(t *testing.T, w world.World) *bot {
	a := w.Address()
	b := &bot{T: t, World: w, token: a.Token}
	kind, err := forge.Lookup(a.Kind)
	if err != nil {
		t.Fatal(err)
	}
	b.options = Options{
		Kind: kind, StatusName: a.Status, Warn: func(warning string) { b.warnings = append(b.warnings, warning) },
		Config: forge.Config{
			URL: a.URL, Repo: a.Repo, Number: a.Number, Transport: wire(b.send),
			Token: func(context.Context) (string, error) { return b.token, nil },
			Sleep: func(ctx context.Context, d time.Duration) error {
				b.waits = append(b.waits, d)
				return ctx.Err()
			},
		},
	}
	return b
}

func isWrite(req *http.Request) bool {
	if !strings.HasSuffix(req.URL.Path, "/graphql") {
		return req.Method != http.MethodGet
	}
	body, _ := req.GetBody()
	start := make([]byte, 20)
	_, _ = body.Read(start)
	return strings.Contains(string(start), "mutation")
}

// send notes each write that succeeds.
func (b *bot) send(req *http.Request) (*http.Response, error) {
	resp, err := http.DefaultTransport.RoundTrip(req)
	if err == nil && isWrite(req) && resp.StatusCode < http.StatusMultipleChoices {
		b.writes = append(b.writes, req.Method+" "+req.URL.Path)
	}
	return resp, err
}

func (b *bot) target() *Target {
	b.Helper()
	f, err := b.options.Kind.New(b.options.Config)
	if err != nil {
		b.Fatal(err)
	}
	return New(f, b.options)
}

// saved is a report as `reviewctl publish` gives it.
func saved(r *schemas.Report) Judgement {
	return Judgement{Report: r, Again: func(ctx context.Context, doubts []schemas.Doubt) (*schemas.Report, error) {
		return engine.Reconsider(ctx, r, doubts)
	}}
}

func (b *bot) try(r *schemas.Report) error {
	_, err := b.target().Publish(b.Context(), saved(r), "")
	return err
}

func (b *bot) publish(findings ...schemas.ReportFinding) *schemas.Report {
	b.Helper()
	r, err := b.target().Publish(b.Context(), saved(report(b.Head(), findings...)), "")
	if err != nil {
		b.Fatal(err)
	}
	return r
}

// judge gives the built-in policy's report on the pull request as it is read, with one clean review.
func (b *bot) judge() *schemas.Report {
	b.Helper()
	policy, err := engine.LoadPolicy(engine.PolicySource{}, nil)
	if err != nil {
		b.Fatal(err)
	}
	clean := schemas.Review{Reviewer: schemas.Reviewer{Name: "model"}, Findings: []schemas.Finding{}}
	result, err := engine.Evaluate(b.Context(), engine.Input{Policy: policy, Reviews: []schemas.Review{clean}, Pull: b.read().Pull, Now: "2026-01-01"})
	if err != nil {
		b.Fatal(err)
	}
	return result.Report
}

// remembered gives each finding's latest entry in the published ledger.
func (b *bot) remembered() map[string]schemas.Entry {
	entries := map[string]schemas.Entry{}
	for _, round := range b.read().Ledger.Rounds {
		for _, e := range round.Findings {
			entries[e.ID] = e
		}
	}
	return entries
}

func (b *bot) read() *State {
	b.Helper()
	state, err := b.target().Read(b.Context())
	if err != nil {
		b.Fatal(err)
	}
	if err := schemas.Validate("pull", state.Pull); err != nil {
		b.Errorf("the pull document is not valid: %v", err)
	}
	return state
}

func (b *bot) own(comments []world.Comment) []world.Comment {
	return slices.DeleteFunc(slices.Clone(comments), func(c world.Comment) bool { return c.Author != b.Address().Bot })
}

func (b *bot) summary() world.Comment {
	b.Helper()
	own := b.own(b.Look().Comments)
	if len(own) != 1 {
		b.Fatalf("the bot has %d comments, want one summary", len(own))
	}
	return own[0]
}

func (b *bot) thread(f schemas.ReportFinding) world.Comment {
	b.Helper()
	for _, c := range b.own(b.Look().Inline) {
		if strings.Contains(c.Body, f.ID) {
			return c
		}
	}
	b.Fatalf("finding %s has no thread", f.ID)
	return world.Comment{}
}

// shows demands one summary, the status, just these unresolved threads, and no pending or empty review.
func (b *bot) shows(status string, threads ...schemas.ReportFinding) {
	b.Helper()
	page := b.Look()
	var got, want []string
	inUse := map[int64]bool{}
	for _, c := range b.own(page.Inline) {
		fields, _, _ := cutMarker(c.Body, findingMarker)
		if inUse[c.Review] = true; !c.Resolved {
			got = append(got, fields[0])
		}
	}
	for _, f := range threads {
		want = append(want, f.ID)
	}
	slices.Sort(got)
	slices.Sort(want)
	b.equal("the open threads", got, want)
	b.equal("the summaries", len(b.own(page.Comments)), 1)
	b.equal("the pending reviews", len(page.Pending), 0)
	delete(inUse, 0) // GitLab has no reviews
	b.equal("the reviews", len(page.Reviews), len(inUse))
	b.equal("the status", b.Status(b.Head()), status)
}

// settled demands that publishing these findings again writes nothing.
func (b *bot) settled(findings ...schemas.ReportFinding) {
	b.Helper()
	b.writes = nil
	b.publish(findings...)
	b.equal("the writes of a repeated publication", b.writes, []string{})
}

func (b *bot) equal(what string, got, want any) {
	b.Helper()
	if g, w := fmt.Sprintf("%+v", got), fmt.Sprintf("%+v", want); g != w {
		b.Errorf("%s:\n got %s\nwant %s", what, g, w)
	}
}

func (b *bot) contains(what, text, part string, want bool) {
	b.Helper()
	if strings.Contains(text, part) != want {
		b.Errorf("%s has %q: %t, want %t\n%.3000s", what, part, !want, want, text)
	}
}

func (b *bot) warned(part string) {
	b.Helper()
	b.contains("the warnings", strings.Join(b.warnings, "\n"), part, true)
}

// contract runs a test against each forge.
func contract(t *testing.T, test func(b *bot)) {
	world.Each(t, func(t *testing.T, w world.World) { test(newBot(t, w)) })
}
