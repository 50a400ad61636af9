// Package parallel spreads independent work over the processors.
package parallel

import (
	"cmp"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Each calls do for every index below n. It returns the error of the lowest index, so the outcome never depends
// on the schedule. A panic becomes an error, since no caller could recover it from another goroutine.
func Each(n int, do func(i int) error) error {
	faults := make([]error, n)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		group.Go(func() error {
			defer Recover(&faults[i])
			faults[i] = do(i)
			return nil
		})
	}
	_ = group.Wait() // The faults are kept by index.
	return cmp.Or(faults...)
}

// Recover is deferred, and puts a panic into words.
func Recover(err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("reviewctl or OPA has a fault: %v; please report it, with the policy and the input", fault)
	}
}
