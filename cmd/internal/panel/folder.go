package panel

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// DefaultOut is an out folder that git is told to ignore.
const DefaultOut = ".reviewctl-out"

// What the panel keeps for itself is hidden, because `reviewctl eval` reads all else in the folder.
const (
	stateDir = ".panel"
	// writtenDir has an empty file, named by a hash of name and content, for each review that we put in the folder.
	writtenDir = stateDir + "/written"
	// keptDir has finished reviews by their job's key. The key is a hash of the change itself, so no change can
	// bring along a file that has its own key.
	keptDir = stateDir + "/kept"
	// displacedDir has the files of others that were in the way.
	displacedDir = stateDir + "/displaced"

	keepFor       = 30 * 24 * time.Hour
	maxSavedBytes = 128 << 20
)

// folder is the out folder. It holds the reviews of one run, and loses no file that it did not write.
type folder struct {
	root *os.Root
	warn func(string)

	mu      sync.Mutex
	foreign []string
	// stale is what earlier runs wrote. It goes once this run has something in its place.
	stale []string
}

func openFolder(dir string, warn func(string)) (*folder, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	f := &folder{root: root, warn: warn}
	if err = f.survey(); err == nil && filepath.Base(dir) == DefaultOut && f.read(".gitignore") == nil {
		err = f.write(".gitignore", []byte("*\n"))
	}
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	return f, nil
}

func (f *folder) survey() error {
	for _, dir := range []string{stateDir, writtenDir, keptDir, displacedDir} {
		if err := f.root.MkdirAll(dir, 0o755); err != nil {
			return err
		}
		if info, err := f.root.Lstat(dir); err != nil || !info.IsDir() {
			return fmt.Errorf("%s is a link; remove it", dir)
		}
	}
	entries, err := fs.ReadDir(f.root.FS(), ".")
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasPrefix(name, ".") {
			continue
		}
		if _, err := f.root.Lstat(receipt(name, f.read(name))); err == nil {
			f.stale = append(f.stale, name)
		} else {
			f.foreign = append(f.foreign, name)
		}
	}
	kept, _ := fs.ReadDir(f.root.FS(), keptDir) // what is not pruned only takes room
	for _, entry := range kept {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keepFor {
			f.forget(strings.TrimSuffix(entry.Name(), ".json"))
		}
	}
	return errors.Join(err, f.write(stateDir+"/.gitignore", []byte("*\n")))
}

func receipt(name string, content []byte) string {
	return fmt.Sprintf("%s/%x", writtenDir, sha256.Sum256(slices.Concat([]byte(name+"\x00"), content)))
}

// read returns a plain file's content, or nothing.
func (f *folder) read(name string) []byte {
	if info, err := f.root.Lstat(name); err != nil || !info.Mode().IsRegular() || info.Size() > maxSavedBytes {
		return nil
	}
	data, _ := f.root.ReadFile(name)
	return data
}

// write replaces a file in one step.
func (f *folder) write(name string, content []byte) error {
	temporary := stateDir + "/" + rand.Text()
	err := f.root.WriteFile(temporary, content, 0o644)
	if err == nil {
		err = f.root.Rename(temporary, name)
	}
	if err != nil {
		_ = f.root.Remove(temporary)
	}
	return err
}

// save puts a review in the folder, and removes those of earlier runs.
func (f *folder) save(name string, review schemas.Review) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	content, err := json.MarshalIndent(review, "", "  ")
	if err = errors.Join(err, f.displace(name)); err != nil {
		return err
	}
	content = append(content, '\n')
	before, after := receipt(name, f.read(name)), receipt(name, content)
	if err := errors.Join(f.write(after, nil), f.write(name, content)); err != nil {
		return fmt.Errorf("saving %s: %w", name, err)
	}
	if before != after {
		_ = f.root.Remove(before) // a new file has none
	}
	return f.removeStale(name)
}

// removeStale removes what earlier runs wrote, but for one name.
func (f *folder) removeStale(except string) (err error) {
	for _, old := range f.stale {
		if old != except {
			err = errors.Join(err, f.root.Remove(receipt(old, f.read(old))), f.root.Remove(old))
		}
	}
	f.stale = nil
	return err
}

func (f *folder) displace(name string) error {
	at := slices.IndexFunc(f.foreign, func(other string) bool { return strings.EqualFold(other, name) })
	if at < 0 {
		return nil
	}
	from, to := f.foreign[at], path.Join(displacedDir, rand.Text()[:8]+"-"+name)
	f.foreign = slices.Delete(f.foreign, at, at+1)
	f.warn(fmt.Sprintf("%s in the out folder was not written by a review; it is moved to %s", from, to))
	return f.root.Rename(from, to)
}

func (f *folder) keep(key string, review schemas.Review) error {
	content, err := json.Marshal(keptReview{Key: key, Review: review})
	if err != nil {
		return err
	}
	return f.write(keptDir+"/"+key+".json", content)
}

type keptReview struct {
	Key    string         `json:"key"`
	Review schemas.Review `json:"review"`
}

func (f *folder) recall(key string) (schemas.Review, bool) {
	var kept keptReview
	if json.Unmarshal(f.read(keptDir+"/"+key+".json"), &kept) != nil || kept.Key != key {
		return schemas.Review{}, false
	}
	review := schemas.CheckReview(kept.Review)
	return review, review.Status != schemas.Failed
}

func (f *folder) forget(key string) { _ = f.root.Remove(keptDir + "/" + key + ".json") }

func (f *folder) close() {
	if len(f.foreign) > 0 {
		f.warn("the out folder also holds " + text.Clip(strings.Join(f.foreign, ", "), 200) +
			", which this verdict leaves out and 'reviewctl eval' on the folder would read")
	}
	f.root.Close()
}
