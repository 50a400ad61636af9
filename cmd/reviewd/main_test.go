package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/config"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
)

func TestVerbs(t *testing.T) {
	t.Setenv(config.Database, "")
	dir := t.TempDir()
	path := filepath.Join(dir, "reviewd.yaml")
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	expect := func(args, want string) string {
		t.Helper()
		var out strings.Builder
		root := rootCommand(new(settings))
		root.SetArgs(append(strings.Fields(args), "--config", path))
		root.SetOut(&out)
		if err := root.ExecuteContext(t.Context()); err != nil {
			out.WriteString("error: " + err.Error())
		}
		if !strings.Contains(out.String(), want) {
			t.Errorf("reviewd %s:\n%s\nwant %q", args, &out, want)
		}
		return out.String()
	}
	expect("version", "OPA ")
	expect("", "error: "+path)
	check(os.WriteFile(path, []byte(`{public_url: "https://review.example.org", database: bot.db, repositories: [acme/app],
  forge: {kind: gitea, url: "https://git.example.org"}, reviewers: [{name: a, adapter: claude}]}`), 0o600))
	expect("jobs", "run this as the bot's user")

	ctx, pull := t.Context(), store.Pull{Repo: "acme/app", Number: 7}
	db, err := store.Open(ctx, filepath.Join(dir, "bot.db"), time.Hour)
	check(err)
	defer db.Close()
	_, err = db.Receive(ctx, store.Delivery{Pull: pull, Digest: "first"})
	check(err)
	inbox := db.Inbox(pull, 1)
	delivery, err := inbox.Next(ctx)
	check(err)
	check(inbox.Settle(ctx, delivery, store.Plan{Outcome: "queued", Revision: store.Revision{Head: "abc", Base: "main"}, Add: store.Review, Link: "LINK"}))
	expect("jobs retry 1", "job 1 is still queued")
	lease, err := db.Claim(ctx, 1, 2, "test")
	check(err)
	check(lease.Finish(ctx, store.Failed, "", "bad\n\x1b[2Jpolicy"))

	expect("jobs --repo Acme/App --pr 7 --state failed", "acme/app#7  abc   review  failed  bad \uFFFD[2Jpolicy\n")
	expect("jobs --pr 8 --format json", "[]")
	if out := expect("jobs --format json", `"report": "https://review.example.org/reports/LINK"`); !json.Valid([]byte(out)) {
		t.Errorf("not JSON: %s", out)
	}
	expect("jobs --state lost", "error: --state is one of")
	expect("jobs retry 2", "error: job 2: not found")
	expect("jobs retry 1", "asked for a new job on acme/app#7")
	if counts, err := db.Count(ctx); counts.Deliveries != 1 {
		t.Errorf("after a retry: %+v, %v", counts, err)
	}
}

func TestReviewctlLinksNoneOfTheBotsLibraries(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "../reviewctl").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, library := range []string{"riverqueue/", "modernc.org/", "jackc/", "prometheus/"} {
		if strings.Contains(string(out), library) {
			t.Errorf("reviewctl links %s", library)
		}
	}
}
