package worktree

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func folder(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(dir))
	for name, text := range files {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	return dir
}

func wantPaths(t *testing.T, dir, want string) {
	t.Helper()
	tree, err := Open(dir)
	check(t, err)
	if paths, err := tree.Paths(); err != nil || fmt.Sprint(paths) != want {
		t.Errorf("%s lists %v, %v; want %s", dir, paths, err, want)
	}
}

func TestListing(t *testing.T) {
	dir := folder(t, map[string]string{".gitignore": "out/\n", "a/b": "", "a.txt": "", "out/x": "", "old/.git/config": ""})
	wantPaths(t, dir, "[.gitignore a.txt a/b out/x]")

	for _, args := range [][]string{{"init", "-q"}, {"add", "a.txt"}} {
		check(t, exec.CommandContext(t.Context(), "git", append([]string{"-C", dir}, args...)...).Run())
	}
	wantPaths(t, dir, "[.gitignore a.txt a/b]")
	wantPaths(t, filepath.Join(dir, "a"), "[b]")
	wantPaths(t, filepath.Join(dir, "out"), "[x]")

	for _, name := range []string{"none", "a.txt"} {
		if _, err := Open(filepath.Join(dir, name)); err == nil {
			t.Errorf("%s opens as a tree", name)
		}
	}
}

func TestOnlyPlainFilesOfTheTreeAreRead(t *testing.T) {
	outer := folder(t, map[string]string{
		"secret": "s", "tree/a/b": "b", "tree/empty": "", "tree/.git/config": "c", "tree/big": strings.Repeat("x", maxFileBytes+1),
	})
	dir := filepath.Join(outer, "tree")
	for name, target := range map[string]string{"out": "../secret", "up": "..", "in": ".git/config", "git": ".git"} {
		if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
			t.Skip("this system has no symlinks: ", err)
		}
	}
	tree, err := Open(dir)
	check(t, err)
	asked := []string{"a/b", "empty", "a", "a/b/c", "none", "big", "out", "up/secret", "../secret", filepath.Join(outer, "secret"), "in", "git/config", ".git/config"}
	for range 2 {
		if files, err := tree.Read(asked); err != nil || fmt.Sprintf("%s", files) != "map[a/b:b empty:]" {
			t.Errorf("read %s, %v", files, err)
		}
		check(t, os.WriteFile(filepath.Join(dir, "a/b"), []byte("edited since"), 0o644))
	}
}
