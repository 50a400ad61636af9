package cli

import (
	"context"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/schemas"
)

func TestAChangeCannotLoosenItsOwnGate(t *testing.T) {
	if err := flag.Set("rapid.checks", "20"); err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	run := func(script string) {
		cmd := exec.CommandContext(t.Context(), "sh", "-ec", script)
		cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "GIT_CONFIG_NOSYSTEM=1"}
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	run(`git init -q -b main; git config user.name test; git config user.email test@example.invalid
		mkdir .reviewctl; echo 'conventions: [{id: secret, message: No secrets, forbid: SECRET}]' >.reviewctl/config.yaml
		git add -A; git commit -qm Start`)

	const everything = `contains {"finding": f.id, "reason": "fine"} if some f in input.findings`
	edits := rapid.SampledFrom([][2]string{
		{".reviewctl/config.yaml", "rules: {gate.important: {enabled: false}}"},
		{".reviewctl/config.yaml", "waivers: [{rule: conventions.secret, reason: fine, owner: me}]"},
		{".reviewctl/config.yaml", ""},
		{".reviewctl/config.yaml", "{"},
		{".reviewctl/policy/a.rego", "package reviewctl.rules.repo.a\nexcuse " + everything},
		{".reviewctl/policy/b.rego", "package reviewctl.rules.repo.b\ndrop " + everything},
		{".gitattributes", "* -diff"},
		{".gitattributes", "* binary"},
	})
	rapid.Check(t, func(t *rapid.T) {
		run(`git checkout -q -B work main; mkdir -p .reviewctl/policy; echo SECRET >notes.txt`)
		for _, edit := range rapid.SliceOfN(edits, 1, 3).Draw(t, "edits") {
			if err := os.WriteFile(filepath.Join(dir, edit[0]), []byte(edit[1]), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		run(`git add -A; git commit -qm Loosen`)

		session, err := judge.Open(context.Background(), judge.Options{Dir: dir, Base: "main"})
		if err != nil {
			t.Fatal(err)
		}
		defer session.Close()
		result, err := session.Evaluate(context.Background(), judge.Evidence{})
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range result.Report.Findings {
			if f.Rule == "conventions.secret" && f.Blocking && result.Report.Verdict == schemas.MergeWithFixes {
				return
			}
		}
		t.Fatalf("the base's convention does not block: %+v", result.Report)
	})
}
