package checkout

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
)

// Digest changes whenever the content of a checkout does.
func (s *Source) Digest(ctx context.Context) (string, error) {
	if s.change.Head != "" {
		return cmp.Or(s.change.TreeID, s.change.Result()), nil
	}
	all := sha256.New()
	err := s.walk(ctx, func(name string, mode fs.FileMode, content io.Reader) error {
		one := sha256.New()
		_, err := io.Copy(one, content)
		fmt.Fprintf(all, "%q %s %x\n", name, mode, one.Sum(nil))
		return err
	})
	return fmt.Sprintf("%x", all.Sum(nil)), err
}

// TrustedDigest changes whenever the files do that a checkout gets from the base.
func (s *Source) TrustedDigest(ctx context.Context, trust Trust) (string, error) {
	if s.change.Head == "" || len(trust.Globs)+len(trust.Command) == 0 {
		return "", nil
	}
	if err := s.openStore(ctx); err != nil {
		return "", err
	}
	trusted, _, err := s.inBase(ctx, trust)
	all := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(trusted)) {
		fmt.Fprintf(all, "%q %s\n", name, s.base[name])
	}
	return fmt.Sprintf("%x", all.Sum(nil)), err
}
