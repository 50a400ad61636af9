package model

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/sandbox"
)

// Check says what the reviewer would use, or what it lacks and how to mend that. It calls no model.
func (r *Reviewer) Check() (string, error) {
	var uses []string
	var faults []error
	if r.RunsProgram() {
		program, err := r.find(r.needs.Program, "")
		if err == nil && !filepath.IsAbs(program) {
			program += " (if the base has it)"
		}
		uses, faults = append(uses, program), append(faults, err)
	}
	switch {
	case r.config.Login:
		_, err := r.login()
		uses, faults = append(uses, "your login"), append(faults, err)
	case r.cloud != nil:
		uses, faults = append(uses, r.cloud.Name), append(faults, r.checkCloud())
	case r.key != "":
		uses = append(uses, "the key in "+r.keyVariable)
	case len(r.needs.Keys) > 0 && !r.needs.KeyOptional && (r.RunsProgram() || r.baseURL == "" || r.config.APIKeyEnv != ""):
		fix := "set " + r.needs.Keys[0]
		if r.needs.login != "" {
			fix += ", or pass your login to the CLI with --login or 'login: true'"
		}
		faults = append(faults, errors.New("it has no key; "+fix))
	}
	for _, name := range r.headerVariables() {
		if r.getenv(name) == "" {
			faults = append(faults, fmt.Errorf("its headers need a variable; set %s", name))
		}
	}
	if r.baseURL != "" {
		uses = append(uses, r.baseURL)
	}
	return strings.Join(uses, ", "), errors.Join(faults...)
}

// find locates a program. A relative path is one in the checkout.
func (r *Reviewer) find(name, checkout string) (string, error) {
	if !filepath.IsAbs(name) && filepath.Base(name) != name {
		return filepath.Join(checkout, name), nil
	}
	found, err := exec.LookPath(name)
	if err != nil {
		fix := "install it, or mend the reviewer's command"
		if r.needs.install != "" {
			fix = "install it with 'npm install -g " + r.needs.install + "'"
		}
		return "", fmt.Errorf("the program %s is not found; %s", name, fix)
	}
	return found, nil
}

// Version starts an agent's CLI in the sandbox, without a key, and returns the version that it gives. For other
// reviewers it returns "".
func (r *Reviewer) Version(ctx context.Context, box *sandbox.Sandbox) (string, error) {
	if r.needs.install == "" || len(r.config.Command) > 0 {
		return "", nil
	}
	program, err := r.find(r.needs.Program, "")
	if err != nil {
		return "", err
	}
	home, err := os.MkdirTemp("", "reviewctl-version-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(home)
	result, err := box.Run(ctx, sandbox.Command{
		Args: []string{program, "--version"}, Env: environment(home, home, filepath.SplitList(os.Getenv("PATH"))),
		Work: home, Mounts: r.config.Mounts, MaxOutput: 1 << 20,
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
