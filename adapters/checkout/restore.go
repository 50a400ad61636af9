package checkout

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

const maxLinks = 20

// baseTree holds the files of the base by name.
type baseTree map[string]blob

type blob struct{ mode, id string }

func (b blob) isLink() bool { return b.mode == "120000" }

func listBase(ctx context.Context, store, commit string) (baseTree, error) {
	out, err := git(ctx, store, "", "ls-tree", "-r", "-z", commit)
	files := baseTree{}
	for entry := range strings.SplitSeq(out, "\x00") {
		about, name, _ := strings.Cut(entry, "\t")
		if fields := strings.Fields(about); len(fields) == 3 && fields[1] == "blob" {
			files[name] = blob{mode: fields[0], id: fields[2]}
		}
	}
	return files, err
}

// follow returns the links of the base through which a path leads, and the file at its end. It returns nothing if
// the path does not end at a file.
func (s *Source) follow(ctx context.Context, name string) ([]string, error) {
	var chain []string
	for name = path.Clean(name); len(chain) < maxLinks; {
		link := name
		for link != "." && link != "/" && !s.base[link].isLink() {
			link = path.Dir(link)
		}
		if !s.base[link].isLink() {
			if _, ok := s.base[name]; ok {
				return append(chain, name), nil
			}
			break
		}
		target, err := git(ctx, s.store, "", "cat-file", "blob", s.base[link].id)
		if chain = append(chain, link); err != nil || path.IsAbs(target) {
			return chain, err
		}
		name = path.Join(path.Dir(link), target, name[len(link):])
	}
	return nil, nil
}

// restore makes the trusted files of a checkout what they are in the base.
func (s *Source) restore(ctx context.Context, root *os.Root, trust Trust) ([]string, error) {
	if len(trust.Globs)+len(trust.Command) == 0 {
		return nil, nil
	}
	trusted, lacking, err := s.inBase(ctx, trust)
	if err != nil {
		return nil, err
	}
	var edited []string
	for _, file := range s.change.Files {
		_, known := s.base[file.Path]
		if !trusted[file.Path] && !trust.matches(file.Path) {
			continue
		}
		if edited = append(edited, file.Path); !known {
			_ = root.Remove(file.Path) // it may be gone already; the check below is the one that counts
		}
	}
	if len(trusted) > 0 {
		list := strings.Join(slices.Sorted(maps.Keys(trusted)), "\x00")
		if _, err := git(ctx, root.Name(), list, "checkout", "--quiet", "--force", s.change.Base, "--pathspec-from-file=-", "--pathspec-file-nul"); err != nil {
			return nil, fmt.Errorf("restoring trusted files: %w", err)
		}
	}
	if err := s.refuseUntrusted(root, trust); err != nil {
		return nil, err
	}
	removed, err := removeNamed(root, lacking)
	return append(edited, removed...), err
}

// inBase returns the base's trusted files, and the command's words that name none.
func (s *Source) inBase(ctx context.Context, trust Trust) (trusted map[string]bool, lacking []string, err error) {
	trusted = map[string]bool{}
	names := trust.words()
	for file := range s.base {
		if trust.matches(file) {
			trusted[file] = true
			names = append(names, file)
		}
	}
	for _, name := range names {
		chain, err := s.follow(ctx, name)
		if err != nil {
			return nil, nil, err
		}
		for _, file := range chain {
			trusted[file] = true
		}
		if len(chain) == 0 && !trusted[name] {
			lacking = append(lacking, name)
		}
	}
	return trusted, lacking, nil
}

// refuseUntrusted fails if a glob still reaches a file of the change, as it does through a folder that became a link.
func (s *Source) refuseUntrusted(root *os.Root, trust Trust) error {
	for _, file := range s.change.Files {
		_, known := s.base[file.Path]
		if info, err := root.Lstat(file.Path); known || err != nil || info.IsDir() {
			continue
		}
		if trust.liesBelow(file.Path) || trust.matches(file.Path) {
			return fmt.Errorf("the change puts %s where trusted files belong", file.Path)
		}
	}
	return nil
}

// removeNamed removes the files that the command names and that only the change has.
func removeNamed(root *os.Root, words []string) (removed []string, err error) {
	for _, word := range words {
		if info, err := root.Stat(word); err != nil || info.IsDir() {
			continue
		}
		if err := root.Remove(word); err != nil {
			return nil, err
		}
		removed = append(removed, path.Clean(word))
	}
	return removed, nil
}
