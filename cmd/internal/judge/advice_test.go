package judge

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/engine"
)

func TestErrorsRecommendFlagsOnlyToACallerThatHasThem(t *testing.T) {
	dir := t.TempDir()
	setUp := exec.CommandContext(t.Context(), "sh", "-ec", `git init -q
		commit() { git add -A; git -c user.name=t -c user.email=t@example.invalid commit -q --allow-empty -m "$1"; git tag "$1"; }
		commit sound; mkdir .reviewctl; echo 'nonsense: 1' >.reviewctl/config.yaml; commit broken`)
	setUp.Dir, setUp.Env = dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	if out, err := setUp.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, noFlags := range []bool{false, true} {
		_, empty := Open(t.Context(), Options{Dir: dir, Base: "sound", Head: "sound", NoFlags: noFlags})
		_, broken := Open(t.Context(), Options{Dir: dir, Base: "broken", NoFlags: noFlags})
		late := Options{NoFlags: noFlags}.adviseTimeout(engine.ErrDeadline)
		for want, err := range map[string]error{"is empty": empty, "does not load": broken, "past its deadline": late} {
			if got := fmt.Sprint(err); !strings.Contains(got, want) || strings.Contains(got, " --") == noFlags {
				t.Errorf("with NoFlags %t: %s; want %q", noFlags, got, want)
			}
		}
	}
}
