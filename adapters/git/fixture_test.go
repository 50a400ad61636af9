package git

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

func TestMain(m *testing.M) {
	for _, name := range append(targetVariables, steering...) {
		os.Unsetenv(name)
	}
	os.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	os.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		os.Setenv(role+"_NAME", "test")
		os.Setenv(role+"_EMAIL", "test@example.invalid")
	}
	m.Run()
}

// scratch is a real repository.
type scratch struct {
	*testing.T
	dir string
}

func newScratch(t *testing.T, initFlags ...string) scratch {
	s := scratch{t, t.TempDir()}
	s.git(append([]string{"init", "-q", "-b", "main"}, initFlags...)...)
	return s
}

func (s scratch) git(args ...string) string {
	s.Helper()
	cmd := exec.CommandContext(s.Context(), "git", args...)
	cmd.Dir = s.dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		s.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (s scratch) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// write takes pairs of a path and its contents.
func (s scratch) write(pairs ...string) {
	s.Helper()
	for ; len(pairs) > 0; pairs = pairs[2:] {
		name := filepath.Join(s.dir, pairs[0])
		s.check(os.MkdirAll(filepath.Dir(name), 0o755))
		s.check(os.WriteFile(name, []byte(pairs[1]), 0o644))
	}
}

func (s scratch) commit(message string, pairs ...string) string {
	s.Helper()
	s.write(pairs...)
	s.git("add", "-A")
	return s.commitIndex(message)
}

func (s scratch) commitIndex(message string) string {
	s.Helper()
	s.git("commit", "-q", "--allow-empty", "-m", message)
	return s.git("rev-parse", "HEAD")
}

// stage puts a path into the index with another mode, which works on every system.
func (s scratch) stage(mode, path string) {
	s.Helper()
	id := s.git("rev-parse", "HEAD")
	if mode != submoduleMode {
		id = s.git("rev-parse", ":"+path)
	}
	s.git("update-index", "--add", "--cacheinfo", mode+","+id+","+path)
}

func (s scratch) clone(flags ...string) scratch {
	s.Helper()
	clone := scratch{s.T, s.TempDir()}
	clone.git(append([]string{"clone", "-q", "file://" + filepath.ToSlash(s.dir), "."}, flags...)...)
	return clone
}

func (s scratch) open() *Repo {
	s.Helper()
	repo, err := Open(s.Context(), s.dir)
	s.check(err)
	s.Cleanup(func() { repo.Close() })
	return repo
}

func (s scratch) change(base string) *schemas.Change {
	s.Helper()
	repo := s.open()
	revs, err := repo.Resolve(s.Context(), base, "")
	s.check(err)
	change, err := repo.Change(s.Context(), revs)
	s.check(err)
	return change
}

func (s scratch) wantError(err error, cause string) {
	s.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		s.Fatalf("got %v, want an error with %q", err, cause)
	}
}

// forked has a branch, feature, that is checked out. Main has moved on since.
func forked(t *testing.T, initFlags ...string) (s scratch, fork, main string) {
	s = newScratch(t, initFlags...)
	s.commit("First")
	fork = s.commit("Fork", "svc/a.txt", "a\n")
	main = s.commit("Later", "other.txt", "theirs\n")
	s.git("checkout", "-q", "-b", "feature", fork)
	s.commit("Edit", "svc/a.txt", "a\nb\n")
	return s, fork, main
}
