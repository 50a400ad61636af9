package record

import (
	"maps"
	"sync"

	"github.com/reviewctl/reviewctl/schemas"
)

// snapshot is the part of a tree that a verdict rests on. While recording it has a source, and keeps what is read.
type snapshot struct {
	Listing []string          `json:"paths"`
	Files   map[string][]byte `json:"files"`

	source schemas.Tree
	mutex  sync.Mutex
}

// newSnapshot takes every changed file at once, because another policy may raise findings in any of them.
func newSnapshot(source schemas.Tree, change *schemas.Change) (*snapshot, error) {
	listing, err := source.Paths()
	if err != nil {
		return nil, err
	}
	s := &snapshot{Listing: listing, Files: map[string][]byte{}, source: source}
	var changed []string
	for _, file := range change.Files {
		if !file.Binary && file.Status != schemas.FileDeleted {
			changed = append(changed, file.Path)
		}
	}
	_, err = s.Read(changed)
	return s, err
}

func (s *snapshot) Paths() ([]string, error) { return s.Listing, nil }

func (s *snapshot) Read(paths []string) (map[string][]byte, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.source != nil {
		files, err := s.source.Read(paths)
		maps.Copy(s.Files, files)
		return files, err
	}
	files := map[string][]byte{}
	for _, path := range paths {
		if data, ok := s.Files[path]; ok {
			files[path] = data
		}
	}
	return files, nil
}
