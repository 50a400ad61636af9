package ci

import (
	"io"

	"github.com/reviewctl/reviewctl/adapters/render/internal/jsonout"
	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// CodeQuality writes GitLab's Code Quality report.
func CodeQuality(w io.Writer, source *schemas.Report) error {
	r := newReport(source)
	issues := []object{}
	for _, it := range r.items() {
		at := r.somewhere(it)
		severity := map[level]string{levelError: "critical", levelWarning: "minor", levelNote: "info"}[it.level]
		description := view.Join(" — ", it.title, it.elsewhere)
		if it.finding == nil {
			severity, description = "blocker", view.Join(": ", it.title, text.Line(it.plain))
		} else if it.finding.Blocking && it.finding.Severity == schemas.Critical {
			severity = "blocker"
		}
		issues = append(issues, object{
			"type": "issue", "description": description, "check_name": it.rule, "fingerprint": it.id,
			"severity": severity, "content": object{"body": it.markdown()},
			"location": object{"path": at.path, "lines": object{"begin": at.line, "end": at.end}},
		})
	}
	return jsonout.Write(w, issues)
}
