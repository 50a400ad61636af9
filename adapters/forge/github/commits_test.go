package github

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func TestTheLastCommitsLieBeyondGitHubsCut(t *testing.T) {
	for listed, want := range map[int]string{maxCommits - 1: "[old old]", maxCommits: "[parent head]"} {
		f := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.RequestURI() == "/repos/o/r/commits?per_page=2&sha=head" {
				fmt.Fprint(w, `[{"sha":"head"},{"sha":"parent"}]`)
				return
			}
			fmt.Fprint(w, `[{"sha":"first"}`+strings.Repeat(`,{"sha":"old"}`, listed-1)+"]")
		})
		if got, err := f.Commits(t.Context(), "head", 2); fmt.Sprint(got) != want || err != nil {
			t.Errorf("with %d listed: got %v, %v, want %s", listed, got, err, want)
		}
	}
}
