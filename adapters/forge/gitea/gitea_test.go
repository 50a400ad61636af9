package gitea

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/reviewctl/reviewctl/adapters/forge"
)

// The server has two statuses of one second, and pages of one. Unless it sorts by index, its database may put
// either on both pages.
func TestNoStatusSlipsBetweenPages(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Total-Count", "2")
		if query := r.URL.Query(); query.Get("sort") == "highestindex" && query.Get("page") == "2" {
			fmt.Fprint(w, `[{"id":2,"context":"gate","status":"success"}]`)
			return
		}
		fmt.Fprint(w, `[{"id":1,"context":"gate","status":"failure"}]`)
	}))
	defer server.Close()
	f, err := New(forge.Config{URL: server.URL, Repo: "o/r", Number: 1})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := f.Statuses(t.Context(), "abc", "gate"); len(got) != 2 || got[1].State != forge.Success {
		t.Errorf("got %+v, %v, want the success last", got, err)
	}
}
