package world

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// clone is a double's repository. Its dir is empty, and commits are made up, until a test asks for it.
type clone struct {
	t   *testing.T
	dir string
}

func (c *clone) create() (base, head string) {
	c.dir = c.t.TempDir()
	c.git("init", "-q", "-b", "main")
	base = c.commit(Source(nil))
	c.git("checkout", "-q", "-b", "topic")
	return base, c.commit(proposal())
}

func (c *clone) git(args ...string) string {
	c.t.Helper()
	cmd := exec.CommandContext(c.t.Context(), "git", append([]string{"-c", "user.name=author", "-c", "user.email=author@example.invalid"}, args...)...)
	cmd.Dir, cmd.Env = c.dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	output, err := cmd.CombinedOutput()
	if err != nil {
		c.t.Fatalf("git %v: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (c *clone) commit(files map[string]string) string {
	for name, content := range files {
		path := filepath.Join(c.dir, name)
		check(c.t, os.MkdirAll(filepath.Dir(path), 0o755))
		check(c.t, os.WriteFile(path, []byte(content), 0o644))
	}
	c.git("add", "-A")
	c.git("commit", "-q", "--allow-empty", "-m", "Change topic")
	return c.git("rev-parse", "HEAD")
}
