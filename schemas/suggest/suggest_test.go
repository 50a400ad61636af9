package suggest

import (
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	keys := []string{"title", "line", "end_line", "id", "side", "severity", "fix", "fit"}
	for word, want := range map[string]string{
		"titel": "title", "TITLE": "title", "endLine": "end_line", "lines": "line", "di": "id", "sevrty": "severity",
		"fib": "fit", "colour": "", "x": "", "": "", strings.Repeat("a", 1<<20): "",
	} {
		if got, ok := Nearest(word, keys); got != want || ok != (want != "") {
			t.Errorf("Nearest(%.20q) = %q, %t; want %q", word, got, ok, want)
		}
	}
}
