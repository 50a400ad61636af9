package process

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAChildHasNoSecrets(t *testing.T) {
	t.Setenv("REVIEWD_TOKEN", "hidden")
	out, err := Command(t.Context(), "env").Output()
	if err != nil || strings.Contains(string(out), "hidden") || !strings.Contains(string(out), "PATH=") {
		t.Errorf("%s, %v", out, err)
	}
}

func TestAChildIsEndedPastItsMemory(t *testing.T) {
	if err := Run(Command(t.Context(), "sleep", "60"), 4096); !errors.Is(err, ErrMemory) {
		t.Errorf("Run = %v, want ErrMemory", err)
	}
	if err := Run(Command(t.Context(), "sleep", "0.1"), 1<<30); err != nil {
		t.Errorf("within the limit: %v", err)
	}
}

func TestSweepDeletesOnlyTheFoldersOfTheDead(t *testing.T) {
	parent := t.TempDir()
	live, err := NewScratch(parent)
	if err != nil {
		t.Fatal(err)
	}
	defer live.Close()
	dead, long := filepath.Join(parent, "dead"), time.Now().Add(-time.Hour)
	err = errors.Join(os.MkdirAll(dead+"/a/b", 0o700), os.Chmod(dead+"/a", 0o500),
		os.Chtimes(dead, long, long), os.Chtimes(live.Dir, long, long), live.Sweep())
	if left, _ := filepath.Glob(parent + "/*"); err != nil || len(left) != 1 || left[0] != live.Dir {
		t.Errorf("left %v, %v", left, err)
	}
}
