package forge

import (
	"regexp"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/forge/world"
	"github.com/reviewctl/reviewctl/schemas"
)

func TestCalibrateReadsPublishedLedgers(t *testing.T) {
	world.Each(t, func(t *testing.T, w world.World) {
		j, a := newJob(t, w), w.Address()
		calibrate := []string{"calibrate", "--last", "5", "--forge", a.Kind, "--forge-url", a.URL, "--repo", a.Repo, "--bot-login", a.Bot}
		if output := j.run(2, calibrate...); !strings.Contains(output, "found no ledger in the last 5 pull requests") {
			t.Errorf("before any publication:\n%s", output)
		}

		finding := schemas.Finding{ID: "a", Title: "Division by zero", Severity: schemas.Important, Locations: []schemas.Location{{Path: "a.go", Line: 10}}}
		eval := j.named("eval", "--publish", j.review(finding), j.write("examiner.json", map[string]any{
			"reviewer": map[string]string{"name": "examiner"}, "findings": []any{},
			"assessments": []any{map[string]any{"finding": "model/a", "result": "confirmed", "likelihood": 0.35}},
		}))
		w.Say("maintainer", "/reviewctl decline "+j.on(j.judge(1, eval...), finding).ID+" count is never zero")
		j.judge(0, eval...)

		j.env["REVIEWCTL_TOKEN"] = a.ReadOnlyToken
		if output := j.run(0, calibrate...); !regexp.MustCompile(`lenient +- +1 of 1`).MatchString(output) {
			t.Errorf("after a decline:\n%s", output)
		}
	})
}
