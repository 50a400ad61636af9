package model

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/model/internal/brief"
	"github.com/reviewctl/reviewctl/adapters/model/internal/prompt"
	"github.com/reviewctl/reviewctl/adapters/sandbox"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	mcpName = "reviewctl"
	maxTail = 600
)

// askProgram asks for a review, or about some findings. A command gets the material on its input. An agent reads it
// from files, because CLIs expand @path in a prompt.
func (j *Job) askProgram(ctx context.Context, findings []schemas.ReportFinding) (schemas.Review, error) {
	claims, others := prompt.Findings(findings), prompt.Others(j.task.Blockers, findings)
	err := errors.Join(j.workspace.write("input/findings.json", cmp.Or(claims, "[]\n")), j.workspace.write("input/others.json", cmp.Or(others, "[]\n")))
	if err != nil {
		return schemas.Review{}, err
	}
	question := j.instructions + prompt.Directions{
		Repo: j.workspace.repo, Input: j.workspace.input + string(filepath.Separator),
		Incremental: j.sinceRound > 0, Examines: j.examines(), Tools: j.task.Reviewctl != "",
	}.String()
	if j.isCommand() {
		question = j.instructions + prompt.Data("the findings", claims) + prompt.Data("the other blockers", others) +
			prompt.Data("the discussion", j.brief.Discussion()) + prompt.Data("the diff", brief.Diff(j.brief.Files...))
	}
	review, err := j.askAndRepair(ctx, question, subject{files: j.brief.Files, findings: findings})
	if err != nil {
		cause := j.workspace.hide().Replace(err.Error())
		if len(j.workspace.restored) > 0 {
			cause += "; it did not get the change's " + j.workspace.trusted()
		}
		err = errors.New(cause)
	}
	return review, err
}

// Run runs the adapter's Program in its checkout and sandbox, with the prompt as its input and with further variables,
// each as NAME=value. The output is redacted.
func (c *Call) Run(ctx context.Context, env []string, args ...string) (sandbox.Result, error) {
	if c.job.workspace == nil {
		return sandbox.Result{}, errors.New("the adapter's Needs name no program to run")
	}
	return c.runIn(ctx, c.job.workspace.repo, env, args...)
}

func (c *Call) runIn(ctx context.Context, dir string, env []string, args ...string) (sandbox.Result, error) {
	w, name := c.job.workspace, c.job.needs.Program
	configured := c.job.arguments(w.repo)
	if len(configured) > 0 {
		name, configured = configured[0], configured[1:]
	}
	program, err := c.job.find(name, w.repo)
	if err == nil && slices.Contains(c.job.changedFiles(), program) {
		err = fmt.Errorf("the change edits %s, which the PATH gives for this reviewer; take its folder off the PATH", name)
	}
	if err != nil {
		return sandbox.Result{}, err
	}
	for _, name := range c.Settings.Env {
		env = append(set(name, c.job.getenv(name)), env...)
	}
	cloudEnv, hosts, err := c.job.enterCloud()
	if err != nil {
		return sandbox.Result{}, err
	}
	command := sandbox.Command{
		Args:  slices.Concat([]string{program}, configured, args),
		Env:   slices.Concat(environment(w.home, w.temp, c.job.searchPath()), env, cloudEnv),
		Stdin: []byte(c.Prompt), Work: w.work, Dir: dir, Mounts: c.mounts(configured), Hosts: hosts,
	}
	if endpoint, err := url.Parse(c.Endpoint); err == nil && endpoint.Host != "" {
		command.Hosts = append(command.Hosts, endpoint.Host)
	}
	result, err := c.job.task.Sandbox.Run(ctx, command)
	result.Stdout = []byte(c.job.task.Redact.Replace(string(result.Stdout)))
	result.Stderr = []byte(c.job.task.Redact.Replace(string(result.Stderr)))
	return result, err
}

// mcpServer returns the command that serves the change to an agent, or nil.
func (c *Call) mcpServer() []string {
	if c.job.task.Reviewctl == "" || c.job.isCommand() {
		return nil
	}
	return []string{c.job.task.Reviewctl, "mcp", "--brief", filepath.Join(c.job.workspace.work, "brief.json")}
}

// set gives NAME=value or --flag=value, or nothing for an empty value.
func set(name, value string) []string {
	if value == "" {
		return nil
	}
	return []string{name + "=" + value}
}

// events decodes the lines of output that are JSON objects.
func events[Event any](output []byte) iter.Seq[Event] {
	return func(yield func(Event) bool) {
		for line := range bytes.Lines(output) {
			var event Event
			if bytes.HasPrefix(line, []byte("{")) && json.Unmarshal(line, &event) == nil && !yield(event) {
				return
			}
		}
	}
}

// exited words a program's failure, with the start and the end of what it said.
func exited(result sandbox.Result) error {
	var lines []string
	for line := range strings.Lines(string(result.Stderr)) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "at ") { // a stack frame
			lines = append(lines, line)
		}
	}
	said := strings.Join(lines, " ")
	if len(said) > maxTail {
		said = strings.ToValidUTF8(said[:maxTail/2]+" … "+said[len(said)-maxTail/2:], "")
	}
	if said != "" {
		said = ": " + said
	}
	if result.ExitCode == 0 {
		return fmt.Errorf("it ended without an answer%s", said)
	}
	return fmt.Errorf("it exited with code %d%s", result.ExitCode, said)
}

func compact(value any) string {
	data, _ := json.Marshal(value) // plain data cannot fail
	return string(data)
}

type object = map[string]any
