package forge

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/forge/world"
	"github.com/reviewctl/reviewctl/schemas"
)

func TestAnAuthorFollowsLinksAndKeepsDecisions(t *testing.T) {
	world.Each(t, func(t *testing.T, w world.World) {
		j := newJob(t, w)
		finding := schemas.Finding{Title: "Division by zero", Severity: schemas.Important, Locations: []schemas.Location{{Path: "a.go", Line: 10}}}
		review := j.review(finding)
		id := j.on(j.judge(1, j.named("eval", "--publish", review)...), finding).ID

		links := regexp.MustCompile(`\]\((http[^)]+)\)`).FindAllStringSubmatch(w.Look().Comments[0].Body, -1)
		j.equal("the links, to the code and the thread", len(links), 2)
		for _, link := range links {
			if w.Address().Kind == "gitea" { // The doubles have no pages.
				j.followLink(link[1])
			}
		}

		if err := os.WriteFile(filepath.Join(w.Clone(), "new.go"), []byte("package a\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		local := j.named("eval", "--worktree", "--remember", review)
		j.equal("the files that are judged", len(j.judge(1, local...).Change.Files), 2)
		w.Say("maintainer", "/reviewctl decline "+id+" count is never zero")
		j.equal("the finding", j.on(j.judge(0, local...), finding).Status, schemas.Declined)
	})
}

// followLink demands a page that has the address's anchor.
func (j *job) followLink(address string) {
	j.Helper()
	request, err := http.NewRequestWithContext(j.Context(), http.MethodGet, address, nil)
	if err != nil {
		j.Fatal(err)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		j.Fatal(err)
	}
	defer response.Body.Close()
	page, _ := io.ReadAll(response.Body)
	if !strings.Contains(string(page), `id="`+request.URL.Fragment+`"`) {
		j.Errorf("%s gives %s, without its anchor", address, response.Status)
	}
}
