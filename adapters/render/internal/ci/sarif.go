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

type object = map[string]any

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool        object        `json:"tool"`
	Invocations []object      `json:"invocations"`
	Properties  object        `json:"properties"`
	ColumnKind  string        `json:"columnKind"`
	Results     []sarifResult `json:"results"`
}

type sarifResult struct {
	RuleID       string          `json:"ruleId"`
	RuleIndex    int             `json:"ruleIndex"`
	Level        string          `json:"level"`
	Message      sarifMessage    `json:"message"`
	Locations    []sarifLocation `json:"locations"`
	Related      []sarifLocation `json:"relatedLocations,omitempty"`
	Fingerprints object          `json:"partialFingerprints"`
	Fixes        []object        `json:"fixes,omitempty"`
	Properties   object          `json:"properties,omitempty"`
}

type sarifMessage struct {
	Text     string `json:"text"`
	Markdown string `json:"markdown,omitempty"`
}

type sarifLocation struct {
	ID       int `json:"id,omitempty"`
	Physical struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   sarifRegion   `json:"region"`
	} `json:"physicalLocation"`
}

type sarifArtifact struct {
	URI  string `json:"uri"`
	Base string `json:"uriBaseId,omitempty"`
}

type sarifRegion struct {
	StartLine int `json:"startLine"`
	EndLine   int `json:"endLine"`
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
	rules, indexes, results := []object{}, map[string]int{}, []sarifResult{}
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
		Runs: []sarifRun{{
			Tool: object{"driver": object{"name": tool, "rules": rules}},
			Invocations: []object{{
				"executionSuccessful":        true, // code scanning refuses any other log; the notifications say what failed
				"toolExecutionNotifications": notifications,
			}},
			Properties: object{"verdict": r.Verdict},
			ColumnKind: "unicodeCodePoints", // required, although no region has columns
			Results:    results,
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
	if it.finding != nil && it.finding.Rule != "" {
		if address := view.WebURL(it.finding.URL); address != "" {
			rule["helpUri"] = address
		}
	}
	return rule
}

func (r report) result(it item, ruleIndex int) sarifResult {
	at := r.somewhere(it)
	result := sarifResult{
		RuleID: it.rule, RuleIndex: ruleIndex,
		Level:        it.level.String(),
		Message:      plainMessage(view.Join("\n\n", it.title, it.plain)),
		Locations:    []sarifLocation{location(0, at)},
		Fingerprints: object{"primaryLocationLineHash": it.id + ":1", "reviewctl/id/v1": it.id},
	}
	result.Message.Markdown = it.markdown() // with single braces, since reviewdog posts it as it is
	for i, other := range it.related() {
		result.Related = append(result.Related, location(i+1, other))
	}
	if replacement, ok := it.replacement(); ok {
		result.Fixes = []object{{"artifactChanges": []object{{
			"artifactLocation": artifact(at.path),
			"replacements": []object{{
				"deletedRegion":   sarifRegion{at.line, at.end},
				"insertedContent": object{"text": replacement},
			}},
		}}}}
	}
	if f := it.finding; f != nil {
		result.Properties = object{"id": f.ID, "label": f.Label, "severity": f.Severity, "blocking": f.Blocking}
	}
	return result
}

func (r report) notifications() []object {
	all := []object{}
	if r.Verdict == schemas.Incomplete {
		all = append(all, notification("error", "The verdict is incomplete. "+r.Meaning()))
	}
	for _, cause := range r.causes() {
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

func plainMessage(s string) sarifMessage {
	return sarifMessage{Text: literal.Replace(s)}
}

func location(id int, at anchor) sarifLocation {
	l := sarifLocation{ID: id}
	l.Physical.Artifact, l.Physical.Region = artifact(at.path), sarifRegion{at.line, at.end}
	return l
}

// delimiters has the colon, or "a:b.go" would have a scheme.
var delimiters = strings.NewReplacer(":", "%3A", "[", "%5B", "]", "%5D")

// artifact gives a path as a URI. A relative reference must not start with a slash.
func artifact(path string) sarifArtifact {
	uri := delimiters.Replace((&url.URL{Path: path}).EscapedPath())
	if strings.HasPrefix(path, "/") {
		return sarifArtifact{URI: "file://" + uri}
	}
	return sarifArtifact{URI: uri, Base: "%SRCROOT%"}
}
