package engine_test

import (
	"errors"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/engine"
)

func noticeRule(t *testing.T, body string) engine.Input {
	policy, err := load(map[string]string{"a.rego": "package reviewctl.rules.repo.a\nnotice contains {\"reason\": reason} if {\n" + body + "\n}"})
	if err != nil {
		t.Fatal(err)
	}
	return engine.Input{Policy: policy, Now: today}
}

func TestARuleThatNeverEndsIsStopped(t *testing.T) {
	in := noticeRule(t, `some a in numbers.range(1, 100000); some b in numbers.range(1, 100000); a + b < 0; reason := "never"`)
	in.Timeout = 50 * time.Millisecond
	if _, err := engine.Evaluate(t.Context(), in); !errors.Is(err, engine.ErrDeadline) {
		t.Fatalf("got %v, want ErrDeadline", err)
	}
}

func TestRulesReadTimesInUTCWhereverTheyRun(t *testing.T) {
	const zone = "America/New_York"
	if os.Getenv("TZ") != zone {
		again := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		again.Env = append(os.Environ(), "TZ="+zone)
		if out, err := again.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	in := noticeRule(t, `noon := time.parse_ns("RFC822", "02 Jan 26 12:00 EST")
		reason := sprintf("%v", [time.clock([noon, trim_space(" Local")])])`)
	if got := evaluate(t, in).Report.Notices[0].Reason; got != "[12, 0, 0]" {
		t.Errorf("got %s, want noon", got)
	}
}
