// Package packs copies packs of rules from git into a policy folder, and moves their pins.
package packs

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/reviewctl/reviewctl/adapters/policydir"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/cmd/internal/authoring"
	"github.com/reviewctl/reviewctl/schemas/pack"
)

// Folder is a policy folder with changes that are not saved yet.
type Folder struct {
	// Files is the folder as it will be.
	Files map[string][]byte
	// Packs are those that it had at the start.
	Packs []pack.Pack

	dir   string
	saved map[string][]byte
	out   bytes.Buffer
}

// Open reads a policy folder, which need not exist.
func Open(dir string) (*Folder, error) {
	files, err := policydir.Read(dir)
	if errors.Is(err, fs.ErrNotExist) {
		files, err = map[string][]byte{}, nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading the policy in %s: %w", dir, err)
	}
	found, err := pack.Find(dir, files)
	return &Folder{Files: maps.Clone(files), Packs: found, dir: dir, saved: files}, err
}

// Find returns the pack with a name or a source.
func (f *Folder) Find(key string) (pack.Pack, bool) {
	i := slices.IndexFunc(f.Packs, func(p pack.Pack) bool { return strings.EqualFold(p.Name, key) || p.Lock.Source == key })
	if i < 0 {
		return pack.Pack{}, false
	}
	return f.Packs[i], true
}

var validName = regexp.MustCompile(`^\w[\w.-]{0,99}$`)

// Add copies a pack that the folder does not have yet.
func (f *Folder) Add(ctx context.Context, name string, from policydir.Remote) error {
	p := pack.Pack{Name: name}
	if !validName.MatchString(name) {
		return fmt.Errorf("%q cannot be a pack's name; give one of letters, digits and hyphens with --name", name)
	}
	if old, taken := f.Find(name); taken {
		return fmt.Errorf("there is a pack %s already, from %s; move its pin with 'reviewctl policy update %[1]s@%[3]s', or give another --name",
			old.Name, old.Lock.Source, from.Ref)
	}
	if files := f.owned(p); len(files) > 0 {
		return fmt.Errorf("%s is in the way; move it, or give another --name", path.Join(f.dir, files[0]))
	}
	if err := f.copy(ctx, &p, from); err != nil {
		return err
	}
	fmt.Fprintf(&f.out, "%s: added at %s\n", name, revision(p))
	for _, file := range f.owned(p) {
		fmt.Fprintf(&f.out, "  %s\n", path.Join(f.dir, file))
	}
	return nil
}

// Update replaces a pack's copy, and shows how it differs.
func (f *Folder) Update(ctx context.Context, old pack.Pack, from policydir.Remote) error {
	p, names := old, f.owned(old)
	f.remove(old)
	if err := f.copy(ctx, &p, from); err != nil {
		return err
	}
	if revision(old) == revision(p) {
		fmt.Fprintf(&f.out, "%s: still at %s\n", p.Name, revision(p))
	} else {
		fmt.Fprintf(&f.out, "%s: %s -> %s\n", p.Name, revision(old), revision(p))
	}
	for _, file := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(names, f.owned(p))))) {
		shown := path.Join(f.dir, file)
		f.out.Write(diff.Diff(shown, f.saved[file], shown, f.Files[file]))
	}
	return nil
}

// Remove takes a pack out.
func (f *Folder) Remove(p pack.Pack) {
	f.remove(p)
	fmt.Fprintf(&f.out, "%s: removed\n", p.Name)
}

func (f *Folder) remove(p pack.Pack) {
	maps.DeleteFunc(f.Files, func(file string, _ []byte) bool { return p.Owns(file) || file == p.LockFile() })
}

func (f *Folder) owned(p pack.Pack) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f.Files)), func(file string) bool { return !p.Owns(file) })
}

func revision(p pack.Pack) string { return fmt.Sprintf("%s (%.12s)", p.Lock.Ref, p.Lock.Commit) }

func (f *Folder) copy(ctx context.Context, p *pack.Pack, from policydir.Remote) error {
	files, commit, err := from.Read(ctx)
	if err != nil {
		return err
	}
	if inner, _ := pack.Find("", files); len(inner) > 0 {
		return fmt.Errorf("%s holds the pack %s, and packs do not nest; name the folder of its own rules as URL//FOLDER@REF", from.Public(), inner[0].Name)
	}
	f.dropExample(files)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if path.Base(name) == "config.yaml" && !policydir.IsConfig(name) {
			return fmt.Errorf("%s would not be read; name the pack's folder, as in %s//%s@%s", name, from.Public(), path.Dir(name), from.Ref)
		}
		to := place(*p, name, files[name])
		if _, taken := f.Files[to]; taken {
			return fmt.Errorf("%s has two files for %s; it must keep one", from.Public(), to)
		} else if to != "" {
			f.Files[to] = files[name]
		}
	}
	p.Lock = pack.Lock{Source: from.Public(), Ref: from.Ref, Commit: commit}
	p.Pin(f.Files)
	lock, err := json.MarshalIndent(p.Lock, "", "  ")
	f.Files[p.LockFile()] = append(lock, '\n')
	return err
}

// dropExample leaves out of a pack the unedited rule that init wrote, if the folder has its own copy of that.
func (f *Folder) dropExample(files map[string][]byte) {
	example := authoring.Example()
	rule := example[0]
	for name := range f.Files {
		if path.Base(name) == path.Base(rule.Name) && bytes.Equal(files[rule.Name], rule.Content) {
			for _, file := range example {
				delete(files, file.Name)
			}
		}
	}
}

var (
	dataName = regexp.MustCompile(`(?i)(^|/)data\.(json|ya?ml)$`)
	// Scenarios test the pack's own config, and other documents would become data to stock OPA.
	otherDocument = regexp.MustCompile(`(?i)\.(json|ya?ml|lock)$`)
	// Each policy folder has its own builder of test inputs.
	builder = regexp.MustCompile(`(?m)^package reviewctl\.given$`)
)

// place says where one of a pack's files goes, or "" if it is left out.
func place(p pack.Pack, name string, content []byte) string {
	switch {
	case policydir.IsConfig(name):
		return p.ConfigFile()
	case dataName.MatchString(name):
		return p.DataFile(name)
	case otherDocument.MatchString(name) || builder.Match(content):
		return ""
	}
	return path.Join(p.Dir(), name)
}

// Show prints what has been changed.
func (f *Folder) Show(out io.Writer) error {
	_, err := io.WriteString(out, text.Printable(f.out.String()))
	return err
}

// Save writes the changes.
func (f *Folder) Save() error {
	if err := os.MkdirAll(f.dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(f.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for name := range f.saved {
		if _, kept := f.Files[name]; kept {
			continue
		}
		if err := root.Remove(name); err != nil {
			return err
		}
		for dir := path.Dir(name); dir != "." && root.Remove(dir) == nil; { // Only an empty folder goes.
			dir = path.Dir(dir)
		}
	}
	for name, content := range f.Files {
		if old, existed := f.saved[name]; existed && bytes.Equal(old, content) {
			continue
		}
		if err := errors.Join(root.MkdirAll(path.Dir(name), 0o777), root.WriteFile(name, content, 0o666)); err != nil {
			return err
		}
	}
	return nil
}
