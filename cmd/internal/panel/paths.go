package panel

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

const symlinkMode = "120000"

// fileName makes a reviewer's name safe for any file system, and keeps different names apart.
func fileName(reviewer string) string {
	reviewer = strings.ToLower(reviewer)
	safe := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' || r == '-' {
			return r
		}
		return '_'
	}, reviewer)
	if safe == reviewer && len(safe) <= 60 {
		return safe
	}
	sum := sha256.Sum256([]byte(reviewer))
	return fmt.Sprintf("%.60s-%x", safe, sum[:4])
}

func resolve(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// below gives a path relative to dir, with forward slashes, if it lies there. Links in the path are not followed.
func below(dir, path string) (string, bool) {
	if working, err := resolve("."); err == nil && !filepath.IsAbs(path) {
		path = filepath.Join(working, path)
	}
	relative, err := filepath.Rel(dir, path)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

// CheckInput refuses a file or folder of reviews that overlaps the out folder, whose reviews each run replaces.
func CheckInput(input, out string) error {
	from, err := resolve(input)
	if err != nil {
		return nil //nolint:nilerr // a missing review is a failed one
	}
	to, err := resolve(out)
	if err != nil {
		to = out // it is not made yet
	}
	_, inside := below(to, from)
	// Hidden folders are not read.
	if relative, holds := below(from, to); inside || holds && !strings.Contains("/"+relative, "/.") {
		return fmt.Errorf("%s overlaps %s, whose reviews each run replaces; name another folder with --out", input, out)
	}
	return nil
}

// refuseLinked keeps a change from choosing where reviews are written, and read from.
func refuseLinked(root, out string, change *schemas.Change) error {
	relative, ok := below(root, out)
	for _, file := range change.Files {
		if ok && out != "" && file.Mode == symlinkMode && strings.HasPrefix(strings.ToLower(relative)+"/", strings.ToLower(file.Path)+"/") {
			return fmt.Errorf("the change makes %s a link; name another folder with --out", file.Path)
		}
	}
	return nil
}
