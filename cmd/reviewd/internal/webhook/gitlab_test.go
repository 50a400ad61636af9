package webhook

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
)

func gitlabEvent(object, rest string) string {
	return `{"user":{"username":"ann"},"project":{"path_with_namespace":"Acme/Team/App"},"object_attributes":{` + object + `}` + rest + `}`
}

func TestGitLabsAnswers(t *testing.T) {
	opened, signingToken := gitlabEvent(`"iid":7,"action":"open"`, ""), "whsec_"+base64.StdEncoding.EncodeToString([]byte("key"))
	mac := hmac.New(sha256.New, []byte("key"))
	mac.Write([]byte("id.1." + opened))
	plain := http.Header{"X-Gitlab-Token": {"secret"}}
	signed := http.Header{"Webhook-Id": {"id"}, "Webhook-Timestamp": {"1"}, "Webhook-Signature": {"v1,old v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil))}}
	for name, c := range map[string]struct {
		secret, body string
		header       http.Header
		want         string
	}{
		"the secret":               {"secret", opened, plain, "202 accepted"},
		"another secret":           {"other", opened, plain, "401 unsigned"},
		"no secret":                {"", opened, http.Header{}, "401 unsigned"},
		"a signature":              {signingToken, opened, signed, "202 accepted"},
		"a changed body":           {signingToken, opened + " ", signed, "401 unsigned"},
		"the signing token itself": {signingToken, opened, http.Header{"X-Gitlab-Token": {signingToken}}, "401 unsigned"},
		// GitLab would pause the webhook after four errors.
		"no JSON":           {"secret", "{", plain, "200 invalid"},
		"a path for a name": {"secret", strings.Replace(opened, "Team", "..", 1), plain, "200 invalid"},
		"another project":   {"secret", strings.Replace(opened, "App", "Other", 1), plain, "200 not-allowed"},
		"too large":         {"secret", opened + strings.Repeat(" ", maxBody), plain, "200 too-large"},
	} {
		stored := false
		handler := New(Options{
			GitLab: true, Secret: c.secret, Log: slog.New(slog.DiscardHandler), Observe: func(string, time.Duration) {},
			Allows: func(repo string) bool { return repo == "acme/team/app" }, IsOwn: func(string) bool { return false },
			Receive: func(context.Context, store.Delivery) (bool, error) { stored = true; return true, nil },
		})
		request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/webhook", strings.NewReader(c.body))
		request.Header = c.header.Clone()
		request.Header.Set("X-Gitlab-Event", "Merge Request Hook")
		answer := httptest.NewRecorder()
		handler.ServeHTTP(answer, request)
		if got := fmt.Sprint(answer.Code, " ", answer.Body); !strings.HasPrefix(got, c.want) || stored != (answer.Code == http.StatusAccepted) {
			t.Errorf("%s: %q, stored %v; want %q", name, got, stored, c.want)
		}
	}
}

func TestGitLabsMeanings(t *testing.T) {
	const request, note, pipeline, on = "Merge Request Hook", "Note Hook", "Pipeline Hook", `,"merge_request":{"iid":7}`
	for _, c := range []struct{ event, object, rest, want string }{
		{request, `"iid":7,"action":"reopen","last_commit":{"id":"abc"}`, "", "7 opened abc"},
		{request, `"iid":7,"action":"update","oldrev":"123","last_commit":{"id":"abc"}`, "", "7 pushed abc"},
		{request, `"iid":7,"action":"update"`, `,"changes":{"draft":{"previous":true,"current":false}}`, "7 opened"},
		{request, `"iid":7,"action":"update"`, `,"changes":{"draft":{"previous":false,"current":true}}`, "7 discussed"},
		{request, `"iid":7,"action":"approved"`, "", "7 discussed"},
		{request, `"iid":7,"action":"merge"`, "", "7 closed"},
		{note, `"action":"create","note":"/reviewctl review"`, on, "7 review"},
		{note, `"action":"update","note":"/reviewctl review"`, on, "7 discussed"},
		{note, `"note":"Why?"`, on, "7 discussed"},
		{note, `"note":"added 1 commit","system":true`, on, "7"},
		{note, `"note":"/reviewctl review"`, `,"issue":{"iid":7}`, "0"},
		{pipeline, `"iid":90,"sha":"abc"`, on, "7 pipeline abc"},
		{pipeline, `"iid":90,"sha":"abc"`, `,"merge_request":null`, "0 pipeline abc"},
		{"Confidential Note Hook", `"note":"/reviewctl review"`, on, "0"},
	} {
		d, err := parseGitLab(c.event, []byte(gitlabEvent(c.object, c.rest)))
		if got := strings.TrimSpace(fmt.Sprintln(d.Number, d.Action, d.Head)); got != c.want || err != nil {
			t.Errorf("%s %s%s: %q, %v; want %q", c.event, c.object, c.rest, got, err, c.want)
		}
	}
}
