package record

import (
	"math"
	"os"
	"testing"

	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

// FuzzReplay gives the engine hunks, trees and anchors that git and eval would never write.
func FuzzReplay(f *testing.F) {
	stored, err := os.ReadFile("../../../testdata/formats/v1/case.json")
	if err != nil {
		f.Fatal(err)
	}
	policy, err := engine.LoadPolicy(engine.PolicySource{}, nil)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(stored, 0, "")
	f.Add(stored, -1000, "+")
	f.Add(stored, math.MaxInt, "é")
	f.Add(stored, math.MaxInt-1, "é")
	f.Add(stored, schemas.MaxLine, "é")
	f.Fuzz(func(t *testing.T, data []byte, shift int, line string) {
		c, err := Decode("case.json", data)
		if err != nil || c.Change == nil {
			return
		}
		for i := range c.Change.Files {
			file := &c.Change.Files[i]
			file.Hunks = append(file.Hunks, schemas.Hunk{Span: schemas.Span{OldStart: shift, NewStart: shift}, Lines: []string{line, "-a", "+b"}})
		}
		result, err := engine.Evaluate(t.Context(), c.Input(policy))
		if err == nil && len(Differences(result.Report, result.Report)) > 0 {
			t.Fatal("a report differs from itself")
		}
	})
}
