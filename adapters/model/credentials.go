package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

const maxLoginBytes = 1 << 20

// forgeTokens are the variables that can act on a forge. No reviewer gets them, under any name.
var forgeTokens = []string{
	"REVIEWCTL_TOKEN", "GITHUB_TOKEN", "GH_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN", "GITEA_TOKEN",
	"FORGEJO_TOKEN", "GITLAB_TOKEN", "CI_JOB_TOKEN", "ACTIONS_RUNTIME_TOKEN", "ACTIONS_ID_TOKEN_REQUEST_TOKEN",
	"REVIEWCTL_LEDGER_KEY",
}

func (r *Reviewer) refuseForgeTokens() error {
	for _, name := range slices.Concat(r.config.Env, r.needs.Keys, r.headerVariables()) {
		if r.holdsForgeToken(r.getenv(name)) || slices.Contains(forgeTokens, strings.ToUpper(name)) {
			return fmt.Errorf("%s is a forge token, which no reviewer may have; give it a key of its own", name)
		}
	}
	return nil
}

func (r *Reviewer) holdsForgeToken(value string) bool {
	return slices.ContainsFunc(forgeTokens, func(name string) bool {
		secret := strings.TrimSpace(r.getenv(name))
		return len(secret) >= 20 && strings.Contains(value, secret)
	})
}

func (r *Reviewer) login() ([]byte, error) {
	home := cmp.Or(r.getenv("HOME"), r.getenv("USERPROFILE"))
	data, err := text.ReadFile(filepath.Join(home, r.needs.login), maxLoginBytes)
	if err != nil || !filepath.IsAbs(home) {
		return nil, fmt.Errorf("it has no login in ~/%s; log in with %s, or use a key", r.needs.login, r.needs.Program)
	}
	return data, nil
}

// Secrets lists what must not be saved or shown: the reviewer's key and login, the variables of its headers, the
// variables and the parts of its endpoint's query whose names say that they are secret, a proxy's password, and forge tokens.
func (r *Reviewer) Secrets() []string {
	var secrets []string
	for _, name := range slices.Concat(r.needs.Keys, r.headerVariables(), forgeTokens) {
		secrets = append(secrets, r.getenv(name))
	}
	for _, name := range r.config.Env {
		if soundsSecret(name) {
			secrets = append(secrets, r.getenv(name))
		}
	}
	_, query := splitQuery(r.baseURL)
	for name, value := range query {
		if soundsSecret(name) {
			secrets = append(secrets, value)
		}
	}
	file, _ := r.cloudFile() // Check reports it
	secrets = slices.Concat(secrets, proxyPasswords(), tokensIn(file))
	if r.config.Login {
		data, _ := r.login() // Check reports it
		secrets = append(secrets, tokensIn(data)...)
	}
	return secrets
}

func soundsSecret(name string) bool {
	return slices.ContainsFunc([]string{"KEY", "TOKEN", "SECRET", "PASS", "AUTH", "CREDENTIAL"}, func(word string) bool {
		return strings.Contains(strings.ToUpper(name), word)
	})
}

// tokensIn returns the long, unbroken strings of a login file, and the lines of a private key in it.
func tokensIn(login []byte) []string {
	var tokens []string
	var visit func(any)
	visit = func(value any) {
		switch value := value.(type) {
		case string:
			for line := range strings.SplitSeq(value, "\n") {
				if len(line) >= 16 && !strings.Contains(line, " ") {
					tokens = append(tokens, line)
				}
			}
		case map[string]any:
			for _, member := range value {
				visit(member)
			}
		}
	}
	var root any
	if json.Unmarshal(login, &root) == nil {
		visit(root)
	}
	return tokens
}

// HasLogin reports whether a reviewer's CLI has a login that can take the place of a key.
func HasLogin(config schemas.RunConfig) bool {
	adapter, ok := adapters[config.Adapter]
	if !ok {
		return false
	}
	needs, _ := adapter.Describe(config) // New reports it
	return needs.login != ""
}
