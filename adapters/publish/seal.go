package publish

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
	"slices"
	"sync"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/ledger"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	sealFormat = "v1"
	// maxExpanded bounds the ledger as JSON, in both directions.
	maxExpanded = 4 << 20
)

// The errors of opening complete the sentence "the ledger ...".
var errDamaged = errors.New("is damaged")

// memory is what travels in the summary.
type memory struct {
	Ledger *schemas.Ledger
	Loss   *loss
	// unchecked is set when there is a signature and no key.
	unchecked bool
}

// envelope is written with a ledger, and read with its text, which is then validated.
type envelope[L any] struct {
	Pull   string `json:"pull"`
	Loss   *loss  `json:"loss,omitempty"`
	Ledger L      `json:"ledger"`
}

// sealer ties a ledger to one pull request.
type sealer struct{ pull, key string }

func (t *Target) sealer(pull forge.Pull) sealer {
	return sealer{pull: fmt.Sprintf("%d#%d", pull.RepoID, t.options.Number), key: t.options.Key}
}

// seal returns the marker that holds a memory, or "" if that is larger than limit.
func (s sealer) seal(m memory, limit int) (string, error) {
	data, err := json.Marshal(envelope[*schemas.Ledger]{Pull: s.pull, Loss: m.Loss, Ledger: m.Ledger})
	if err != nil || len(data) > maxExpanded {
		return "", err
	}
	packed, err := compress(data, base64.StdEncoding.DecodedLen(limit))
	if packed == nil {
		return "", err
	}
	// This alphabet has no hyphen, so the data cannot end the HTML comment.
	fields := []string{sealFormat, base64.StdEncoding.EncodeToString(packed)}
	if s.key != "" {
		fields = append(fields, s.sign(fields[1]))
	}
	if sealed := marker(ledgerMarker, fields...); len(sealed) <= limit {
		return sealed, nil
	}
	return "", nil
}

// A compressor is a megabyte of tables, and trimming can need one twenty times.
var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

// compress gives up, and returns nil, as soon as the result is larger than limit.
func compress(data []byte, limit int) ([]byte, error) {
	var packed bytes.Buffer
	zip := compressors.Get().(*gzip.Writer)
	defer compressors.Put(zip)
	zip.Reset(&packed)
	for part := range slices.Chunk(data, 16<<10) {
		if _, err := zip.Write(part); err != nil || packed.Len() > limit {
			return nil, err
		}
	}
	if err := zip.Close(); err != nil {
		return nil, err
	}
	return packed.Bytes(), nil
}

func (s sealer) sign(data string) string {
	mac := hmac.New(sha256.New, []byte(s.key))
	mac.Write([]byte("reviewctl ledger " + sealFormat + " " + data))
	return hex.EncodeToString(mac.Sum(nil))
}

// open reads the marker at the start of a text. The signature is checked before anything is unpacked.
func (s sealer) open(text string) (memory, error) {
	fields, _, found := cutMarker(text, ledgerMarker)
	switch {
	case !found:
		return memory{}, errors.New("is missing from the summary comment")
	case len(fields) < 2 || len(fields) > 3 || len(fields[1]) > maxBody:
		return memory{}, errDamaged
	case fields[0] != sealFormat:
		return memory{}, errors.New("is from another version of reviewctl")
	case s.key != "" && len(fields) == 2:
		return memory{}, errors.New("is not signed")
	case s.key != "" && !hmac.Equal([]byte(fields[2]), []byte(s.sign(fields[1]))):
		return memory{}, errors.New("has a wrong signature: it was edited, or signed with another key")
	}
	e, err := unpack(fields[1])
	if err != nil {
		return memory{}, err
	}
	if e.Pull != s.pull {
		return memory{}, errors.New("was copied from another pull request")
	}
	rounds, err := ledger.Decode("the summary comment", e.Ledger)
	if err != nil {
		return memory{}, errors.New("is damaged, or from another version of reviewctl")
	}
	rounds.Decisions = []schemas.Decision{} // those in a ledger are trusted, and this one is not
	return memory{Ledger: rounds, Loss: e.Loss, unchecked: s.key == "" && len(fields) == 3}, nil
}

func unpack(encoded string) (e envelope[json.RawMessage], err error) {
	packed, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return e, errDamaged
	}
	zip, err := gzip.NewReader(bytes.NewReader(packed))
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
