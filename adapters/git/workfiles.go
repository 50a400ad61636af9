package git

import (
	"context"
	"os"
	"strings"
)

// WorkFiles lists the tracked files below dir and the untracked ones that are not ignored, relative to dir and
// in no order. A submodule or a nested repository is one entry. It fails if dir is not in a work tree.
func WorkFiles(ctx context.Context, dir string) ([]string, error) {
	// --exclude-standard would add the user's own ignore files, which differ between machines.
	out, err := collect(command(ctx, dir, cleanEnv(os.Environ()), "ls-files", "-z", "--cached", "--others", "--exclude-per-directory=.gitignore"))
	var paths []string
	for name := range strings.SplitSeq(string(out), "\x00") {
		if name = strings.TrimSuffix(name, "/"); name != "" && name != "." {
			paths = append(paths, name)
		}
	}
	return paths, err
}
