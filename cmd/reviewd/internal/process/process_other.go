//go:build !linux

package process

import (
	"errors"
	"os"
	"os/exec"
)

// The bot does not serve on these systems, which have no sandbox.

func tie(*exec.Cmd)      {}
func killFirst(int)      {}
func resident(int) int64 { return 0 }

func lock(*os.File) error { return errors.New("reviewd runs only on Linux") }
