package git

import (
	"fmt"
	"strings"
	"sync"
	"testing"
)

func TestTreesAndFolders(t *testing.T) {
	s := newScratch(t)
	s.commit("Base", "p/config.yaml", "c", "p/policy/a.rego", "", "p.txt", "x", "links/l", "../p.txt", "big/f", strings.Repeat("x", maxFileBytes+1))
	s.stage(symlinkMode, "links/l")
	s.stage(submoduleMode, "mods/m")
	head := s.commitIndex("More")
	s.write("p/config.yaml", "not committed")
	repo := s.open()

	tree := repo.Tree(t.Context(), head)
	var wg sync.WaitGroup
	for range 3 {
		wg.Go(func() {
			paths, err := tree.Paths()
			if got := fmt.Sprint(paths); got != "[big/f links/l mods/m p.txt p/config.yaml p/policy/a.rego]" {
				t.Errorf("the paths are %s, %v", got, err)
			}
			files, err := tree.Read(append(paths, "p", "none", "../x"))
			if got := fmt.Sprintf("%s", files); got != "map[p.txt:x p/config.yaml:c p/policy/a.rego:]" {
				t.Errorf("the files are %s, %v", got, err)
			}
		})
	}
	wg.Wait()

	for dir, want := range map[string]string{"p": "map[config.yaml:c policy/a.rego:]", "p/policy/": "map[a.rego:]", "none": "map[]"} {
		if files, err := repo.Folder(t.Context(), head, dir); err != nil || fmt.Sprintf("%s", files) != want {
			t.Errorf("%s holds %s, %v", dir, files, err)
		}
	}
	for dir, cause := range map[string]string{
		"links": "symlink", "links/l": "symlink", "mods": "submodule", "mods/m": "submodule", "big": "limit of 8 MiB", "p.txt": "not a folder",
	} {
		_, err := repo.Folder(t.Context(), head, dir)
		s.wantError(err, cause)
	}
	_, err := repo.Folder(t.Context(), strings.Repeat("1", 40), "p")
	s.wantError(err, "git ls-tree")
	_, err = repo.Tree(t.Context(), "--help").Paths()
	s.wantError(err, "not a full commit id")
}
