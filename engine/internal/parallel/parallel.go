// Package parallel spreads independent work over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls do for every index below n, and returns when all calls have. Callers store results by index, so
// the outcome never depends on the schedule. A panic goes on in the caller's goroutine, where it can be recovered.
func Each(n int, do func(i int)) {
	var next atomic.Int64
	var fault atomic.Pointer[any]
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			defer func() {
				if value := recover(); value != nil {
					fault.Store(&value)
				}
			}()
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				do(i)
			}
		})
	}
	workers.Wait()
	if value := fault.Load(); value != nil {
		panic(*value)
	}
}
