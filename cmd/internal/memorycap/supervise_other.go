//go:build !linux

package memorycap

import "context"

// Supervise does nothing here: only Linux enforces these limits on a Go program's heap.
func Supervise(context.Context) (code int, done bool, err error) { return 0, false, nil }
