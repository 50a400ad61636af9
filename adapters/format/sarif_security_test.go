package format

import (
	"fmt"
	"testing"
)

func TestSARIFSaysWhatIsASecurityResult(t *testing.T) {
	for _, c := range []struct{ rule, result, want string }{
		{`{"security-severity":"7.0"}`, `{}`, "important security false"},
		{`{"security-severity":6.9}`, `null`, "suggestion security false"},
		{`{"security-severity":"2"}`, `{"security-severity":9.8}`, "important security false"},
		{`{"tags":["style","Security"]}`, `{}`, "suggestion security false"},
		{`{}`, `{"impact":"security"}`, "suggestion security false"},
		{`{"tags":["secret"]}`, `{}`, "suggestion security true"},
		{`{"tags":{"a":1},"security-severity":[]}`, `"odd"`, "suggestion  false"},
	} {
		f := readComplete(t, `{"runs":[{"tool":{"driver":{"name":"s","rules":[{"id":"R","properties":`+c.rule+`}]}},
			"results":[{"ruleId":"R","level":"warning","message":{"text":"m"},"properties":`+c.result+`}]}]}`).Findings[0]
		equal(t, fmt.Sprintf("%s %s %t", f.Severity, f.Category, f.Secret), c.want)
	}
}

func TestARulesDescriptionIsTheTitleOfAMessageOfSeveralLines(t *testing.T) {
	findings := readComplete(t, `{"runs":[{"tool":{"driver":{"name":"s","rules":[{"id":"R","shortDescription":{"text":"Old zlib"}}]}},
		"results":[{"ruleId":"R","message":{"text":"Package: zlib\nFixed in: 2"}},{"ruleId":"R","message":{"text":"One line\n"}}]}]}`).Findings
	equal(t, []string{findings[0].Title, findings[0].Body, findings[1].Title}, []string{"Old zlib", "Package: zlib\nFixed in: 2", "One line"})
}
