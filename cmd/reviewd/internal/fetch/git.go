package fetch

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/process"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/secret"
)

// setting is a key and value of git's config. Settings travel in the environment, so a token is neither on a
// command line nor on disk.
type setting [2]string

var always = []setting{
	{"core.hooksPath", os.DevNull},
	{"protocol.allow", "never"},
	{"http.followRedirects", "false"},
	{"http.lowSpeedLimit", "1000"},
	{"http.lowSpeedTime", "300"},
	{"gc.autoDetach", "false"},
	{"gc.pruneExpire", "1.day.ago"},
	{"maintenance.autoDetach", "false"},
}

var localOnly = []setting{{"protocol.file.allow", "always"}}

// outage matches git's words for a server that is down or busy, or a connection that broke. Its exit code is the same
// for a refusal.
var outage = regexp.MustCompile(`(?i)(returned error:|HTTP) (408|429|5\d\d)|could not resolve|(failed to|couldn't|could not) connect|` +
	`connection (refused|reset)|timed out|too slow|empty reply|early EOF|unexpected disconnect|RPC failed; curl`)

func remote(address, token string) []setting {
	scheme, _, _ := strings.Cut(address, ":")
	return []setting{
		{"protocol." + scheme + ".allow", "always"},
		{"http." + address + ".extraHeader", "Authorization: Basic " + secret.Basic(token)},
	}
}

func git(ctx context.Context, dir string, settings []setting, args ...string) (string, error) {
	settings = slices.Concat(always, settings)
	cmd := process.Command(ctx, "git", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Env, "GIT_TERMINAL_PROMPT=0", fmt.Sprintf("GIT_CONFIG_COUNT=%d", len(settings)))
	for i, s := range settings {
		cmd.Env = append(cmd.Env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", i, s[0]), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", i, s[1]))
	}
	var stdout bytes.Buffer
	var stderr process.Head
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := process.Run(cmd, 0); err != nil {
		if ctx.Err() != nil {
			return "", context.Cause(ctx)
		}
		if outage.MatchString(stderr.String()) {
			return "", &forge.Error{Method: "git", Path: args[0], Message: text.Line(stderr.String())}
		}
		return "", fmt.Errorf("git %s: %s (%w)", args[0], text.Line(stderr.String()), err)
	}
	return strings.TrimSpace(stdout.String()), nil
}
