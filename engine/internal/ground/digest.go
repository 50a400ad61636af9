package ground

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// Ledgers hold what this file and prints.go compute, so the hashes must never change.

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

// Digest identifies the added and removed lines, whatever their numbers and context, so that it survives a
// rebase and a squash. It is "" with no change.
func (c *Code) Digest() string {
	if c.change != nil && c.digest == "" {
		c.digest = digestOf(c.change.Files)
	}
	return c.digest
}

func digestOf(files []schemas.File) string {
	files = slices.Clone(files)
	slices.SortFunc(files, func(a, b schemas.File) int { return strings.Compare(a.Path, b.Path) })
	hash := sha256.New()
	for _, f := range files {
		fmt.Fprintf(hash, "%s %q %q\n", f.Status, f.OldPath, f.Path)
		if f.Mode != f.OldMode && f.Mode != "" && f.OldMode != "" {
			fmt.Fprintf(hash, "mode %s\n", f.Mode)
		}
		for _, hunk := range f.Hunks {
			for _, line := range hunk.Lines {
				if line != "" && line[0] != ' ' {
					fmt.Fprintln(hash, line)
				}
			}
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// Seen returns short hashes of the added lines, for SeenIn in a later round.
func (c *Code) Seen() string {
	if c.change == nil {
		return ""
	}
	var hashes []uint32
	for _, f := range c.change.Files {
		for _, line := range f.Added() {
			if text := squash(line.Text); text != "" {
				hashes = append(hashes, shortHash(text))
			}
		}
	}
	slices.Sort(hashes)
	var packed []byte
	var last uint32
	for _, hash := range slices.Compact(hashes) {
		packed, last = binary.AppendUvarint(packed, uint64(hash-last)), hash
	}
	return base64.RawStdEncoding.EncodeToString(packed)
}

// SeenIn returns a test for whether every added line that a place cites was among the seen ones. A place with no
// line cites its whole file.
func (c *Code) SeenIn(seen string) func(schemas.Place) bool {
	hashes := map[uint32]bool{}
	var last uint32
	packed, _ := base64.RawStdEncoding.DecodeString(seen) // What is damaged counts as not seen.
	for step, size := binary.Uvarint(packed); size > 0; step, size = binary.Uvarint(packed) {
		last += uint32(step)
		hashes[last], packed = true, packed[size:]
	}
	unseen := func(r row) bool { return r.edited && squash(r.text) != "" && !hashes[shortHash(squash(r.text))] }
	return func(p schemas.Place) bool {
		cited := citedLines(p.Location)
		if p.Line == 0 {
			cited.last = schemas.MaxLine
		}
		return p.Side == schemas.SideOld || !slices.ContainsFunc(c.file(p.Path).side(p.Side).within(cited), unseen)
	}
}

// shortHash keeps 28 bits: among 100,000 seen lines, one new line in 2,700 passes for seen.
func shortHash(text string) uint32 { return uint32(lineHash(text) >> 36) }

func lineHash(text string) uint64 {
	sum := sha256.Sum256([]byte(text))
	return binary.BigEndian.Uint64(sum[:])
}
