package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// markLinguist says which files are generated or vendored. A renamed file must be so under both of its names, or
// moving a file would hide the edits to it.
func (r *Repo) markLinguist(ctx context.Context, base []entry, files []schemas.File) error {
	attributeFiles := slices.DeleteFunc(slices.Clone(base), func(e entry) bool { return path.Base(e.path) != ".gitattributes" || !e.regular() })
	if len(attributeFiles) == 0 || len(files) == 0 {
		return nil
	}
	var paths strings.Builder
	for _, file := range files {
		paths.WriteString(file.Path + "\x00")
		if file.OldPath != "" {
			paths.WriteString(file.OldPath + "\x00")
		}
	}
	values, err := r.attributes(ctx, attributeFiles, paths.String(), "linguist-generated", "linguist-vendored")
	if err != nil {
		return fmt.Errorf("reading the base's .gitattributes: %w", err)
	}
	for i := range files {
		file := &files[i]
		marked := func(attribute string, otherwise bool) bool {
			isSet := func(path string) bool {
				value := values[[2]string{path, attribute}]
				return value == "set" || value == "true" || value == "unspecified" && otherwise
			}
			return isSet(file.Path) && (file.OldPath == "" || isSet(file.OldPath))
		}
		file.Generated, file.Vendored = marked("linguist-generated", file.Generated), marked("linguist-vendored", false)
	}
	return nil
}

// attributes gives each value by its path and name. Before 2.40, git cannot read attributes from a commit, so the
// files go into a temporary work tree.
func (r *Repo) attributes(ctx context.Context, files []entry, paths string, names ...string) (values map[[2]string]string, err error) {
	dir, err := os.MkdirTemp("", "reviewctl-attributes-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	ids := make([]string, len(files))
	for i, file := range files {
		ids[i] = file.id
	}
	err = r.blobs(ctx, ids, func(i int, data []byte) error {
		data, _ = text.Decode(data) // A broken file marks nothing. As an error, it would fail the change that mends it.
		return errors.Join(root.MkdirAll(path.Dir(files[i].path), 0o700), root.WriteFile(files[i].path, data, 0o600))
	})
	if err != nil {
		return nil, err
	}
	cmd := command(ctx, dir, append(slices.Clip(r.env), "GIT_WORK_TREE="+dir), append([]string{"check-attr", "-z", "--stdin"}, names...)...)
	cmd.Stdin = strings.NewReader(paths)
	out, err := collect(cmd)
	values = map[[2]string]string{}
	for fields := strings.Split(string(out), "\x00"); len(fields) > 3; fields = fields[3:] {
		values[[2]string{fields[0], fields[1]}] = fields[2]
	}
	return values, err
}
