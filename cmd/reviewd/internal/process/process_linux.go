package process

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

func tie(cmd *exec.Cmd) {
	// In its own group the child does not see a Ctrl-C, which is the bot's to handle.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
}

// killFirst has the kernel end this process rather than the bot when memory runs out.
func killFirst(pid int) {
	_ = os.WriteFile(fmt.Sprintf("/proc/%d/oom_score_adj", pid), []byte("1000"), 0)
}

func resident(pid int) int64 {
	var size, pages int64
	data, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	_, _ = fmt.Sscan(string(data), &size, &pages)
	return pages * int64(os.Getpagesize())
}

// lock takes a lock on an open file or folder, unless another process has it. It lasts until the file is closed or
// the process dies.
func lock(file *os.File) error {
	return syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
}
