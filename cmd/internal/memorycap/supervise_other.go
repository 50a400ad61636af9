//go:build !linux

package memorycap

// Supervise does nothing here: only Linux enforces these limits on a Go program's heap.
func Supervise() (code int, done bool, err error) { return 0, false, nil }
