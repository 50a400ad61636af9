// Package store keeps uploads on disk.
package store

import (
	"io"
	"os"
	"path/filepath"
)

// Store is a folder of uploads.
type Store struct {
	Dir      string
	MaxBytes int64
}

// Names lists the uploads.
func (s *Store) Names() []string {
	entries, _ := os.ReadDir(s.Dir)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// Open reads an upload.
func (s *Store) Open(name string) (io.ReadCloser, error) {
	return os.Open(filepath.Join(s.Dir, filepath.Base(name)))
}

// Save writes an upload.
func (s *Store) Save(name string, body io.Reader) error {
	file, err := os.Create(filepath.Join(s.Dir, name))
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(file, io.LimitReader(body, s.MaxBytes))
	return err
}
