package model

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/sandbox"
)

const (
	mcpName = "reviewctl"
	maxTail = 600
)

// inherited are the variables without which programs cannot start or reach the network.
var inherited = []string{
	"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy",
	"SYSTEMROOT", "COMSPEC", "PATHEXT",
}

// certificates name files that a program must also be able to read.
var certificates = []string{"SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS"}

// start runs the reviewer's program in dir, with the prompt as its input. The output is redacted.
func (c *call) start(ctx context.Context, dir string, env []string, args ...string) (sandbox.Result, error) {
	d, name := c.desk, c.needs.program
	configured := c.arguments(d.repo)
	if len(configured) > 0 {
		name, configured = configured[0], configured[1:]
	}
	program, err := c.find(name, d.repo)
	if err != nil {
		return sandbox.Result{}, err
	}
	for _, name := range c.config.Env {
		env = append(set(name, c.getenv(name)), env...)
	}
	command := sandbox.Command{
		Args:  slices.Concat([]string{program}, configured, args),
		Env:   slices.Concat(environment(d.home, d.temp), env),
		Stdin: []byte(c.prompt), Work: d.work, Dir: dir, Mounts: c.mounts(configured),
	}
	if endpoint, err := url.Parse(c.endpoint()); err == nil && endpoint.Host != "" {
		command.Hosts = []string{endpoint.Host}
	}
	result, err := c.task.Sandbox.Run(ctx, command)
	result.Stdout = []byte(c.task.Redact.Replace(string(result.Stdout)))
	result.Stderr = []byte(c.task.Redact.Replace(string(result.Stderr)))
	return result, err
}

// Version starts an agent's CLI in the sandbox, without a key, and returns the version that it gives. For other
// reviewers it returns "".
func (r *Reviewer) Version(ctx context.Context, box *sandbox.Sandbox) (string, error) {
	if r.needs.install == "" || len(r.config.Command) > 0 {
		return "", nil
	}
	program, err := r.find(r.needs.program, "")
	if err != nil {
		return "", err
	}
	home, err := os.MkdirTemp("", "reviewctl-version-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(home)
	result, err := box.Run(ctx, sandbox.Command{
		Args: []string{program, "--version"}, Env: environment(home, home), Work: home, Mounts: r.config.Mounts, MaxOutput: 1 << 20,
	})
	if err == nil && result.ExitCode != 0 {
		err = exited(result)
	}
	if err != nil {
		return "", fmt.Errorf("%s does not start (%w); install it again with 'npm install -g %s'", program, err, r.needs.install)
	}
	version, _, _ := strings.Cut(strings.TrimSpace(string(result.Stdout)), "\n")
	return version, nil
}

func environment(home, temp string) []string {
	// A relative folder on the PATH would be one of the change's.
	path := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool { return !filepath.IsAbs(dir) })
	env := []string{
		"PATH=" + cmp.Or(strings.Join(path, string(filepath.ListSeparator)), "/usr/bin:/bin"),
		"HOME=" + home, "USERPROFILE=" + home, "TMPDIR=" + temp, "TMP=" + temp, "TEMP=" + temp,
		"LANG=C.UTF-8", "TERM=dumb", "NO_COLOR=1", "CI=true",
	}
	for _, name := range slices.Concat(inherited, certificates) {
		if value := os.Getenv(name); value != "" {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// mounts lists what the program must see beyond its desk. That includes each argument that is a file's absolute path.
func (c *call) mounts(args []string) []string {
	mounts := slices.Clone(c.config.Mounts)
	if server := c.mcpServer(); server != nil {
		mounts = append(mounts, server[0])
	}
	for _, name := range certificates {
		if _, err := os.Stat(os.Getenv(name)); err == nil && filepath.IsAbs(os.Getenv(name)) {
			mounts = append(mounts, os.Getenv(name))
		}
	}
	for _, arg := range args {
		info, err := os.Stat(arg)
		if err == nil && info.Mode().IsRegular() && filepath.IsAbs(arg) && !strings.HasPrefix(arg, c.desk.work) {
			mounts = append(mounts, arg)
		}
	}
	return mounts
}

// mcpServer returns the command that serves the change to an agent, or nil.
func (c *call) mcpServer() []string {
	if c.task.Reviewctl == "" || c.isCommand() {
		return nil
	}
	return []string{c.task.Reviewctl, "mcp", "--brief", filepath.Join(c.desk.work, "brief.json")}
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
	data, _ := json.Marshal(value) // settings are plain data
	return string(data)
}

type object = map[string]any
