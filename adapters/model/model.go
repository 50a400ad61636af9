// Package model asks one reviewer about one change: an agent's CLI, a model's HTTP API, or any command.
package model

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/reviewctl/reviewctl/adapters/format"
	"github.com/reviewctl/reviewctl/schemas"
	"github.com/reviewctl/reviewctl/schemas/glob"
)

// Reviewer is a configured reviewer. It is safe for concurrent use.
type Reviewer struct {
	config  schemas.ReviewerConfig
	adapter Adapter
	needs   Needs
	getenv  func(string) string
	timeout time.Duration
	// key came from keyVariable. baseURL is "" for the vendor's own endpoint.
	key, keyVariable, baseURL string
	// cloud is nil unless an agent reaches its model through one.
	cloud *cloud
}

// New checks a reviewer's settings. Keys, endpoints and the variables that it is given are looked up with getenv, or
// in the environment if that is nil. The timeout holds unless the settings have one.
func New(config schemas.ReviewerConfig, getenv func(string) string, timeout time.Duration) (*Reviewer, error) {
	if getenv == nil {
		getenv = os.Getenv
	}
	r := &Reviewer{config: config, adapter: adapters[config.Adapter], getenv: getenv, timeout: timeout}
	if err := r.configure(); err != nil {
		return nil, fmt.Errorf("reviewer %q: %w", config.Name, err)
	}
	return r, nil
}

func (r *Reviewer) configure() (err error) {
	c := r.config
	if r.adapter == nil {
		return fmt.Errorf("set its adapter to one of %s", strings.Join(Adapters(), ", "))
	}
	if r.needs, err = r.adapter.Describe(c.RunConfig); err != nil {
		return err
	}
	if c.Timeout != "" {
		if r.timeout, err = time.ParseDuration(c.Timeout); err != nil || r.timeout <= 0 {
			return fmt.Errorf("the timeout %q is no duration; write one such as 90s or 20m", c.Timeout)
		}
	}
	if len(c.Command) > 0 {
		r.needs.Program = c.Command[0]
	}
	if err := r.chooseCloud(); err != nil {
		return err
	}
	if c.APIKeyEnv != "" {
		r.needs.Keys, r.needs.KeyOptional = []string{c.APIKeyEnv}, false
	}
	if at := slices.IndexFunc(r.needs.Keys, func(name string) bool { return r.getenv(name) != "" }); at >= 0 && !c.Login {
		r.keyVariable, r.key = r.needs.Keys[at], strings.TrimSpace(r.getenv(r.needs.Keys[at]))
	}
	if r.baseURL = c.BaseURL; r.baseURL == "" && r.needs.URLVariable != "" {
		r.baseURL = r.getenv(r.needs.URLVariable)
	}
	r.baseURL = strings.TrimRight(r.baseURL, "/")
	return errors.Join(r.checkURL(), r.checkSettings(), r.checkHeaders(), r.refuseForgeTokens())
}

func (r *Reviewer) checkURL() error {
	endpoint, err := url.Parse(r.baseURL)
	if r.baseURL == "" || err == nil && endpoint.Hostname() != "" && endpoint.User == nil && (endpoint.Scheme == "http" || endpoint.Scheme == "https") {
		return nil
	}
	setting := "base_url"
	if r.config.BaseURL == "" {
		setting = r.needs.URLVariable
	}
	return fmt.Errorf("%s must be a URL without a password, such as http://localhost:11434/v1", setting)
}

func (r *Reviewer) checkSettings() error {
	c := r.config
	for _, pattern := range slices.Concat(c.Paths, c.TrustedFiles) {
		if err := glob.Check(pattern); err != nil {
			return err
		}
	}
	for _, mount := range c.Mounts {
		if !path.IsAbs(mount) && !filepath.IsAbs(mount) {
			return fmt.Errorf("the mount %q is not an absolute path", mount)
		}
	}
	switch {
	case c.Format != "" && format.Check(c.Format) != nil:
		return format.Check(c.Format)
	case !r.isCommand() && (c.Format != "" || c.ExitCodes != nil):
		return errors.New("format and exit_codes are for the command adapter; remove them")
	case !c.Reviews() && (c.Paths != nil || c.Format != ""):
		return fmt.Errorf("paths and format are for reviews, and the role %s gives none; remove them", c.Role)
	case c.Incremental && (!c.Reviews() || r.isTool()):
		return errors.New("incremental is for a model that reviews; remove it")
	case c.API != "" && c.Adapter != "openai":
		return errors.New("api is for the openai adapter; remove it")
	case c.Login && r.needs.login == "":
		return errors.New("login is for an agent's CLI; remove it")
	case c.Budget.USD > 0 && c.Price == schemas.Price{} && c.Adapter != "claude":
		return errors.New("a budget in dollars needs a price, such as price: {input: 3, output: 15}")
	}
	return nil
}

// Config returns the reviewer's settings.
func (r *Reviewer) Config() schemas.ReviewerConfig { return r.config }

// RunsProgram reports whether the reviewer needs a checkout and a sandbox.
func (r *Reviewer) RunsProgram() bool { return r.needs.Program != "" }

func (r *Reviewer) isCommand() bool { return r.config.Adapter == "command" }

// isTool reports whether the reviewer declares a linter's format, and so is known to be no model before it runs.
func (r *Reviewer) isTool() bool { return format.IsTool(r.config.Format) }

func (r *Reviewer) endpoint() string { return cmp.Or(r.baseURL, r.needs.DefaultURL) }

// splitQuery takes an endpoint apart for a CLI that would put its path after the query.
func splitQuery(endpoint string) (base string, query map[string]string) {
	base, raw, _ := strings.Cut(endpoint, "?")
	values, _ := url.ParseQuery(raw) // what is valid is kept
	query = map[string]string{}
	for name := range values {
		query[name] = values.Get(name)
	}
	return strings.TrimRight(base, "/"), query
}

func (r *Reviewer) retries() int { return *cmp.Or(r.config.Retries, new(2)) }
