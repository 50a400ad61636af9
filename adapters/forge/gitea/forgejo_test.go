package gitea

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	sdk "code.gitea.io/sdk/gitea"

	"github.com/reviewctl/reviewctl/adapters/forge"
)

// These tests hold what Forgejo does otherwise than the Gitea that the end-to-end tests run.

func TestAnInlineCommentIsDeletedByForgejosOwnCall(t *testing.T) {
	const own, common = "pulls/1/reviews/2/comments/3", "issues/comments/3"
	for _, c := range []struct {
		review int64
		status int
		want   []string
	}{
		{2, http.StatusNoContent, []string{own}},
		{2, http.StatusNotFound, []string{own, common}},
		{0, http.StatusNoContent, []string{common}},
	} {
		var got []string
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			path := r.URL.Path[len("/api/v1/repos/o/r/"):]
			got = append(got, path)
			w.WriteHeader(map[string]int{own: c.status, common: http.StatusNoContent}[path])
		}))
		f, err := New(forge.Config{URL: server.URL, Repo: "o/r", Number: 1})
		if err == nil {
			err = f.DeleteComment(t.Context(), forge.Comment{ID: 3, Review: c.review})
		}
		server.Close()
		if err != nil || fmt.Sprint(got) != fmt.Sprint(c.want) {
			t.Errorf("asked %v, %v, want %v", got, err, c.want)
		}
	}
}

func TestOneLineNumberInTwoCommitsIsTwoThreads(t *testing.T) {
	for commit, want := range map[string]int{"a": 1, "b": 2} {
		got := threads([]*sdk.PullReviewComment{
			{ID: 1, ReviewID: 1, Path: "a.go", LineNum: 10, CommitID: "a"},
			{ID: 2, ReviewID: 2, Path: "a.go", LineNum: 10, CommitID: commit},
		}, nil)
		if len(got) != want {
			t.Errorf("with the second in commit %s: %d threads, want %d", commit, len(got), want)
		}
	}
}
