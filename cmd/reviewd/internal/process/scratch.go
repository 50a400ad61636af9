package process

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/reviewctl/reviewctl/adapters/checkout"
)

// Scratch is a folder that belongs to this instance for as long as it lives.
type Scratch struct {
	Dir  string
	lock *os.File
}

// NewScratch makes a folder in parent.
func NewScratch(parent string) (*Scratch, error) {
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(parent, "")
	if err != nil {
		return nil, err
	}
	s := &Scratch{Dir: dir}
	if s.lock, err = os.Open(dir); err != nil {
		return nil, err
	}
	if err := lock(s.lock); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Sweep deletes the folders beside this one whose instances are dead.
func (s *Scratch) Sweep() error {
	parent := filepath.Dir(s.Dir)
	entries, err := os.ReadDir(parent)
	for _, entry := range entries {
		// A folder that was made a moment ago may not be locked yet.
		if info, gone := entry.Info(); gone != nil || time.Since(info.ModTime()) < time.Minute {
			continue
		}
		if other, gone := os.Open(filepath.Join(parent, entry.Name())); gone == nil {
			if lock(other) == nil {
				err = errors.Join(err, checkout.Remove(other.Name()))
			}
			other.Close()
		}
	}
	return err
}

// Close deletes the folder.
func (s *Scratch) Close() error { return errors.Join(checkout.Remove(s.Dir), s.lock.Close()) }
