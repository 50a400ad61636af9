// Package memorycap lets a program live under a resource limit on its memory, such as `ulimit -v`. Go cannot
// recover from a refused allocation: it prints every goroutine's stack and exits. So under such a limit the work
// is done by a child process, and its parent puts that ending into words.
package memorycap

import (
	"bufio"
	"bytes"
	"io"
	"slices"
)

// exhausted are the ways in which the runtime starts to report that it got no memory, for its heap or for a thread.
var exhausted = []string{
	"runtime: out of memory", "runtime: cannot allocate memory",
	"runtime: failed to create new OS thread", "runtime/cgo: pthread_create failed", "runtime/cgo: out of memory",
	// The collector does not check all of its own allocations, and then faults. A fault in our code starts with "panic:".
	"SIGSEGV: segmentation violation", "fatal error: ",
}

// relay copies the child's standard error up to the runtime's report of exhausted memory, and returns the rest.
func relay(to io.Writer, from io.Reader) (report []byte) {
	reader := bufio.NewReader(from)
	for {
		line, err := reader.ReadBytes('\n')
		if slices.ContainsFunc(exhausted, func(start string) bool { return bytes.HasPrefix(line, []byte(start)) }) {
			rest, _ := io.ReadAll(reader)
			return append(line, rest...)
		}
		_, _ = to.Write(line) // The child must not block on a standard error that nobody reads.
		if err != nil {
			return nil
		}
	}
}
