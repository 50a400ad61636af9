// Package disk says whether a folder can still be written.
package disk

import (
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
