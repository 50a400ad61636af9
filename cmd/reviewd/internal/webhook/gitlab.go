package webhook

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
)

// gitlabVerifier checks a signature if the secret is a signing token. Any other secret is sent as it is.
func gitlabVerifier(header http.Header, secret string) verifier {
	encoded, signs := strings.CutPrefix(secret, "whsec_")
	if !signs {
		got, want := sha256.Sum256([]byte(header.Get("X-Gitlab-Token"))), sha256.Sum256([]byte(secret))
		if !hmac.Equal(got[:], want[:]) {
			return nil
		}
		return func([]byte) bool { return true }
	}
	key, err := base64.StdEncoding.DecodeString(encoded)
	signatures := strings.Fields(header.Get("Webhook-Signature"))
	if err != nil || len(key) == 0 || len(signatures) == 0 {
		return nil
	}
	return func(payload []byte) bool {
		mac := hmac.New(sha256.New, key)
		mac.Write([]byte(header.Get("Webhook-Id") + "." + header.Get("Webhook-Timestamp") + "."))
		mac.Write(payload)
		want := []byte("v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil)))
		return slices.ContainsFunc(signatures, func(s string) bool { return hmac.Equal([]byte(s), want) })
	}
}

// gitlabPayload is the little that is read of an event. Its Object is a merge request, a note or a pipeline.
type gitlabPayload struct {
	User    struct{ Username string }
	Project struct {
		Path string `json:"path_with_namespace"`
	}
	Object struct {
		IID                       int32
		Action, OldRev, Note, SHA string
		System                    bool
		LastCommit                struct{ ID string } `json:"last_commit"`
	} `json:"object_attributes"`
	Request struct{ IID int32 } `json:"merge_request"`
	Changes struct {
		Draft struct{ Previous, Current bool }
	}
}

// parseGitLab is parse for GitLab. A branch's pipeline names no merge request, so its delivery has only a Head.
func parseGitLab(event string, body []byte) (d store.Delivery, err error) {
	if event == "" {
		return d, errNoEvent
	}
	if !slices.Contains([]string{"Merge Request Hook", "Note Hook", "Pipeline Hook"}, event) {
		return d, nil
	}
	var p gitlabPayload
	if json.Unmarshal(body, &p) != nil {
		return d, errNoJSON
	}
	if d.Repo = strings.ToLower(p.Project.Path); !validRepo(d.Repo) {
		return store.Delivery{}, errNoRepo
	}
	switch d.Number = int(p.Request.IID); {
	case event == "Pipeline Hook" && d.Number >= 0 && p.Object.SHA != "":
		d.Action, d.Head = store.Pipeline, clean(p.Object.SHA)
		return d, nil
	case event == "Merge Request Hook":
		d.Number, d.Head, d.Action = int(p.Object.IID), clean(p.Object.LastCommit.ID), p.meaning()
	case d.Number == 0 || p.Object.System:
		return d, nil
	default:
		// Only new text is a command: whoever edits a comment need not be its author.
		if d.Action = command(p.Object.Note); d.Action == "" || p.Object.Action == "update" {
			d.Action = store.Discussed
		}
	}
	if d.Sender = clean(p.User.Username); d.Number < 1 || d.Sender == "" {
		return store.Delivery{}, errors.New("the event has no merge request number or no user")
	}
	return d, nil
}

func (p gitlabPayload) meaning() store.Action {
	switch action := p.Object.Action; {
	case action == "close" || action == "merge":
		return store.Closed
	case action == "open" || action == "reopen" || p.Changes.Draft.Previous && !p.Changes.Draft.Current:
		return store.Opened
	case p.Object.OldRev != "":
		return store.Pushed
	}
	return store.Discussed
}
