package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const sampleEvery = 25 * time.Millisecond

type process struct {
	id, parent, threads int
	memory              int64
}

// watch returns once the sandbox's processes together pass a limit, or cannot be measured.
func watch(limits Limits) error {
	for ; ; time.Sleep(sampleEvery) {
		all, err := processes()
		if err != nil {
			return fmt.Errorf("cannot measure the sandbox: %w", err)
		}
		var total process
		for _, p := range all {
			if p.id != os.Getpid() {
				total.threads += p.threads
				total.memory += p.memory
			}
		}
		if limits.Memory > 0 && total.memory > limits.Memory {
			return fmt.Errorf("%s of %s", passedMemory, size(limits.Memory))
		}
		if limits.Processes > 0 && total.threads > limits.Processes {
			return fmt.Errorf("%s of %d", passedProcesses, limits.Processes)
		}
	}
}

func processes() ([]process, error) {
	entries, err := os.ReadDir("/proc")
	var all []process
	for _, entry := range entries {
		id, notProcess := strconv.Atoi(entry.Name())
		if notProcess != nil {
			continue
		}
		status, readErr := os.ReadFile("/proc/" + entry.Name() + "/status")
		if readErr != nil && !errors.Is(readErr, fs.ErrNotExist) && !errors.Is(readErr, syscall.ESRCH) {
			err = readErr
		}
		p := process{id: id}
		for line := range strings.Lines(string(status)) {
			key, value, _ := strings.Cut(line, ":")
			number, _ := strconv.Atoi(strings.Trim(value, " \t\nkB"))
			switch key {
			case "PPid":
				p.parent = number
			case "Threads":
				p.threads = number
			case "RssAnon", "RssShmem", "VmSwap":
				p.memory += int64(number) << 10
			}
		}
		all = append(all, p)
	}
	return all, err
}
