package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/adapters/forge"
)

func TestFindsTheAPIs(t *testing.T) {
	for address, want := range map[string]string{
		"https://github.com/":            "https://api.github.com/ https://api.github.com/graphql",
		"https://api.github.com":         "https://api.github.com/ https://api.github.com/graphql",
		"https://acme.ghe.com":           "https://api.acme.ghe.com/ https://api.acme.ghe.com/graphql",
		"https://git.example.org":        "https://git.example.org/api/v3/ https://git.example.org/api/graphql",
		"https://git.example.org/api/v3": "https://git.example.org/api/v3/ https://git.example.org/api/graphql",
		"http://127.0.0.1:8080":          "http://127.0.0.1:8080/ http://127.0.0.1:8080/graphql",
	} {
		f, err := New(forge.Config{URL: address, Repo: "o/r", Number: 1})
		if err != nil {
			t.Fatal(err)
		}
		if c := f.(*client); c.api.BaseURL.String()+" "+c.graphURL != want {
			t.Errorf("%s: got %s %s, want %s", address, c.api.BaseURL, c.graphURL, want)
		}
	}
}

func serve(t *testing.T, handle http.HandlerFunc) forge.Forge {
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	f, err := New(forge.Config{URL: server.URL, Repo: "o/r", Number: 1, Sleep: func(context.Context, time.Duration) error { return nil }})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func answering(t *testing.T, body string) forge.Forge {
	return serve(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) })
}

// A thread that cannot be resolved is deleted, so a passing fault must not look like a refusal.
func TestAGraphQLTimeoutIsNoRefusal(t *testing.T) {
	for message, transient := range map[string]bool{"Something went wrong while executing your query.": true, "Field 'x' doesn't exist": false} {
		err := answering(t, `{"errors":[{"message":"`+message+`"}]}`).Resolve(t.Context(), forge.Thread{Node: "n"}, true)
		if forge.Transient(err) != transient || errors.Is(err, errors.ErrUnsupported) == transient {
			t.Errorf("%s: got %v", message, err)
		}
	}
}

func TestAnEditByADeletedAccountIsNotTheAuthors(t *testing.T) {
	for edited, want := range map[string]string{"null": "ann", `"2026-01-01T00:00:00Z"`: ""} {
		f := answering(t, `{"data":{"nodes":[{"editor":null,"lastEditedAt":`+edited+`}]}}`)
		if got, err := f.Editor(t.Context(), forge.Comment{Author: "ann"}); got != want || err != nil {
			t.Errorf("edited at %s: got %q, %v, want %q", edited, got, err, want)
		}
	}
}

func TestAListIsBoundedOverAllItsPages(t *testing.T) {
	for _, c := range []struct {
		pages int
		page  string
	}{
		{101, "[{}" + strings.Repeat(",{}", 99) + "]"},
		{9, "[" + strings.Repeat(" ", 8<<20) + "]"},
	} {
		f := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Query().Get("page") != fmt.Sprint(c.pages) {
				w.Header().Set("Link", `</?page=2>; rel="next"`)
			}
			fmt.Fprint(w, c.page)
		})
		if _, err := f.Comments(t.Context()); !errors.Is(err, forge.ErrTooMany) {
			t.Errorf("%d pages of %d bytes: got %v", c.pages, len(c.page), err)
		}
	}
}
