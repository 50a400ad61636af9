package guard

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"
	"time"
)

var generous = Limits{Time: time.Hour, Memory: 256 << 20}

func TestWorkFarPastItsMemoryGetsNoGrace(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	_, err := Run(t.Context(), generous, func(context.Context) (int, error) {
		held := make([]byte, 3*generous.Memory) // never touched, so it costs only address space
		select {
		case <-release:
		case <-time.After(stopGrace):
		}
		runtime.KeepAlive(held)
		return 0, nil
	})
	if !errors.Is(err, ErrStillRunning) || !strings.Contains(err.Error(), "256 MiB of memory") {
		t.Fatalf("got %v, want a refusal that names the memory budget", err)
	}
}

func TestAPanicIsPutInWords(t *testing.T) {
	_, err := Run(t.Context(), generous, func(context.Context) (int, error) { panic("broken") })
	if err == nil || !strings.Contains(err.Error(), "has a fault: broken") {
		t.Fatalf("got %v, want an error that names the panic", err)
	}
}
