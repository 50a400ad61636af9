package patch

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

func addition(name string, lines int) string {
	return fmt.Sprintf("--- /dev/null\n+++ b/%s\n@@ -0,0 +1,%d @@\n", name, lines) + strings.Repeat("+\n", lines)
}

func readAndParse(diff string) ([]schemas.File, error) {
	data, err := Read(strings.NewReader(diff))
	if err != nil {
		return nil, err
	}
	return Parse(data)
}

func TestReadKeepsADiffThatFits(t *testing.T) {
	for _, tc := range readable {
		if data, err := Read(strings.NewReader(tc.diff)); err != nil || string(data) != tc.diff {
			t.Errorf("%s: got %q, %v", tc.name, data, err)
		}
	}
}

func TestTheLargestFileIsLeftUnread(t *testing.T) {
	huge, rest := "diff -ruN a/huge b/huge\n"+addition("huge", maxLines-10), "diff -ruN a/rest b/rest\n"+addition("rest", 20)
	for _, diff := range []string{huge + rest + plain, rest + huge + plain} {
		files, err := readAndParse(diff)
		if err != nil || len(files) != 3 {
			t.Fatalf("got %d files, %v", len(files), err)
		}
		for _, f := range files {
			if isHuge := f.Path == "huge"; f.TooLarge != isHuge || (len(f.Hunks) == 0) != isHuge || isHuge && f.Status != schemas.FileAdded {
				t.Errorf("%s is %s, with %d hunks; too large: %v", f.Path, f.Status, len(f.Hunks), f.TooLarge)
			}
		}
	}
}

func TestAnUnreadFileHidesNoOther(t *testing.T) {
	if _, err := readAndParse(addition("huge", maxLines) + addition("next", 1)); err == nil {
		t.Error("a file whose header ran on from unread hunks was not noticed")
	}
}

func TestTooManyLargeFilesAreRefused(t *testing.T) {
	_, err := Read(strings.NewReader(strings.Repeat("diff\n"+addition("f", maxLines/500), 500+2*maxUnreadFiles)))
	if err == nil || !strings.Contains(err.Error(), "split the change") {
		t.Errorf("got %v", err)
	}
}
