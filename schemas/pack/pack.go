// Package pack says where the copy of a pack lies in a policy folder, and whether it is still what its lock pins.
package pack

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // for the schema
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

//go:embed lock.cue
var lockSchema []byte

// Lock is the file that pins a pack.
type Lock struct {
	Schema string            `json:"schema"`
	Source string            `json:"source"`
	Ref    string            `json:"ref"`
	Commit string            `json:"commit"`
	Digest string            `json:"digest"`
	Files  map[string]string `json:"files"`
}

// Pack is the copy of one pack.
type Pack struct {
	Name string
	Lock Lock
}

// Find lists by name the packs among the files of the policy folder dir.
func Find(dir string, files map[string][]byte) ([]Pack, error) {
	var packs []Pack
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if p := (Pack{Name: path.Base(path.Dir(file))}); file == p.LockFile() {
			if err := schemas.DecodeWith(lockSchema, "#Lock", path.Join(dir, file), files[file], &p.Lock); err != nil {
				return nil, err
			}
			packs = append(packs, p)
		}
	}
	return packs, nil
}

// Dir holds the pack's rules, config and lock.
func (p Pack) Dir() string { return "packs/" + p.Name }

// LockFile is the path of the lock. OPA does not load it as data.
func (p Pack) LockFile() string { return p.Dir() + "/pack.lock" }

// ConfigFile is the path of the pack's config.
func (p Pack) ConfigFile() string { return p.Dir() + "/config.yaml" }

// DataFile is the path for one of the pack's data files. It keeps its folder, since that is its place in OPA's data.
func (p Pack) DataFile(original string) string {
	return path.Join(path.Dir(original), p.Name+".pack"+strings.ToLower(path.Ext(original)))
}

// Owns reports whether a file of the policy folder is part of the copy. The lock is not.
func (p Pack) Owns(file string) bool {
	return file == p.DataFile(file) || strings.HasPrefix(file, p.Dir()+"/") && file != p.LockFile()
}

// Pin makes the lock match the pack's files among those of a policy folder.
func (p *Pack) Pin(files map[string][]byte) {
	p.Lock.Schema, p.Lock.Files = "reviewctl/pack/v1", map[string]string{}
	all := sha256.New()
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if p.Owns(file) {
			p.Lock.Files[file] = fmt.Sprintf("sha256:%x", sha256.Sum256(bytes.ReplaceAll(files[file], []byte("\r\n"), []byte("\n"))))
			fmt.Fprintf(all, "%q %s\n", file, p.Lock.Files[file])
		}
	}
	p.Lock.Digest = fmt.Sprintf("sha256:%x", all.Sum(nil))
}

// Edited lists the files that were added, changed or removed since the pack was pinned.
func (p Pack) Edited(files map[string][]byte) []string {
	now := p
	now.Pin(files)
	names := slices.Concat(slices.Collect(maps.Keys(p.Lock.Files)), slices.Collect(maps.Keys(now.Lock.Files)))
	names = slices.DeleteFunc(names, func(file string) bool { return p.Lock.Files[file] == now.Lock.Files[file] })
	if len(names) == 0 && now.Lock.Digest != p.Lock.Digest {
		return []string{p.LockFile()}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
