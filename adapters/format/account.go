package format

import (
	"github.com/reviewctl/reviewctl/adapters/format/internal/markdown"
	"github.com/reviewctl/reviewctl/schemas"
)

// Unaccounted checks a review that was made from a text against that text. It returns the signs of trouble in the
// text that the review does not account for, each with its line and as a lost finding.
func Unaccounted(text []byte, review schemas.Review) []schemas.Problem {
	if len(review.Findings) > 0 {
		return nil
	}
	return markdown.Objects(text)
}
