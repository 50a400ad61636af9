package policydir

import "testing"

func TestParseRemote(t *testing.T) {
	for location, want := range map[string][3]string{
		"https://example.com/acme/rules.git@v1":          {"https://example.com/acme/rules.git", "v1", "rules"},
		"https://ci:token@example.com/acme/rules@next/2": {"https://example.com/acme/rules", "next/2", "rules"},
		"git@example.com:acme/rules.git//go@v1":          {"git@example.com:acme/rules.git//go", "v1", "go"},
		"ssh://git@example.com/rules/@v1":                {"ssh://git@example.com/rules/", "v1", "rules"},
		"../rules@main":                                  {"../rules", "main", "rules"},
		"git@example.com:acme/rules.git":                 {},
		"ssh://git@example.com/acme/rules":               {},
		"https://ci:token@example.com/acme/rules":        {},
		"https://example.com/acme/rules@":                {},
	} {
		r, err := ParseRemote(location)
		if got := [3]string{r.Public(), r.Ref, r.Name()}; got != want || (err == nil) == (want[0] == "") {
			t.Errorf("%s: got %q, %v", location, got, err)
		}
	}
}
