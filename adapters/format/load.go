package format

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	maxFileBytes  = 128 << 20
	maxTotalBytes = 128 << 20
	maxFiles      = 1000
	maxFolders    = 10_000
	stdinPath     = "-"
)

// source is one file to read. With err set, it is known to be unreadable.
type source struct {
	path, format string
	base         bool   // it is a tool's report on the base
	reviewer     string // for a review that names none
	info         fs.FileInfo
	err          error
}

// Load reads the reviews that args name, in their order. An argument is a file, a folder or "-" for stdin, with
// an optional "FORMAT:" before it, and before that "base:" for a tool's report on the base.
// Whatever cannot be read is a failed review; the error is for arguments that
// are wrong as a whole.
func Load(args []string, stdin io.Reader) ([]schemas.Review, error) {
	sources, err := gather(args)
	if err != nil {
		return nil, err
	}
	nameReviewers(sources)
	reviews := make([][]schemas.Review, len(sources))
	slots := make(chan struct{}, min(runtime.GOMAXPROCS(0), 8))
	var group sync.WaitGroup
	for i, s := range sources {
		slots <- struct{}{}
		group.Go(func() {
			reviews[i] = s.read(stdin)
			<-slots
		})
	}
	group.Wait()
	return withBaselines(sources, reviews)
}

// gather lists each file once.
func gather(args []string) ([]source, error) {
	var sources []source
	var total int64
	for _, arg := range args {
		files, err := expand(parseArgument(arg))
		if err != nil {
			return nil, err
		}
		for _, s := range files {
			if i := slices.IndexFunc(sources, s.sameFile); i >= 0 {
				if err := sources[i].absorb(s); err != nil {
					return nil, err
				}
				continue
			}
			if s.info != nil && s.info.Size() <= maxFileBytes {
				total += s.info.Size()
			}
			if sources = append(sources, s); len(sources) > maxFiles || total > maxTotalBytes {
				return nil, fmt.Errorf("%s: the reviews exceed the limit of %d files or %d MiB in all", s.name(), maxFiles, maxTotalBytes>>20)
			}
		}
	}
	return sources, nil
}

// parseArgument splits [base:][FORMAT:]FILE. A colon after any other word, as in C:\a.json, is part of the path.
func parseArgument(arg string) source {
	prefix, path, found := strings.Cut(arg, ":")
	if !found || exists(arg) {
		return source{path: arg}
	}
	if strings.HasPrefix(prefix, patternPrefix) {
		// A pattern has colons of its own.
		for more := true; more && !exists(path); {
			var piece, rest string
			if piece, rest, more = strings.Cut(path, ":"); more {
				prefix, path = prefix+":"+piece, rest
			}
		}
		return source{path: path, format: prefix}
	}
	switch prefix = strings.ToLower(prefix); {
	case prefix == "base":
		s := parseArgument(path)
		s.base = true
		return s
	case Check(prefix) == nil:
		return source{path: path, format: prefix}
	}
	return source{path: arg}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func expand(s source) ([]source, error) {
	if s.path == stdinPath {
		return []source{s}, nil
	}
	if s.info, s.err = os.Stat(s.path); s.info == nil || !s.info.IsDir() {
		return []source{s}, nil
	}
	var t tree
	if t.walk(s); t.full() {
		return nil, fmt.Errorf("%s: the folder exceeds the limit of %d files or %d folders", s.name(), maxFiles, maxFolders)
	}
	if len(t.files) == 0 {
		s.err = errors.New("the folder holds no reviews")
		return []source{s}, nil
	}
	return t.files, nil
}

// tree is what a walk has met.
type tree struct {
	files, folders []source
}

func (t *tree) full() bool {
	return len(t.files) > maxFiles || len(t.folders) > maxFolders
}

// walk adds the files under a folder. It follows links, but enters each folder once.
func (t *tree) walk(folder source) {
	entries, err := os.ReadDir(folder.path)
	if err != nil {
		folder.err = err
		t.files = append(t.files, folder)
	}
	t.folders = append(t.folders, folder)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") || t.full() {
			continue
		}
		s := source{path: filepath.Join(folder.path, entry.Name()), format: folder.format, base: folder.base}
		s.info, s.err = os.Stat(s.path)
		switch {
		case s.err != nil || s.info.Mode().IsRegular():
			t.files = append(t.files, s)
		case !s.info.IsDir():
			s.err = errors.New("not a regular file") // opening a pipe could wait for ever
			t.files = append(t.files, s)
		case !slices.ContainsFunc(t.folders, s.sameFile):
			t.walk(s)
		}
	}
}

func (s source) sameFile(other source) bool {
	if s.info != nil && other.info != nil {
		return os.SameFile(s.info, other.info)
	}
	return filepath.Clean(s.path) == filepath.Clean(other.path) && s.info == other.info
}

// absorb takes in a second mention of the same file, so that the order of the two does not matter.
func (s *source) absorb(again source) error {
	if s.format != "" && again.format != "" && s.format != again.format {
		return fmt.Errorf("%s is given both as %s and as %s; choose one format", s.name(), s.format, again.format)
	}
	if s.base != again.base {
		return fmt.Errorf("%s is given both as a review and as a report on the base; give it as one, and keep it out of the folder of reviews", s.name())
	}
	s.format = max(s.format, again.format)
	if again.name() < s.name() {
		s.path = again.path
	}
	return nil
}

// read runs in a goroutine of its own, where no caller could catch a panic.
func (s source) read(stdin io.Reader) (reviews []schemas.Review) {
	defer func() {
		if fault := recover(); fault != nil {
			reviews = label(s.name(), s.reviewer, []schemas.Review{reading.Failed(reading.Lostf(0, "the reader crashed, which is a bug in reviewctl: %v", fault))})
		}
	}()
	var data []byte
	err := s.err
	switch {
	case err != nil:
	case s.path != stdinPath:
		data, err = text.ReadFile(s.path, maxFileBytes)
	case stdin != nil:
		data, err = text.ReadAll(stdin, maxFileBytes)
	}
	if err != nil {
		return label(s.name(), s.reviewer, failedf("%s", s.cause(err)))
	}
	return label(s.name(), s.reviewer, read(s.name(), s.format, data))
}

// cause words an error the same on every system, and without the path.
func (s source) cause(err error) string {
	if prefix, path, found := strings.Cut(s.path, ":"); found && s.info == nil && s.format == "" {
		if _, statErr := os.Stat(path); len(prefix) > 1 && (statErr == nil || path == stdinPath) {
			return fmt.Sprintf("no such file, and %s is not a format; the formats are %s", reading.Quote(prefix), strings.Join(Names(), ", "))
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return "no such file"
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err.Error()
	}
	return err.Error()
}

// name is how reports refer to the file: relative to the working folder, or else by its base name.
func (s source) name() string {
	if s.path == stdinPath {
		return "stdin"
	}
	path := filepath.Clean(s.path)
	if dir, err := os.Getwd(); err == nil && filepath.IsAbs(path) {
		if relative, err := filepath.Rel(dir, path); err == nil {
			path = relative
		}
	}
	if !filepath.IsLocal(path) || strings.Contains(path, ":/") {
		path = filepath.Base(path)
	}
	return filepath.ToSlash(path)
}
