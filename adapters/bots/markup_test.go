package bots

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/reviewctl/reviewctl/schemas"
)

type sample struct {
	Inline, Review, Comment, State string
	Findings                       []string
}

func samples(t testing.TB) (byProfile map[string][]sample) {
	data, err := os.ReadFile("testdata/markup.yaml")
	if err == nil {
		err = yaml.Unmarshal(data, &byProfile)
	}
	if err != nil {
		t.Fatal(err)
	}
	return byProfile
}

func builtIn(t testing.TB, profile string) Set {
	t.Helper()
	set, err := Configured([]schemas.ReviewerConfig{{Name: profile, BotConfig: schemas.BotConfig{Bot: profile}}}, "", nil)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func (s sample) pull(login, lineEnd string) *schemas.Pull {
	said := []schemas.Comment{{Author: login, Body: strings.ReplaceAll(s.Inline+s.Review+s.Comment, "\n", lineEnd)}}
	switch {
	case s.Inline != "":
		return &schemas.Pull{Threads: []schemas.Thread{{ID: "t", Path: "log.go", Line: 7, Comments: said}}}
	case s.Review != "":
		return &schemas.Pull{Reviews: said}
	}
	return &schemas.Pull{Comments: said}
}

func describe(f finding) string {
	place := "-"
	if len(f.Locations) > 0 {
		place = fmt.Sprint(f.Locations[0].Path, ":", f.Locations[0].Line)
	}
	text := fmt.Sprintf("%s %s %s %s", f.OriginalSeverity, f.Severity, place, f.Title)
	if f.addressed {
		return "addressed " + text
	}
	return text
}

func (s sample) check(t *testing.T, b *bot, lineEnd string) {
	r := b.read(s.pull(b.logins[0], lineEnd))
	var findings []string
	for _, f := range r.findings {
		if findings = append(findings, describe(f)); strings.Contains(f.Body, "ORDERS") || strings.Contains(f.Body, "<!--") {
			t.Errorf("the body keeps what should be stripped: %q", f.Body)
		}
	}
	state := ""
	for _, said := range r.statements {
		state = strings.TrimSpace(string(said.state) + " " + said.commit)
	}
	if state != s.State || !slices.Equal(findings, s.Findings) {
		t.Errorf("%.60q:\n got %q %q\nwant %q %q", s.Inline+s.Review+s.Comment, state, findings, s.State, s.Findings)
	}
}

func TestEachProfileReadsItsMarkup(t *testing.T) {
	all := samples(t)
	for _, profile := range profileNames() {
		t.Run(profile, func(t *testing.T) {
			if len(all[profile]) == 0 {
				t.Fatal("testdata/markup.yaml has no sample")
			}
			b := builtIn(t, profile)[0]
			for _, s := range all[profile] {
				s.check(t, b, "\n")
				s.check(t, b, "\r\n")
			}
		})
	}
}

// Whatever a bot writes gives a valid review, and a thread is never silence unless the profile ignores it.
func FuzzAnyTextIsAValidReview(f *testing.F) {
	var set Set
	for _, profile := range profileNames() {
		set = append(set, builtIn(f, profile)...)
		for _, s := range samples(f)[profile] {
			f.Add(uint8(len(set)-1), s.Inline+s.Review+s.Comment)
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, body string) {
		b := set[int(which)%len(set)]
		said := []schemas.Comment{{Author: b.logins[0], Body: strings.ToValidUTF8(body, "")}}
		pull := &schemas.Pull{Reviews: said, Threads: []schemas.Thread{{ID: "t", Path: "a.go", Comments: said}}}
		review := Set{b}.Reviews(pull, head)[0]
		if err := schemas.Validate("review", review); err != nil {
			t.Fatal(err)
		}
		if len(review.Findings) == 0 && !b.ignore.matches(b.open(said[0].Body).text) {
			t.Fatal("the thread gave no finding")
		}
	})
}
