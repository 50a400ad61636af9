//go:build e2e

package githubtest

import (
	"encoding/json"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
)

func TestDescriptionsCatchDepartures(t *testing.T) {
	d, err := Load(os.Getenv("REVIEWCTL_TEST_GITHUB_API"))
	if err != nil {
		t.Fatal(err)
	}
	const route = "/repos/{owner}/{repo}/statuses/{sha}"
	status, _ := json.Marshal(Status{State: "success", created: epoch}.shape())
	for _, c := range []struct{ route, body, answer, want string }{
		{route, `{"state":"success"}`, string(status), ""},
		{route, `{"state":"green"}`, string(status), "allowed values"},
		{route, `{"state":"success"}`, `{"id":1}`, "is missing"},
		{"/repos/{owner}/{repo}/status", `{}`, `{}`, "no operation"},
		{"/graphql", `{"query":"{ viewer { login } }"}`, `{"data":{"viewer":{"login":"a"}}}`, ""},
		{"/graphql", `{"query":"{ viewer { nick } }"}`, `{}`, "Cannot query field"},
		{"/graphql", `{"query":"query($id: ID!) { node(id: $id) { id } }"}`, `{}`, "must be defined"},
		{"/graphql", `{"query":"{ viewer { login } }"}`, `{"data":{"viewer":{"login":null}}}`, "no String!"},
		{"/graphql", `{"query":"{ viewer { login } }"}`, `{"data":{"viewer":{"name":"a"}}}`, "lacks login"},
	} {
		request := httptest.NewRequestWithContext(t.Context(), "POST", "/", nil)
		request.Header.Set("Content-Type", "application/json")
		for _, name := range []string{"owner", "repo", "sha"} {
			request.SetPathValue(name, "x")
		}
		err := d.Check(Exchange{Request: request, Route: c.route, Body: []byte(c.body), AnswerBody: []byte(c.answer), Status: 201})
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s answered with %.60s: got %.200v, want %q", c.body, c.answer, err, c.want)
		}
	}
}
