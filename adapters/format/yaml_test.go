package format

import "testing"

func TestYAMLInAShapeOfItsOwn(t *testing.T) {
	for document, want := range map[string]string{
		"schema: 1\ngate: CONCERNS\nreviewer: Quinn\ntop_issues:\n  - {severity: high, finding: No rate limit}\n": "I",
		"schema: 1\ngate: PASS\nreviewer: Quinn\ntop_issues: []\n":                                                "clean",
		"review:\n  findings:\n    - severity: blocker\n      title: The id is kept\n":                            "C",
		"gate: FAIL\ntop_issues: []\n":                                        "lost",
		"gate: PASS\n---\nissues:\n  - {severity: high, title: A leak}\n":     "",
		"old: &a [{severity: high, title: A leak}]\ngate: PASS\nissues: *a\n": "",
		"reviewer: {name: ash}\nfindings: []\nfindngs: [{title: A leak}]\n":   "",
	} {
		got := outcome(Read("gate.yml", "", []byte(document))[0])
		if got != want && (want != "" || got == "clean") {
			t.Errorf("got %s, want %q, for\n%s", got, want, document)
		}
	}
}

func FuzzOwnYAML(f *testing.F) {
	fuzzFormat(f, "", "summary: One bug.\nfindings:\n  - {title: Leak, severity: Major, file: a.go, line: 8}\n")
}
