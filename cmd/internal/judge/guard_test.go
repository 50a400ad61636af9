package judge

import (
	"context"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/engine"
)

func TestGuardGivesNoGraceToARuleFarPastItsMemory(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	_, err := Guard(t.Context(), engine.Input{}, Options{Timeout: time.Hour}, func(context.Context, engine.Input) (int, error) {
		held := make([]byte, 3*baseMemory) // never touched, so it costs only address space
		select {
		case <-release:
		case <-time.After(stopGrace):
		}
		runtime.KeepAlive(held)
		return 0, nil
	})
	if err == nil || !strings.Contains(err.Error(), "256 MiB of memory") {
		t.Fatalf("got %v, want a refusal that names the memory budget", err)
	}
}

func TestGuardPutsAPanicInWords(t *testing.T) {
	_, err := Guard(t.Context(), engine.Input{}, Options{Timeout: time.Hour}, func(context.Context, engine.Input) (int, error) { panic("broken") })
	if err == nil || !strings.Contains(err.Error(), "has a fault: broken") {
		t.Fatalf("got %v, want an error that names the panic", err)
	}
}
