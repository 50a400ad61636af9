package ledger

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

func decide(finding string) func(*schemas.Ledger) (*schemas.Ledger, error) {
	return func(l *schemas.Ledger) (*schemas.Ledger, error) {
		l.Decisions = append(l.Decisions, schemas.Decision{Finding: finding, Status: schemas.Declined, Reason: `{"id": <a>} {"finding":`})
		return l, nil
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mustRead(t *testing.T, path string) *schemas.Ledger {
	t.Helper()
	l, err := Read(path)
	must(t, err)
	return l
}

func TestUpdateCreatesTheLedgerAndNothingElse(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "ledger.json")
	if _, err := Read(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("reading a missing ledger: %v", err)
	}
	must(t, Update(t.Context(), path, decide("a")))
	if want, _ := decide("a")(schemas.NewLedger()); !reflect.DeepEqual(mustRead(t, path), want) {
		t.Errorf("got %+v", mustRead(t, path))
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 && runtime.GOOS != "windows" {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestUpdateLeavesAnUnreadableLedgerUntouched(t *testing.T) {
	rounds := func(first, second int) string {
		const round = `{"number": %d, "head": "", "date": "2026-01-01", "verdict": "merge", "reviewers": [], "findings": []}`
		return fmt.Sprintf(`{"schema": "reviewctl/ledger/v1", "decisions": [], "rounds": [`+round+",\n"+round+`]}`, first, second)
	}
	for content, want := range map[string]string{
		"":                                  "the document is empty",
		"{}":                                "rounds: missing",
		"\x00\x00\x00\x00":                  "does not parse",
		"\x1f\x8b\x08\x00\x00":              "not UTF-8",
		rounds(1, 2)[:100]:                  "cut short",
		`{"schema": "reviewctl/ledger/v2"}`: "upgrade reviewctl",
		`{"schema": "reviewctl/report/v1"}`: "expected a ledger, not a report",
		rounds(2, 1):                        ":2: rounds[1].number: found round 1 after round 2",
		rounds(2, 2):                        "ascending order",
	} {
		path := filepath.Join(t.TempDir(), "ledger.json")
		must(t, os.WriteFile(path, []byte(content), 0o644))
		if err := Update(t.Context(), path, decide("a")); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
		if after, _ := os.ReadFile(path); string(after) != content {
			t.Errorf("%q became %q", content, after)
		}
	}
}

func TestUpdateWritesOnlyWhatCanBeReadBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ledger.json")
	must(t, Update(t.Context(), path, decide("a")))
	if err := Update(t.Context(), path, decide(strings.Repeat("a", 100_000))); !strings.Contains(fmt.Sprint(err), "decisions[1].finding") {
		t.Errorf("an invalid ledger: %v", err)
	}
	refusal := errors.New("no")
	if err := Update(t.Context(), path, func(*schemas.Ledger) (*schemas.Ledger, error) { return schemas.NewLedger(), refusal }); !errors.Is(err, refusal) {
		t.Errorf("a failed change: %v", err)
	}
	must(t, Update(t.Context(), path, func(*schemas.Ledger) (*schemas.Ledger, error) { return nil, nil }))
	if got := mustRead(t, path).Decisions; len(got) != 1 {
		t.Errorf("the decisions are %v", got)
	}
}

func TestUpdateKeepsLinksAndMode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no modes, and its symlinks need a privilege")
	}
	dir := t.TempDir()
	link, target := filepath.Join(dir, "link.json"), filepath.Join(dir, "store", "ledger.json")
	must(t, os.Symlink("store/ledger.json", link))
	must(t, Update(t.Context(), link, decide("a")))
	for _, mode := range []fs.FileMode{0o600, 0o666} {
		must(t, os.Chmod(target, mode))
		must(t, Update(t.Context(), link, decide("b")))
		if info, _ := os.Stat(target); info.Mode() != mode {
			t.Errorf("mode %v became %v", mode, info.Mode())
		}
	}
	if _, err := os.Readlink(link); err != nil || len(mustRead(t, target).Decisions) != 3 {
		t.Errorf("the link was not followed: %v", err)
	}
	must(t, os.Symlink("loop", filepath.Join(dir, "loop")))
	for name, want := range map[string]string{"loop": "too many symlinks", "store": "not a regular file"} {
		if err := Update(t.Context(), filepath.Join(dir, name), decide("a")); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestWaitingForTheLockCanBeCancelled(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ledger.json")
	unlock, err := lock(t.Context(), path)
	must(t, err)
	defer unlock()
	ctx, cancel := context.WithTimeout(t.Context(), 5*lockPoll)
	defer cancel()
	if err := Update(ctx, path, decide("a")); !strings.Contains(fmt.Sprint(err), "another process still holds") {
		t.Errorf("got %v", err)
	}
}

func TestReadTakesALedgerAsAnEditorSavedIt(t *testing.T) {
	const saved = "{\"schema\": \"reviewctl/ledger/v1\",\r\n\"rounds\": [], \"decisions\": []}\r\n"
	for _, data := range []string{"\ufeff" + saved, "\xff\xfe" + strings.Join(strings.Split(saved, ""), "\x00") + "\x00"} {
		if got, err := Decode("ledger.json", []byte(data)); err != nil || !reflect.DeepEqual(got, schemas.NewLedger()) {
			t.Errorf("%q: %v", data, err)
		}
	}
}
