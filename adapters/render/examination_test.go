package render

import (
	"io"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/adapters/render/internal/rendertest"
	"github.com/reviewctl/reviewctl/adapters/render/markdown"
	"github.com/reviewctl/reviewctl/schemas"
)

func disputed(t *testing.T) *schemas.Report {
	r := rendertest.Sample(t)
	r.Findings[0].Disputed = true
	r.Findings[0].Assessments = []schemas.Judgement{
		{Reviewer: "eve", Result: "overstated", Reason: "OnlyAtStartUp", Examined: schemas.Examined{Likelihood: new(0.35)}},
	}
	r.Reviewers[0].Usage.CostUSD, r.Reviewers[0].Examination.CostUSD = 0.5, 0.2
	return r
}

func TestADisputeIsInEveryOutput(t *testing.T) {
	r := disputed(t)
	outputs := map[string]string{"explain": explained(t, r), "summary": markdown.Summary(r, 60_000, nil), "comment": markdown.Finding(r.Findings[0])}
	for _, format := range Names() {
		outputs[format] = rendered(t, format, r, Options{})
	}
	if !strings.Contains(outputs["agent"], "OnlyAtStartUp") || strings.Contains(outputs["agent"], "reviewctl resolve") {
		t.Errorf("an agent should get the reason, and no way to decline:\n%s", outputs["agent"])
	}
	// JSON has the fields themselves, and the others have no room.
	for _, format := range []string{"json", "line", "patch", "agent"} {
		delete(outputs, format)
	}
	id := r.Findings[0].ID
	for name, output := range outputs {
		for _, want := range []string{"Disputed by eve", "OnlyAtStartUp", "likelihood 0.35", "reviewctl resolve " + id + " --as declined", "/reviewctl decline " + id} {
			if !strings.Contains(output, want) {
				t.Errorf("%s lacks %q", name, want)
			}
		}
	}
	r.Findings[0].Status, r.Findings[0].Blocking = schemas.Declined, false
	if strings.Contains(rendered(t, "html", r, Options{}), "Disputed") {
		t.Error("a declined finding is still disputed")
	}
}

func TestTheExaminationsCostIsGivenApart(t *testing.T) {
	for _, format := range []string{"text", "markdown", "html"} {
		if output := strings.ReplaceAll(rendered(t, format, disputed(t), Options{}), `\`, ""); !strings.Contains(output, "$0.50 (examination $0.20)") {
			t.Errorf("%s is:\n%s", format, output)
		}
	}
}

func TestAFormatCannotBeReplaced(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("a second json format was registered")
		}
	}()
	Register("json", func(io.Writer, *schemas.Report, Options) error { return nil })
}
