package store

import (
	"context"
	"errors"
	"os"
)

// room is several times what storing a delivery needs.
const room = 256 << 10

// CheckRoom writes a file in dir and deletes it. Unlike a count of free blocks, that also meets quotas, a lack of
// inodes and a file system that has become read-only.
func CheckRoom(dir string) error {
	file, err := os.CreateTemp(dir, ".ready-")
	if err != nil {
		return err
	}
	_, err = file.Write(make([]byte, room))
	return errors.Join(err, file.Close(), os.Remove(file.Name()))
}

// CheckWrite fails if a delivery could not be stored now. It commits a write, since a read works on a full disk and
// on a replica.
func (s *Store) CheckWrite(ctx context.Context) error {
	// SQLite's log can have room for this small write and none for a delivery.
	if !s.postgres {
		if err := CheckRoom(s.dir); err != nil {
			return err
		}
	}
	// No pull request has this name.
	return s.locked(ctx, Pull{}, func(session) error { return nil })
}
