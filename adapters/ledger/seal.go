package ledger

import (
	"bytes"
	"compress/gzip"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/reviewctl/reviewctl/schemas"
)

const (
	sealFormat = "v1"
	// maxExpanded bounds the ledger as JSON, in both directions.
	maxExpanded = 4 << 20
)

var errDamaged = errors.New("is damaged")

// Seal turns a ledger into one line of text and back. The line is good for one pull request, and is signed if
// there is a key. It has no hyphen, so it cannot end an HTML comment.
type Seal struct{ Pull, Key string }

// Contents is what is sealed.
type Contents struct {
	Ledger *schemas.Ledger
	Loss   *Loss
	// Unchecked is set by Open when there is a signature and no key.
	Unchecked bool
}

// Loss records that earlier rounds could not be read. It travels with the ledger from then on, or running
// again would turn the lost blockers into a pass.
type Loss struct {
	// Cause completes the sentence "the ledger ...".
	Cause string `json:"cause"`
	// Since is the time of the last output that is known to be affected.
	Since time.Time `json:"since"`
}

// envelope is written with a ledger, and read with its text, which is then validated.
type envelope[L any] struct {
	Pull   string `json:"pull"`
	Loss   *Loss  `json:"loss,omitempty"`
	Ledger L      `json:"ledger"`
}

// seal returns the format, the data and any signature, or "" if the data is larger than limit.
func (s Seal) seal(c Contents, limit int) (string, error) {
	data, err := json.Marshal(envelope[*schemas.Ledger]{Pull: s.Pull, Loss: c.Loss, Ledger: c.Ledger})
	if err != nil || len(data) > maxExpanded {
		return "", err
	}
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	_, err = zip.Write(data)
	if err := errors.Join(err, zip.Close()); err != nil {
		return "", err
	}
	switch encoded := base64.StdEncoding.EncodeToString(packed.Bytes()); {
	case len(encoded) > limit:
		return "", nil
	case s.Key == "":
		return sealFormat + " " + encoded, nil
	default:
		return sealFormat + " " + encoded + " " + s.sign(encoded), nil
	}
}

func (s Seal) sign(data string) string {
	mac := hmac.New(sha256.New, []byte(s.Key))
	mac.Write([]byte("reviewctl ledger " + sealFormat + " " + data))
	return hex.EncodeToString(mac.Sum(nil))
}

// Open reads what Pack wrote, and checks the signature before it unpacks anything. Its error completes the
// sentence "the ledger ...".
func (s Seal) Open(sealed string) (Contents, error) {
	fields := strings.Fields(sealed)
	switch {
	case len(fields) < 2 || len(fields) > 3 || len(fields[1]) > largestShare:
		return Contents{}, errDamaged
	case fields[0] != sealFormat:
		return Contents{}, errors.New("is from another version of reviewctl")
	case s.Key != "" && len(fields) == 2:
		return Contents{}, errors.New("is not signed")
	case s.Key != "" && !hmac.Equal([]byte(fields[2]), []byte(s.sign(fields[1]))):
		return Contents{}, errors.New("has a wrong signature: it was edited, or signed with another key")
	}
	e, err := unpack(fields[1])
	if err != nil {
		return Contents{}, err
	}
	if e.Pull != s.Pull {
		return Contents{}, errors.New("was copied from another pull request")
	}
	rounds, err := Decode("the summary comment", e.Ledger)
	if err != nil {
		return Contents{}, errors.New("is damaged, or from another version of reviewctl")
	}
	rounds.Decisions = []schemas.Decision{} // those in a ledger are trusted, and this one is not
	return Contents{Ledger: rounds, Loss: e.Loss, Unchecked: s.Key == "" && len(fields) == 3}, nil
}

func unpack(encoded string) (e envelope[json.RawMessage], err error) {
	zip, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	if err != nil {
		return e, errDamaged
	}
	data, err := io.ReadAll(io.LimitReader(zip, maxExpanded+1))
	if len(data) > maxExpanded {
		return e, fmt.Errorf("expands to more than %d MiB", maxExpanded>>20)
	}
	if err != nil || json.Unmarshal(data, &e) != nil {
		return e, errDamaged
	}
	return e, nil
}

// Attach packs a report's ledger into it, so that another job can publish both. It is not signed: the job that
// judges need not have the key.
func (s Seal) Attach(report *schemas.Report, l *schemas.Ledger) error {
	sealed, err := Seal{Pull: s.Pull}.Pack(Contents{Ledger: l})
	report.Memory = strings.TrimPrefix(sealed, sealFormat+" ")
	return err
}

// Attached returns the ledger that Attach left in a report, or nil.
func (s Seal) Attached(report *schemas.Report) (*schemas.Ledger, error) {
	if report.Memory == "" {
		return nil, nil
	}
	c, err := Seal{Pull: s.Pull}.Open(sealFormat + " " + report.Memory)
	if err != nil {
		return nil, fmt.Errorf("the ledger in the report %w; judge the pull request again", err)
	}
	return c.Ledger, nil
}
