// Package ledger keeps a pull request's rounds and decisions: in a file, or sealed into a comment.
package ledger

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// Read reads a ledger. It needs no lock, because a ledger is only ever replaced whole. The error for a missing
// file is fs.ErrNotExist.
func Read(path string) (*schemas.Ledger, error) {
	ledger, _, err := read(path, path)
	return ledger, err
}

// Decode reads the bytes of a ledger. The file names it in messages, and the error is schemas.Problems.
func Decode(file string, data []byte) (*schemas.Ledger, error) {
	data, err := text.DecodeStrict(data)
	if err != nil {
		return nil, schemas.Problems{{File: file, Message: err.Error()}}
	}
	var ledger schemas.Ledger
	if err := schemas.Decode("ledger", file, data, &ledger); err != nil {
		return nil, err
	}
	if err := checkOrder(&ledger, file, data); err != nil {
		return nil, err
	}
	return &ledger, nil
}

func checkOrder(ledger *schemas.Ledger, file string, data []byte) error {
	for i := 1; i < len(ledger.Rounds); i++ {
		if before, number := ledger.Rounds[i-1].Number, ledger.Rounds[i].Number; number <= before {
			return schemas.Problems{{
				File:    file,
				Line:    schemas.Line(data, "rounds", fmt.Sprint(i), "number"),
				Field:   fmt.Sprintf("rounds[%d].number", i),
				Message: fmt.Sprintf("found round %d after round %d; expected the rounds in ascending order", number, before),
			}}
		}
	}
	return nil
}

// Update replaces a ledger with what change makes of it, and keeps other processes waiting meanwhile. A missing
// file is an empty ledger. The file is left untouched if it cannot be read, or if change fails, returns nil or
// returns a ledger that could not be read back.
func Update(ctx context.Context, path string, change func(*schemas.Ledger) (*schemas.Ledger, error)) error {
	target, err := locate(path)
	if err != nil {
		return fmt.Errorf("ledger %s: %w", path, err)
	}
	unlock, err := lock(ctx, target)
	if err != nil {
		return fmt.Errorf("locking the ledger %s: %w", path, err)
	}
	defer unlock()

	ledger, old, err := read(path, target)
	if errors.Is(err, fs.ErrNotExist) {
		ledger = schemas.NewLedger()
	} else if err != nil {
		return err
	}
	next, err := change(ledger)
	if err != nil || next == nil {
		return err
	}
	data, err := encode(next)
	if err == nil && !bytes.Equal(data, old) {
		err = replace(target, data)
	}
	if err != nil {
		return fmt.Errorf("writing the ledger %s: %w", path, err)
	}
	return nil
}

func read(name, path string) (*schemas.Ledger, []byte, error) {
	data, err := text.ReadFile(path, schemas.MaxBytes)
	if err != nil {
		return nil, nil, fmt.Errorf("ledger %s: %w", name, err)
	}
	ledger, err := Decode(name, data)
	if err != nil {
		return nil, nil, fmt.Errorf("the ledger cannot be read, and is left as it is; removing it would forget its rounds and decisions:\n%w", err)
	}
	return ledger, data, nil
}

func encode(ledger *schemas.Ledger) ([]byte, error) {
	if err := errors.Join(schemas.Validate("ledger", ledger), checkOrder(ledger, "", nil)); err != nil {
		return nil, fmt.Errorf("it could not be read back:\n%w", err)
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(ledger); err != nil {
		return nil, err
	}
	// A line for each round, finding and decision keeps diffs readable, at a fraction of the cost of indenting.
	// JSON escapes the quotes in text, so these openings cannot be part of a string.
	data := out.Bytes()
	for _, opening := range []string{`{"number":`, `{"id":`, `{"finding":`} {
		data = bytes.ReplaceAll(data, []byte(opening), []byte("\n"+opening))
	}
	if len(data) > schemas.MaxBytes {
		return nil, fmt.Errorf("it would be larger than the limit of %d MiB", schemas.MaxBytes>>20)
	}
	return data, nil
}
