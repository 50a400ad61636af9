package redact

import (
	"encoding/base64"
	"net/url"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

const key = "sk-test/0123456789+abcdef"

func TestKeyIsRedactedInEveryFieldAndEncoding(t *testing.T) {
	review := schemas.Review{Findings: []schemas.Finding{{
		Title: url.QueryEscape(key), Facts: schemas.Facts{Rule: key}, Fix: &schemas.Fix{Text: "ollama"},
		Thread: &schemas.ThreadClaim{ID: key + "-longer"}, Body: base64.StdEncoding.EncodeToString([]byte("KEY=" + key + "\n")),
	}}}
	Strings(New(key, key+"-longer", "ollama", ""), &review)
	got := review.Findings[0]
	if got.Title+got.Rule+got.Thread.ID != strings.Repeat("[redacted]", 3) || !strings.Contains(got.Body, "[redacted]") || got.Fix.Text != "ollama" {
		t.Errorf("got %+v", got)
	}
}

func FuzzKeyNeverSurvives(f *testing.F) {
	f.Add("sk-test/", "abcdef")
	f.Fuzz(func(t *testing.T, before, after string) {
		if got := New(key).Replace(before + key + after); strings.Contains(got, key) {
			t.Errorf("got %q", got)
		}
	})
}
