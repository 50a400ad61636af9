package panel

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

func TestEachLoneBlockerGoesToAnotherModelThatWorks(t *testing.T) {
	raised := func(id string, blocking bool, names ...string) schemas.ReportFinding {
		finding := schemas.ReportFinding{ID: id, Blocking: blocking}
		for _, name := range names {
			kind := map[string]schemas.Kind{"lint": schemas.KindTool}[name]
			name, severity, _ := strings.Cut(name, ":")
			finding.Sources = append(finding.Sources, schemas.Source{Reviewer: name, Kind: kind, Severity: schemas.Severity(severity)})
		}
		return finding
	}
	findings := []schemas.ReportFinding{
		raised("lone1", true, "a"), raised("lone2", true, "A", "a"), raised("agreed", true, "a", "b"), raised("minor", false, "a"),
		raised("tool", true, "lint"), raised("earlier", false, "a", "c"), raised("everyone", false, "a", "b", "c"),
		raised("nit", true, "a", "b:suggestion"),
	}
	for failed, want := range map[string]string{
		"":   "a: everyone; b: lone1 earlier; c: lone2 nit; ",
		"c":  "a: everyone; b: lone1 lone2 earlier nit; c:; ",
		"bc": "a: everyone; b: earlier; c:; ",
	} {
		var examiners []examiner
		for _, name := range []string{"a", "b", "c"} {
			examiners = append(examiners, examiner{name: name, failed: strings.Contains(failed, name)})
		}
		var got string
		for i, assigned := range assign(findings, []string{"earlier", "everyone"}, examiners) {
			got += examiners[i].name + ":"
			for _, finding := range assigned {
				got += " " + finding.ID
			}
			got += "; "
		}
		if got != want {
			t.Errorf("with %q failed: got %q", failed, got)
		}
	}
}

func TestNamesChooseReviewersAdaptersAndModels(t *testing.T) {
	config := schemas.Config{Reviewers: []schemas.ReviewerConfig{
		{Name: "claude", Trust: "low"}, {Name: "Local", RunConfig: schemas.RunConfig{Adapter: "openai", Model: "small"}},
	}}
	chosen, err := Choose(config, []string{"Claude", " codex", "local:qwen3:32b"})
	var got []string
	for _, r := range chosen {
		got = append(got, r.Name+"/"+r.Adapter+"/"+r.Model+"/"+r.Trust)
	}
	if err != nil || fmt.Sprint(got) != "[claude/claude//low codex/codex// Local/openai/qwen3:32b/]" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestTerminalKeepsOneLiveLineForEachReviewer(t *testing.T) {
	var out strings.Builder
	display := NewDisplay(&out, 40)
	display.Show(Event{Reviewer: "a", Text: "reviewing"})
	display.Show(Event{Reviewer: "b", Text: "waiting\n\x1b[31m" + strings.Repeat("x", 100)})
	display.Show(Event{Reviewer: "a", Text: "complete", Done: true})
	display.Close()
	if got := out.String(); !strings.Contains(got, "\x1b[2F\x1b[Ja: complete\n") || !strings.HasSuffix(got, "x…\n\x1b[1F\x1b[J") || strings.Contains(got, "\x1b[31m") {
		t.Errorf("got %q", got)
	}
}

func FuzzFileNamesAreVisibleLocalAndDistinct(f *testing.F) {
	f.Add("../a", ".._a")
	f.Add(".hidden", "a.cross-examination")
	f.Fuzz(func(t *testing.T, a, b string) {
		name := fileName("x" + a)
		if !filepath.IsLocal(name) || strings.ContainsAny(name, `./\`) || len(name) > 100 {
			t.Errorf("got %q", name)
		}
		if name == fileName("x"+b) && strings.ToLower("x"+a) != strings.ToLower("x"+b) { //nolint:staticcheck // folding joins more than lowering does
			t.Errorf("both are %q", name)
		}
	})
}

func TestTwoModelsOfOneAdapterGetTheirOwnNames(t *testing.T) {
	chosen, err := Choose(schemas.Config{}, []string{"openai:qwen3:32b", "OpenAI:gpt-5.5", "claude:opus"})
	var got string
	for _, reviewer := range chosen {
		got += fmt.Sprintf("%s=%s/%s ", reviewer.Name, reviewer.Adapter, reviewer.Model)
	}
	if want := "openai:qwen3:32b=openai/qwen3:32b openai:gpt-5.5=openai/gpt-5.5 claude=claude/opus "; got != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
