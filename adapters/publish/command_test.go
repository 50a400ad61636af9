package publish

import (
	"fmt"
	"strings"
	"testing"
)

var commandCases = map[string]string{
	"/reviewctl decline 3a9c1e27 no":                "[{decline 3a9c1e27 no}]",
	"\uFEFF /ReviewCtl\u00a0Defer:  later \r\nMore": "[{defer later}]",
	"Hello\n/reviewctl reopen\n/reviewctl rerun":    "[{reopen } {rerun }]",
	"/reviewctl":                                      "[{ }]",
	"/reviewctlx decline":                             "[]",
	"Try /reviewctl decline":                          "[]",
	"> /reviewctl decline":                            "[]",
	"    /reviewctl decline":                          "[]",
	"````\n```\n/reviewctl decline\n````":             "[]",
	"~~~\n/reviewctl decline\n~~~\n/reviewctl reopen": "[{reopen }]",
	"```code```\n/reviewctl reopen":                   "[{reopen }]",
	"<!--\n/reviewctl decline\n-->\n/reviewctl defer": "[{defer }]",
}

func TestCommands(t *testing.T) {
	for body, want := range commandCases {
		if got, _ := Commands(body); fmt.Sprint(got) != want {
			t.Errorf("Commands(%q) = %v, want %s", body, got, want)
		}
	}
}

func FuzzCommands(f *testing.F) {
	for body := range commandCases {
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		commands, _ := Commands(body)
		for _, c := range commands {
			if id, _ := cutID(c.Rest); strings.Contains(c.Rest, "\n") || strings.Trim(id, "0123456789abcdef") != "" {
				t.Errorf("read %q with the id %q", c, id)
			}
		}
		quoted := "> " + strings.ReplaceAll(body, "\n", "\n> ")
		if commands, _ := Commands(quoted); len(commands) > 0 || hasMarker(quoted, summaryMarker) {
			t.Errorf("the quotation %q is not inert", quoted)
		}
	})
}
