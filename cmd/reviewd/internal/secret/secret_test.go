package secret

import (
	"log/slog"
	"strings"
	"testing"
)

func TestLogsHoldNoSecret(t *testing.T) {
	var set Set
	var out strings.Builder
	set.Add(`pass"<word`, "prefix", "prefix-and-more", "none")
	slog.New(slog.NewJSONHandler(set.Writer(&out), nil)).Info(`pass"<word`, "a", "prefix-and-more", "b", Basic("prefix"), "c", "none")
	if want := `"msg":"[redacted]","a":"[redacted]","b":"[redacted]","c":"none"}`; !strings.Contains(out.String(), want) {
		t.Errorf("logged %s", &out)
	}
}

func FuzzRedact(f *testing.F) {
	f.Add("before ", "0123456789", " after")
	f.Fuzz(func(t *testing.T, before, value, after string) {
		if len(value) < minLength || strings.ContainsAny(value, "[]") || strings.Contains(mask, value) {
			t.Skip()
		}
		var set Set
		set.Add(value)
		if got := set.Redact(before + value + after); strings.Contains(got, value) {
			t.Errorf("%q is still in %q", value, got)
		}
	})
}
