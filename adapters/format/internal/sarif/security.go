package sarif

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/reviewctl/reviewctl/schemas"
)

// highScore is where CVSS, and GitHub's code scanning, begin to call a score high.
const highScore = 7

// properties is what a property bag says about security.
type properties struct {
	score            float64
	security, secret bool
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom. A bag may hold anything, so no shape of it is an error.
func (p *properties) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() != '{' {
		return dec.SkipValue()
	}
	var bag struct {
		Score  any `json:"security-severity"`
		Tags   any `json:"tags"`
		Impact any `json:"impact"`
	}
	err := json.UnmarshalDecode(dec, &bag)
	if bag.Score != nil {
		p.score, _ = strconv.ParseFloat(strings.TrimSpace(fmt.Sprint(bag.Score)), 64)
	}
	p.security = p.score > 0
	tags, _ := bag.Tags.([]any)
	for _, tag := range append(tags, bag.Impact) {
		word, _ := tag.(string)
		switch strings.ToLower(word) {
		case "secret", "secrets":
			p.secret, p.security = true, true
		case "security":
			p.security = true
		}
	}
	return err
}

func markSecurity(f *schemas.Finding, result, rule properties) {
	if result.security || rule.security {
		f.Category = "security"
	}
	if f.Secret = result.secret || rule.secret; f.Secret {
		f.Impact = "security"
	}
	if cmp.Or(result.score, rule.score) >= highScore && f.Severity == schemas.Suggestion {
		f.Severity = schemas.Important
	}
}
