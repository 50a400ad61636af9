package fetch

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/secret"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
)

const token = "the-forge-token"

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// serve runs git's own HTTP backend for acme/app, and returns a function that commits to a ref there.
func serve(t *testing.T) (*Fetcher, func(ref string) string) {
	root := t.TempDir()
	run := func(args ...string) string {
		out, err := git(t.Context(), root, []setting{{"user.name", "a"}, {"user.email", "a@example.invalid"}}, args...)
		check(t, err)
		return out
	}
	run("init", "--bare", "acme/app.git")
	program, err := exec.LookPath("git")
	check(t, err)
	backend := &cgi.Handler{Path: program, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + root, "GIT_HTTP_EXPORT_ALL=1"}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, password, _ := r.BasicAuth()
		switch {
		case password != token:
			w.WriteHeader(http.StatusForbidden)
		case strings.HasPrefix(r.URL.Path, "/acme/moved.git"):
			http.Redirect(w, r, strings.Replace(r.URL.String(), "moved", "app", 1), http.StatusFound)
		default:
			backend.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	commits := 0
	return New(t.TempDir(), server.URL, forge.Kind{}.Ref, func(context.Context, string) (string, error) { return token, nil }), func(ref string) string {
		commits++
		commit := run("-C", "acme/app.git", "commit-tree", "-m", strings.Repeat("x", commits), run("-C", "acme/app.git", "mktree"))
		run("-C", "acme/app.git", "update-ref", ref, commit)
		return commit
	}
}

func TestFetchesWithAGitThatFindsNoBareRepository(t *testing.T) {
	fetcher, commit := serve(t)
	main, queued := commit("refs/heads/main"), store.Revision{Head: commit("refs/pull/7/head"), Base: "main"}
	program, err := exec.LookPath("git")
	check(t, err)
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "config"), []byte("[safe]\nbareRepository = explicit\n"), 0o600))
	check(t, os.WriteFile(filepath.Join(dir, "git"), []byte("#!/bin/sh\nGIT_CONFIG_GLOBAL='"+dir+"/config' exec '"+program+"' \"$@\"\n"), 0o700))
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	if base, err := fetcher.Fetch(t.Context(), store.Pull{Repo: "acme/app", Number: 7}, queued, filepath.Join(fetcher.dir, "job")); base != main {
		t.Fatalf("the base is %q, %v; want %s", base, err, main)
	}
}

func TestFetchesOnlyTheQueuedHead(t *testing.T) {
	fetcher, commit := serve(t)
	pull := store.Pull{Repo: "acme/app", Number: 7}
	main := commit("refs/heads/main")
	queued := store.Revision{Head: commit("refs/pull/7/head"), Base: "main"}
	into := filepath.Join(fetcher.dir, "job")
	if base, err := fetcher.Fetch(t.Context(), pull, queued, into); base != main {
		t.Fatalf("the base is %q, %v; want %s", base, err, main)
	}
	check(t, filepath.WalkDir(fetcher.dir, func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); bytes.Contains(data, []byte(token)) || bytes.Contains(data, []byte(secret.Basic(token))) {
			t.Errorf("%s holds the token", path)
		}
		return err
	}))

	forced := store.Revision{Head: commit("refs/pull/7/head"), Base: "main"}
	if _, err := fetcher.Fetch(t.Context(), pull, queued, into+"2"); !errors.Is(err, errOtherHead) {
		t.Errorf("after a push: %v, want errOtherHead", err)
	}
	check(t, fetcher.Prune(-1))
	if _, err := git(t.Context(), into, nil, "fsck"); err != nil {
		t.Errorf("a job's repository depends on the shared copy: %v", err)
	}
	_, err := fetcher.Fetch(t.Context(), pull, forced, into+"3")
	check(t, err)

	if _, err := fetcher.Fetch(t.Context(), store.Pull{Repo: "acme/moved", Number: 7}, forced, into+"4"); err == nil || !strings.Contains(err.Error(), "302") {
		t.Errorf("a redirect gives %v", err)
	}
	forced.Base = "main:refs/heads/head"
	if _, err := fetcher.Fetch(t.Context(), pull, forced, into+"5"); err == nil || !strings.Contains(err.Error(), "name of the base branch") {
		t.Errorf("a base that is a refspec gives %v", err)
	}
}
