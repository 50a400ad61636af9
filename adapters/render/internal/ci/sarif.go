package ci

import (
	"io"
	"net/url"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/render/internal/jsonout"
	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// maxResults is the most that GitHub accepts in a run. Blockers come first, so they are the last to go.
const maxResults = 25_000

// sarifLog keeps the version before the runs, as the specification advises.
type sarifLog struct {
	Schema  string   `json:"$schema"`
	Version string   `json:"version"`
	Runs    []object `json:"runs"`
}

// SARIF writes one SARIF 2.1.0 run. Every result has exactly one location: code scanning refuses a result with
// none, and reviewdog repeats one with several.
func SARIF(w io.Writer, source *schemas.Report) error {
	r := newReport(source)
	items := r.items()
	notifications := r.notifications()
	if cut := len(items) - maxResults; cut > 0 {
		items = items[:maxResults]
		notifications = append(notifications, notification("warning", view.Count(cut, "finding")+" did not fit in this log"))
	}
	rules, indexes, results := []object{}, map[string]int{}, []object{}
	for _, it := range items {
		if _, known := indexes[it.rule]; !known {
			indexes[it.rule] = len(rules)
			rules = append(rules, sarifRule(it))
		}
		results = append(results, r.result(it, indexes[it.rule]))
	}
	return jsonout.Write(w, sarifLog{
		Schema:  "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		Version: "2.1.0",
		Runs: []object{{
			"tool": object{"driver": object{"name": tool, "rules": rules}},
			"invocations": []object{{
				"executionSuccessful":        true, // code scanning refuses any other log; the notifications say what failed
				"toolExecutionNotifications": notifications,
			}},
			"properties": object{"verdict": r.Verdict},
			"columnKind": "unicodeCodePoints", // required, although no region has columns
			"results":    results,
		}},
	})
}

func sarifRule(it item) object {
	short, full := it.rule, "Reported under the rule "+it.rule+", and judged by the review policy."
	switch {
	case it.finding == nil:
		short, full = it.title, "The policy found the review incomplete, as when its quorum of reviewers is not met."
	case it.finding.Rule == "":
		short, full = "Review finding", "Raised by a reviewer, and judged by the review policy."
	}
	rule := object{
		"id": it.rule, "shortDescription": plainMessage(short), "fullDescription": plainMessage(full),
		"help": plainMessage("`reviewctl explain REPORT ID` tells who raised a finding and why it was judged so."),
	}
	if it.url != "" && it.finding.Rule != "" {
		rule["helpUri"] = it.url
	}
	return rule
}

func (r report) result(it item, ruleIndex int) object {
	at, message := r.somewhere(it), plainMessage(view.Join("\n\n", it.title, it.plain))
	message["markdown"] = it.markdown() // with single braces, since reviewdog posts it as it is
	result := object{
		"ruleId": it.rule, "ruleIndex": ruleIndex, "level": it.level, "message": message,
		"locations":           []object{{"physicalLocation": location(at)}},
		"partialFingerprints": object{"primaryLocationLineHash": it.id + ":1", "reviewctl/id/v1": it.id},
	}
	var related []object
	for i, other := range it.related() {
		related = append(related, object{"id": i + 1, "physicalLocation": location(other)})
		result["relatedLocations"] = related
	}
	if replacement, ok := it.replacement(); ok {
		result["fixes"] = []object{{"artifactChanges": []object{{
			"artifactLocation": artifact(at.path),
			"replacements":     []object{{"deletedRegion": region(at), "insertedContent": object{"text": replacement}}},
		}}}}
	}
	if f := it.finding; f != nil {
		result["properties"] = object{"id": f.ID, "label": f.Label, "severity": f.Severity, "blocking": f.Blocking}
	}
	return result
}

func (r report) notifications() []object {
	all := []object{}
	if r.Verdict == schemas.Incomplete {
		all = append(all, notification("error", "The verdict is incomplete. "+r.Meaning()))
	}
	for _, cause := range r.Causes() {
		all = append(all, notification("warning", cause))
	}
	for _, notice := range r.Report.Report.Notices {
		level := "note"
		if notice.Prominent {
			level = "warning"
		}
		all = append(all, notification(level, view.Cite(notice.Reason, notice.Rule)))
	}
	return all
}

func notification(level, message string) object {
	return object{"level": level, "message": plainMessage(text.Clip(text.Line(message), maxBody))}
}

// literal doubles braces, which mark placeholders, and breaks "[text](target)", which is a link even in plain text.
var literal = strings.NewReplacer("{", "{{", "}", "}}", "](", "] (")

func plainMessage(s string) object { return object{"text": literal.Replace(s)} }

func location(at anchor) object {
	return object{"artifactLocation": artifact(at.path), "region": region(at)}
}

func region(at anchor) object { return object{"startLine": at.line, "endLine": at.end} }

// delimiters has the colon, or "a:b.go" would have a scheme.
var delimiters = strings.NewReplacer(":", "%3A", "[", "%5B", "]", "%5D")

// artifact gives a path as a URI. A relative reference must not start with a slash.
func artifact(path string) object {
	uri := delimiters.Replace((&url.URL{Path: path}).EscapedPath())
	if strings.HasPrefix(path, "/") {
		return object{"uri": "file://" + uri}
	}
	return object{"uri": uri, "uriBaseId": "%SRCROOT%"}
}
