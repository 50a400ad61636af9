package child

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/sandbox"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/cmd/internal/panel"
	"github.com/reviewctl/reviewctl/engine"
)

// verify finds at start-up what would otherwise fail every job, or expose the bot to a reviewer.
func (req request) verify(ctx context.Context) error {
	if len(req.Operator.Reviewers) == 0 {
		return checkOrgPolicy(ctx, req.Operator.OrgPolicy) // nothing will run in a sandbox
	}
	options := req.panel(req.Operator.Reviewers)
	box, reviewers := panel.Diagnose(ctx, options)
	if !box.Usable {
		return errors.New(box.Detail)
	}
	faults := []error{req.checkPrivate(ctx, options.Sandbox), checkOrgPolicy(ctx, req.Operator.OrgPolicy)}
	for _, reviewer := range reviewers {
		if !reviewer.Usable {
			// The advice is written for reviewctl, and the bot hands over no login.
			detail, _, _ := strings.Cut(reviewer.Detail, ", or pass your login")
			faults = append(faults, fmt.Errorf("reviewer %s: %s", reviewer.Name, detail))
		}
	}
	return errors.Join(faults...)
}

func checkOrgPolicy(ctx context.Context, path string) error {
	source, err := judge.ReadOrgPolicy(ctx, path)
	if err == nil && source != nil {
		_, err = engine.LoadPolicy(engine.PolicySource{}, source)
	}
	if err != nil {
		return fmt.Errorf("org_policy: %w", err)
	}
	return nil
}

// checkPrivate looks for the bot's own files from inside a sandbox that has every reviewer's mounts.
func (req request) checkPrivate(ctx context.Context, options sandbox.Options) error {
	for _, reviewer := range req.Operator.Reviewers {
		options.Mounts = slices.Concat(options.Mounts, reviewer.Mounts)
		// A file that a command names is shown too.
		for _, arg := range reviewer.Command {
			if slices.Contains(req.Private, arg) {
				options.Mounts = append(options.Mounts, arg)
			}
		}
	}
	box, err := sandbox.New(ctx, options)
	if err != nil {
		return err
	}
	work, err := os.MkdirTemp("", "")
	if err != nil {
		return err
	}
	const script = `for path; do if [ -e "$path" ]; then echo "$path"; fi; done`
	result, err := box.Run(ctx, sandbox.Command{
		Args: append([]string{"/bin/sh", "-c", script, "sh"}, req.Private...), Env: []string{"PATH=" + os.Getenv("PATH")}, Work: work,
	})
	switch seen := strings.TrimSpace(string(result.Stdout)); {
	case err != nil:
		return fmt.Errorf("checking what the sandbox shows: %w", err)
	case result.ExitCode != 0:
		return fmt.Errorf("checking what the sandbox shows: %s", result.Stderr)
	case seen != "":
		return fmt.Errorf("reviewers could read %s; keep the bot's config, data and secrets out of the mounts and the system's folders",
			strings.ReplaceAll(seen, "\n", ", "))
	}
	return nil
}
