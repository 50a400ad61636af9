package format

import (
	"strings"
	"testing"
)

func TestAFindingThatWasBegunIsLost(t *testing.T) {
	nit := `{"reviewer": {"name": "a"}, "findings": [{"title": "Typo", "severity": "nit"}]}`
	for name, document := range map[string]string{
		"trailing comma":   strings.Replace(blockerJSON, "}]", "},]", 1),
		"cut JSON":         blockerJSON[:45],
		"repeated key":     `{"reviewer":{"name":"a"},"findings":[{"title":"x","severity":"critical"}],"findings":[]}`,
		"single quotes":    `{'reviewer': {'name': 'a'}, 'findings': [{'title': 'x', 'severity': 'high'}]}`,
		"in prose":         "Here it is:\n´´´json\n" + blockerJSON[:70],
		"after a nit":      nit + "\n" + blockerJSON[:70],
		"YAML with a tab":  "reviewer: {name: a}\nfindings:\n- title: Leak\n\tseverity: critical\n",
		"YAML, two colons": "reviewer: {name: a}\nfindings:\n  # the worst first\n  - title: Leak: the file: stays open\n",
		"a noisy test":     "It printed this.\n--- FAIL: TestA (0.00s)\nFAIL\n",
		"pytest":           "F  [100%]\nFAILED test_a.py::test_f - assert 1 == 2\n",
		"cut Codex":        codexJSON[:80],
		"cut SARIF":        `{"version": "2.1.0", "runs": [{"results": [{"level": "err`,
		"cut rdjson":       `{"diagnostics": [{"message": "lea`,
		"cut checkstyle":   `<?xml version="1.0"?><checkstyle><file name="a.go"><error line="3" sever`,
	} {
		t.Run(name, func(t *testing.T) { equal(t, lostFinding(wantFailure(t, "", document, "")), true) })
	}
}

func TestAnOutageLosesNoFinding(t *testing.T) {
	for _, document := range []string{
		"", "{}", `{"error": {"message": "Overloaded", "severity": "error"}}`, `{"reviewer": {"name": "a"}, "findings": [`,
		"Error: 429 Too Many Requests\n", "ERROR: stream disconnected before completion", "<html><body>502 Bad Gateway</body></html>",
		"You have hit your usage limit. Try again in 3 hours.\n", "Warning: the model is overloaded\nError: request failed\n",
		"I could not read the diff.\n", "FATAL: no API key\n", "[ERROR] quota exceeded\n", "❌ Review failed: rate limit reached\n",
	} {
		t.Run(document, func(t *testing.T) { equal(t, lostFinding(wantFailure(t, "", document, "")), false) })
	}
}
