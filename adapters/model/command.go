package model

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// command runs any program that prints a review.
type command struct{}

func (command) describe(c schemas.RunConfig) (needs, error) {
	if len(c.Command) == 0 || c.Command[0] == "" {
		return needs{}, errors.New("it needs a command, such as command: [sh, -c, ./review.sh]")
	}
	return needs{}, nil
}

func (command) ask(ctx context.Context, c *call) (answer, error) {
	purpose := "review"
	if c.examines() {
		purpose = schemas.CrossExamination
	}
	env := slices.Concat(
		set(c.keyVariable, c.key), set("REVIEWCTL_PURPOSE", purpose),
		set("REVIEWCTL_HEAD", c.task.Change.Result()), set("REVIEWCTL_MERGE_BASE", c.task.Change.MergeBase),
		set("REVIEWCTL_MODEL", c.config.Model), set("REVIEWCTL_EFFORT", c.config.Effort), set("REVIEWCTL_BASE_URL", c.baseURL),
		set("REVIEWCTL_INPUT", c.desk.input),
	)
	result, err := c.start(ctx, c.desk.repo, env)
	if err != nil {
		return answer{}, err
	}
	output, err := text.Decode(result.Stdout)
	got, silent := answer{text: string(output)}, len(bytes.TrimSpace(output)) == 0
	switch {
	case result.ExitCode == 127 && c.task.Sandbox.Confined() && len(c.desk.restored) == 0:
		return got, fmt.Errorf("%w; the sandbox shows a tool outside the system's folders only if mounts names it", exited(result))
	case silent && c.task.Sandbox.Confined() && len(c.desk.restored) == 0 && missingPath.Match(result.Stderr):
		return answer{}, fmt.Errorf("%w; in the sandbox it can write only to its checkout, and read elsewhere only what mounts names", exited(result))
	case silent && (result.ExitCode != 0 || c.config.Format == ""):
		return answer{}, exited(result)
	case result.ExitCode != 0 && !slices.Contains(c.config.ExitCodes, result.ExitCode):
		return got, fmt.Errorf("%w; if that means it found something, add the code to its exit_codes", exited(result))
	}
	return got, err
}

// missingPath matches a program's complaint about an absolute path, which the sandbox may be keeping from it.
var missingPath = regexp.MustCompile(`(?i)[ '"]/.*(no such file|directory nonexistent|read-only file system)|no such file.*[ '"]/`)
