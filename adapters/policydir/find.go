package policydir

import (
	"os"
	"path/filepath"
)

// Find looks for a folder called name at the root of the repository that holds start, and then in start.
// If there is none, it returns where one belongs.
func Find(start, name string) (string, bool) {
	dir := start
	if root, ok := RepositoryRoot(start); ok {
		dir = root
	}
	for _, candidate := range []string{filepath.Join(dir, name), filepath.Join(start, name)} {
		if info, err := os.Stat(candidate); err == nil && info.IsDir() {
			return candidate, true
		}
	}
	return filepath.Join(dir, name), false
}

// RepositoryRoot returns the nearest folder, from start upwards, that has a .git. It is relative if start is.
func RepositoryRoot(start string) (string, bool) {
	absolute, err := filepath.Abs(start)
	for dir := start; err == nil; dir = filepath.Join(dir, "..") {
		if _, err := os.Stat(filepath.Join(absolute, ".git")); err == nil {
			return dir, true
		}
		if filepath.Dir(absolute) == absolute {
			break
		}
		absolute = filepath.Dir(absolute)
	}
	return "", false
}
