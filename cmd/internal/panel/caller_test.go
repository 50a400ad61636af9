//go:build unix

package panel

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/adapters/sandbox"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/schemas"
)

func TestAKeptReviewOutlivesTheDeadline(t *testing.T) {
	tree := t.TempDir()
	if err := os.WriteFile(filepath.Join(tree, "a.txt"), []byte("new\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	session, err := judge.Open(t.Context(), judge.Options{Diff: "-", Tree: tree, Stdin: strings.NewReader("--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-old\n+new\n")})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	kept := map[string]schemas.Review{}
	past := time.Now().Add(-time.Second)
	for i, step := range []struct {
		deadline time.Time
		want     schemas.ReviewStatus
		kept     int
	}{{past, schemas.Failed, 0}, {time.Time{}, schemas.Complete, 1}, {past, schemas.Complete, 1}} {
		reviews, err := Run(t.Context(), session, judge.Evidence{}, Options{
			Reviewers: []schemas.ReviewerConfig{{Name: "a", RunConfig: schemas.RunConfig{
				Adapter: "command", Command: []string{"echo", `{"reviewer": {"name": "a"}, "findings": []}`},
			}}},
			Out: t.TempDir(), Tree: tree, Sandbox: sandbox.Options{Mode: sandbox.Off}, Deadline: step.deadline, Kept: kept,
			Ended: func(key string, review schemas.Review) error {
				if key != "" {
					kept[key] = review
				}
				return nil
			},
		})
		if err != nil || reviews[0].Status != step.want || len(kept) != step.kept {
			t.Errorf("run %d gives %+v, %v, with %d kept", i, reviews, err, len(kept))
		}
	}
}
