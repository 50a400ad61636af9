package format

import (
	"bytes"
	"slices"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

func register(t *testing.T, r Reader) {
	before := slices.Clone(readers)
	t.Cleanup(func() { readers = before })
	Register(r)
}

func TestARegisteredReaderIsDetectedBeforeTheBuiltInOnes(t *testing.T) {
	register(t, Reader{
		Name:   "house",
		Detect: func(data []byte) bool { return bytes.Contains(data, []byte(`"house"`)) },
		Read: func(string, []byte) []schemas.Review {
			return []schemas.Review{{Findings: []schemas.Finding{{Title: "ours", Severity: schemas.Critical}}}}
		},
	})
	review := readComplete(t, `{"runs": [], "house": 1}`)
	equal(t, review.Reviewer.Name+" "+brief(review.Findings), "in critical ours")
	equal(t, brief(readAll(t, "house", "anything")[0].Findings), "critical ours")
	wantFailure(t, "house", "", "the file is empty")
	wantFailure(t, "", `{"runs": []}`, "no runs")
}

func TestAReaderThatGivesNothingIsAFailedReview(t *testing.T) {
	register(t, Reader{Name: "mute", Read: func(string, []byte) []schemas.Review { return nil }})
	wantFailure(t, "mute", "text", "gave no review")
}

func TestRegisterRefusesANameThatCannotBeDeclared(t *testing.T) {
	for _, name := range []string{"sarif", "base", "c", "Upper", "a:b", ""} {
		t.Run(name, func(t *testing.T) {
			defer func() { equal(t, recover() != nil, true) }()
			register(t, writtenReader(name))
		})
	}
}
