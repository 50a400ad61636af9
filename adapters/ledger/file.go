package ledger

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockPatience = 10 * time.Minute
	lockPoll     = 10 * time.Millisecond
	maxLinks     = 40
)

// locate follows symlinks, even to a file that is not there yet, so that all names of a ledger share one lock and
// a link stays a link. It makes the folder if need be.
func locate(path string) (string, error) {
	for range maxLinks {
		dir, name := filepath.Split(path)
		if name == "" {
			return "", errors.New("expected the name of a file")
		}
		if err := os.MkdirAll(dir+".", 0o777); err != nil {
			return "", err
		}
		dir, err := filepath.EvalSymlinks(dir + ".")
		if err != nil {
			return "", err
		}
		path = filepath.Join(dir, name)
		info, err := os.Lstat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return path, nil
		case err != nil:
			return "", err
		case info.Mode().IsRegular():
			return path, nil
		case info.Mode()&fs.ModeSymlink == 0:
			return "", errors.New("it is not a regular file")
		}
		if path, err = os.Readlink(path); err != nil {
			return "", err
		}
		if !filepath.IsAbs(path) {
			path = dir + string(filepath.Separator) + path // Join would resolve ".." without regard to links
		}
	}
	return "", errors.New("too many symlinks")
}

// lock takes the lock of a ledger. The system frees it when the process dies, so there is no stale lock.
func lock(ctx context.Context, target string) (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	path := beside(target, "lock")
	for {
		file := flock.New(path, flock.SetPermissions(0o666))
		if _, err := file.TryLockContext(ctx, lockPoll); errors.Is(err, context.DeadlineExceeded) {
			return nil, fmt.Errorf("another process still holds %s: %w", path, err)
		} else if err != nil {
			return nil, err
		}
		held, err := file.Stat()
		if err != nil {
			return nil, errors.Join(err, file.Close())
		}
		// A holder removes the lock file, to leave no litter. A lock on the file that it removed is worth nothing.
		if current, err := os.Stat(path); err == nil && os.SameFile(held, current) {
			return func() {
				_ = os.Remove(path) // Windows refuses, which is harmless
				_ = file.Close()
			}, nil
		}
		if err := file.Close(); err != nil {
			return nil, err
		}
	}
}

// replace puts data in place of a file in one step, and keeps the file's mode. The caller holds the lock, so one
// name will do for the new copy, and the next writer clears away what a killed one left.
func replace(target string, data []byte) error {
	next := beside(target, "tmp")
	if err := os.Remove(next); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	err := writeLike(next, target, data)
	if err == nil {
		err = rename(next, target)
	}
	if err != nil {
		_ = os.Remove(next)
		return err
	}
	// Not every system can sync a folder, and the ledger is whole either way.
	if dir, err := os.Open(filepath.Dir(target)); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
	return nil
}

func writeLike(path, model string, data []byte) error {
	mode := fs.FileMode(0o666)
	old, absent := os.Stat(model)
	if absent == nil {
		mode = old.Mode().Perm()
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if absent == nil {
		_ = file.Chmod(mode) // undoes the umask, where the file system has modes
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Sync(), file.Close())
}

// rename tries for a moment, because Windows cannot replace a file while a reader has it open.
func rename(from, to string) error {
	err := os.Rename(from, to)
	for try := 0; try < 100 && runtime.GOOS == "windows" && err != nil; try++ {
		time.Sleep(lockPoll)
		err = os.Rename(from, to)
	}
	return err
}

func beside(target, extension string) string {
	return filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+"."+extension)
}
