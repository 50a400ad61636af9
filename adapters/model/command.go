package model

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/reviewctl/reviewctl/adapters/format"
	"github.com/reviewctl/reviewctl/adapters/sandbox"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// command runs any program that prints a review.
type command struct{}

func init() { Register("command", command{}) }

func (command) Describe(c schemas.RunConfig) (Needs, error) {
	if len(c.Command) == 0 || c.Command[0] == "" {
		return Needs{}, errors.New("it needs a command, such as command: [sh, -c, ./review.sh]")
	}
	return Needs{}, nil
}

func (command) Ask(ctx context.Context, c *Call) (Answer, error) {
	purpose := "review"
	if c.job.examines() {
		purpose = schemas.CrossExamination
	} else if c.job.transcribes() {
		purpose = "transcription"
	}
	head := c.job.task.Change.Result()
	if c.job.onBase {
		head = c.job.task.Change.MergeBase
	}
	env := slices.Concat(
		set(c.job.keyVariable, c.Key), set("REVIEWCTL_PURPOSE", purpose),
		set("REVIEWCTL_HEAD", head), set("REVIEWCTL_MERGE_BASE", c.job.task.Change.MergeBase),
		set("REVIEWCTL_MODEL", c.Settings.Model), set("REVIEWCTL_EFFORT", c.Settings.Effort), set("REVIEWCTL_BASE_URL", c.job.baseURL),
		set("REVIEWCTL_INPUT", c.job.workspace.input),
	)
	result, err := c.Run(ctx, env)
	if err != nil {
		return Answer{}, err
	}
	output, err := text.Decode(reportOf(result, c.Settings.Format))
	got, silent := Answer{Text: string(output)}, len(bytes.TrimSpace(output)) == 0
	switch {
	case result.ExitCode == 127 && c.job.task.Sandbox.Confined() && len(c.job.workspace.restored) == 0:
		return got, fmt.Errorf("%w; the sandbox shows a tool outside the system's folders only if mounts names it", exited(result))
	case silent && c.job.task.Sandbox.Confined() && len(c.job.workspace.restored) == 0 && missingPath.Match(result.Stderr):
		return Answer{}, fmt.Errorf("%w; in the sandbox it can write only to its checkout, and read elsewhere only what mounts names", exited(result))
	case silent && (result.ExitCode != 0 || c.Settings.Format == ""):
		return Answer{}, exited(result)
	case result.ExitCode != 0 && !slices.Contains(c.Settings.ExitCodes, result.ExitCode):
		return got, fmt.Errorf("%w; if that means it found something, add the code to its exit_codes", exited(result))
	case result.ExitCode != 0 && c.job.isTool() && !hasResults(output, c.Settings.Format):
		return got, fmt.Errorf("%w; it printed no result that explains this", exited(result))
	}
	return got, err
}

// reportOf gives standard output or, where that is empty, the results that a compiler printed on standard error.
func reportOf(result sandbox.Result, declared string) []byte {
	if len(bytes.TrimSpace(result.Stdout)) == 0 && format.IsTool(declared) && hasResults(result.Stderr, declared) {
		return result.Stderr
	}
	return result.Stdout
}

func hasResults(output []byte, declared string) bool {
	return len(readAsOne("output", declared, string(output)).Findings) > 0
}

// missingPath matches a program's complaint about an absolute path, which the sandbox may be keeping from it.
var missingPath = regexp.MustCompile(`(?i)[ '"]/.*(no such file|directory nonexistent|read-only file system)|no such file.*[ '"]/`)
