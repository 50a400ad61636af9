package github

import (
	"testing"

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
