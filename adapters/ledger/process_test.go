package ledger

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

// With this variable set, the test binary is a writer. It records decisions and prints each one that is stored.
const writerVariable = "LEDGER_TEST_WRITER"

func TestMain(m *testing.M) {
	if os.Getenv(writerVariable) == "" {
		os.Exit(m.Run())
	}
	path, name := os.Args[1], os.Args[2]
	count, _ := strconv.Atoi(os.Args[3])
	for i := range count {
		finding := fmt.Sprint(name, "-", i)
		if err := Update(context.Background(), path, decide(finding)); err != nil {
			log.Fatal(err)
		}
		fmt.Println(finding)
	}
}

func startWriter(t *testing.T, path, name string, count int) (*exec.Cmd, *bufio.Reader) {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(t.Context(), self, path, name, strconv.Itoa(count))
	cmd.Env, cmd.Stderr = append(os.Environ(), writerVariable+"=1"), os.Stderr
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	return cmd, bufio.NewReader(stdout)
}

func decided(t *testing.T, path string) map[string]bool {
	t.Helper()
	findings := map[string]bool{}
	for _, decision := range mustRead(t, path).Decisions {
		findings[decision.Finding] = true
	}
	return findings
}

func TestProcessesAtOnceLoseNoDecision(t *testing.T) {
	const writers, each = 4, 15
	path := filepath.Join(t.TempDir(), "ledger.json")
	var running []*exec.Cmd
	for i := range writers {
		cmd, _ := startWriter(t, path, fmt.Sprint("writer", i), each)
		running = append(running, cmd)
	}
	for _, cmd := range running {
		must(t, cmd.Wait())
	}
	if got := len(decided(t, path)); got != writers*each {
		t.Errorf("%d of %d decisions are in the ledger", got, writers*each)
	}
}

func TestAKilledProcessLosesNoDecision(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ledger.json")
	must(t, Update(t.Context(), path, func(l *schemas.Ledger) (*schemas.Ledger, error) {
		for range 16 { // a large ledger is slow to write, and so easy to interrupt
			l.Decisions = append(l.Decisions, schemas.Decision{Finding: "old", Status: schemas.Fixed, Reason: strings.Repeat("x", 60000)})
		}
		return l, nil
	}))
	stored, interrupted := []string{"old"}, 0
	for attempt := 0; attempt < 30 && interrupted < 3; attempt++ {
		cmd, stdout := startWriter(t, path, fmt.Sprint("writer", attempt), 1e6)
		first, err := stdout.ReadString('\n') // this also shows that the last kill left no lock
		must(t, err)
		for polls := 0; polls < 1e6 && !exists(beside(path, "tmp")); {
			polls++
		}
		must(t, cmd.Process.Kill())
		rest, _ := io.ReadAll(stdout)
		_ = cmd.Wait()
		if exists(beside(path, "tmp")) {
			interrupted++
		}
		stored = append(stored, strings.Fields(first+string(rest))...)
		found := decided(t, path)
		for _, finding := range stored {
			if !found[finding] {
				t.Fatalf("the decision on %s was lost", finding)
			}
		}
	}
	t.Logf("%d kills came in mid-write", interrupted)
	must(t, Update(t.Context(), path, decide("last")))
	if exists(beside(path, "tmp")) {
		t.Error("a half-written copy was left behind")
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
