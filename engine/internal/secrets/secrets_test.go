package secrets

import (
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/engine/internal/ground"
	"github.com/reviewctl/reviewctl/schemas"
)

func TestTheKnownScannersAreAValidConfig(t *testing.T) {
	var config schemas.Config
	err := schemas.Decode("config", "scanners.json", scannersJSON, &config)
	if err != nil || len(config.Reviewers) == 0 || len(config.Reviewers) != len(scanners().Reviewers) {
		t.Fatalf("got %d scanners and %v", len(config.Reviewers), err)
	}
}

func TestMarkKnowsLeaksByToolAndRule(t *testing.T) {
	set := func(globs ...string) schemas.Config {
		return schemas.Config{Reviewers: []schemas.ReviewerConfig{{Name: "gitleaks", Secrets: append([]string{}, globs...)}}}
	}
	for _, c := range []struct {
		tool, rule string
		configs    []schemas.Config
		want       bool
	}{
		{"Gitleaks-report", "", nil, true},
		{"Semgrep OSS", "generic.secrets.key", nil, true},
		{"Semgrep OSS", "go.style", nil, false},
		{"lint", "preset > @secretlint/secretlint-rule-github", nil, true},
		{"gitleaks", "aws-key-id", []schemas.Config{set("AWS*key")}, false},
		{"gitleaks", "aws-key-key", []schemas.Config{set("AWS*-*key")}, true},
		{"gitleaks", "key", []schemas.Config{set()}, false},
		{"gitleaks", "aws/key", []schemas.Config{set(), set("aws*")}, true},
	} {
		if got := Mark([]schemas.Finding{{Facts: schemas.Facts{Rule: c.rule}}}, c.tool, c.configs)[0].Secret; got != c.want {
			t.Errorf("%s's %q with %d configs: got %t", c.tool, c.rule, len(c.configs), got)
		}
	}
}

func TestAKeyThatTheCodeNoLongerHasIsMaskedInTheScannersWords(t *testing.T) {
	const commit = " at commit 0123456789abcdef0123456789abcdef01234567"
	if got := Mark([]schemas.Finding{{Title: "Found key_MadeUp0123456789abcd" + commit}}, "gitleaks", nil)[0].Title; got != "Found "+masked+commit {
		t.Errorf("got %q", got)
	}
}

type noFiles struct{}

func (noFiles) Paths() ([]string, error)                 { return nil, nil }
func (noFiles) Read([]string) (map[string][]byte, error) { return nil, nil }

func TestTheValueOnALeakedLineIsMaskedWhereverItStands(t *testing.T) {
	for _, c := range []struct{ code, secret, kept string }{
		{`api_token = "made-up-0123456789-abcdefghij"`, "0123456789-abcd", "api_token"},
		{`"password": "correct horse",`, "correct horse", "password"},
		{`DATABASE=postgres://admin:swordfish@db/main`, "swordfish", "DATABASE"},
		{`password: swordfish # for now`, "swordfish", "password"},
		{`connect(username, "swordfish", timeout);`, "swordfish", "connect"},
		{"-----BEGIN KEY-----\nbWFkZSB1cCBrZXkgbWF0ZXJpYWw=\n-----END KEY-----\nunrelated", "bWFkZSB1cCBrZXkg", "unrelated"},
	} {
		lines := strings.Split("+"+strings.ReplaceAll(c.code, "\n", "\n+"), "\n")
		file := schemas.File{Path: "a", Status: schemas.FileAdded, Hunks: []schemas.Hunk{{Span: schemas.Span{NewStart: 1, NewLines: len(lines)}, Lines: lines}}}
		code, _ := ground.New(&schemas.Change{Files: []schemas.File{file}}, noFiles{}, ".")
		mask, err := NewMask([]schemas.Location{{Path: "a", Line: 1}}, code)
		if err != nil {
			t.Fatal(err)
		}
		given := []schemas.Finding{{Body: c.kept + " is " + c.secret + "…", Fix: &schemas.Fix{Replacement: c.code}}}
		got := Apply(mask, given)[0]
		if got.Body != c.kept+" is "+masked+"…" || got.Fix.Replacement != "" {
			t.Errorf("%s: got %q and the replacement %q", c.code, got.Body, got.Fix.Replacement)
		}
		if !strings.Contains(given[0].Body, c.secret) || given[0].Fix.Replacement != c.code {
			t.Errorf("%s: the input was changed", c.code)
		}
	}
}
