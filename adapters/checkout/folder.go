package checkout

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"strings"
)

func (s *Source) copyFolder(ctx context.Context, to *os.Root) error {
	err := s.walk(ctx, func(name string, mode fs.FileMode, content io.Reader) error {
		if err := to.MkdirAll(path.Dir(name), 0o700); err != nil {
			return err
		}
		if mode.Type() == fs.ModeSymlink {
			target, _ := io.ReadAll(content) // it is in memory
			return to.Symlink(string(target), name)
		}
		file, err := to.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode.Perm()|0o600)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, content)
		return errors.Join(err, file.Close())
	})
	if err != nil {
		return fmt.Errorf("copying the tree: %w", err)
	}
	// A repository keeps agents from looking for config further up. A patch can be judged without git, though.
	if err := initialise(ctx, to.Name(), false); err != nil && !errors.Is(err, exec.ErrNotFound) {
		return err
	}
	return nil
}

// walk visits the files and links of a patch's tree. The content of a link is its target's name.
func (s *Source) walk(ctx context.Context, visit func(name string, mode fs.FileMode, content io.Reader) error) error {
	from, err := os.OpenRoot(s.dir)
	if err != nil {
		return err
	}
	defer from.Close()
	for _, name := range s.paths {
		info, err := from.Lstat(name)
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case errors.Is(err, fs.ErrNotExist):
			continue
		case err != nil:
		case info.Mode().Type() == fs.ModeSymlink:
			var target string
			if target, err = from.Readlink(name); err == nil {
				err = visit(name, info.Mode(), strings.NewReader(target))
			}
		case info.Mode().IsRegular():
			var file *os.File
			if file, err = from.Open(name); err == nil {
				err = errors.Join(visit(name, info.Mode(), file), file.Close())
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
