package format

import (
	"regexp"
	"slices"

	"github.com/reviewctl/reviewctl/schemas"
)

// findingStart matches the start of a list's first finding in JSON, YAML or XML, however broken the rest is, and a
// failed test or a result among a tool's other lines. An outage's message has none of these.
var findingStart = regexp.MustCompile(`(?i)\b(?:findings|issues|comments|results|diagnostics|vulnerabilities|problems|bugs)\\?["']?\s*:\s*(?:#.*\s*)*(?:\[\s*[^\]\s]|-\s|\{\s*[^}\s])` +
	`|(?:^|[\n{,])[\s-]*\\?["']?severity\\?["']?\s*:\s*\\?["']?(?:crit|block|import|high|major|p[01])|["']code_location["']|<(?:error|failure)\s+\w+=` +
	`|(?m:^(?:--- FAIL: |(?-i:FAILED) \S+::|\S+\.\w+:\d+:\d+: ))`)

// markBegun tells a document that broke with a finding in it from an outage. Only the first rules out a merge.
func markBegun(data []byte, reviews ...schemas.Review) []schemas.Review {
	yielded := slices.ContainsFunc(reviews, func(r schemas.Review) bool { return len(r.Findings) > 0 || losesFinding(r) })
	if i := slices.IndexFunc(reviews, func(r schemas.Review) bool { return len(r.Problems) > 0 }); i >= 0 && !yielded && findingStart.Match(data) {
		reviews[i].Problems[0].LostFinding = true
	}
	return reviews
}

func losesFinding(r schemas.Review) bool {
	return slices.ContainsFunc(r.Problems, func(p schemas.Problem) bool { return p.LostFinding })
}
