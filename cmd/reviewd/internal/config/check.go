package config

import (
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reviewctl/reviewctl/schemas"
)

// checker collects the faults that involve more than one field, or that CUE would word badly.
type checker struct {
	file     string
	data     []byte
	problems schemas.Problems
}

func (k *checker) require(ok bool, field, format string, args ...any) {
	if !ok {
		k.problems = append(k.problems, schemas.Problem{
			File: k.file, Line: schemas.Line(k.data, strings.Split(field, ".")...), Field: field, Message: fmt.Sprintf(format, args...),
		})
	}
}

func (c Config) check(file string, data []byte) schemas.Problems {
	k := &checker{file: file, data: data}
	_, _, err := net.SplitHostPort(c.Listen)
	k.require(err == nil, "listen", "write host:port, such as 127.0.0.1:8080")
	k.require(c.Forge.URL != "", "forge", "url is needed for %s", c.Forge.Kind)
	k.require(!strings.Contains(c.Forge.URL, "@"), "forge.url", "leave out the user and password; the token goes in %s", Token)
	k.require(!strings.Contains(c.PublicURL, "@"), "public_url", "leave out the user and password; every status shows this address")
	k.require(c.Forge.AppID == 0 || c.Forge.Kind == "github", "forge.app_id", "only GitHub has Apps")
	k.require(len(c.Repositories) > 0, "repositories", "name at least one")
	for i, repo := range c.Repositories {
		k.require(c.Forge.Kind == "gitlab" || strings.Count(repo, "/") == 1, "repositories."+strconv.Itoa(i), "write owner/name or owner/*; only GitLab has subgroups")
	}
	k.require(c.PolicyMemory >= 128<<20, "policy_memory", "give at least 128MiB")

	t := c.Timeouts
	k.require(t.Reviewer.Duration >= time.Second, "timeouts.reviewer", "give at least 1s")
	k.require(t.Job.Duration >= t.Reviewer.Duration+10*time.Second, "timeouts",
		"job (%s) must be at least 10s above reviewer (%s), to leave time to publish", t.Job, t.Reviewer)
	k.require(t.Recovery.Duration >= t.Job.Duration+time.Minute, "timeouts",
		"recovery (%s) must be at least 1m above job (%s), to leave time to report a failure", t.Recovery, t.Job)
	k.require(t.Lease.Duration >= time.Second && t.Lease.Duration <= t.Recovery.Duration, "timeouts.lease", "give at least 1s, and no more than recovery")
	k.require(c.Retention.Duration >= time.Second, "retention", "give at least 1s")

	c.checkReviewers(k)
	return k.problems
}

func (c Config) checkReviewers(k *checker) {
	k.require(len(c.Reviewers) == 0 || slices.ContainsFunc(c.Reviewers, schemas.ReviewerConfig.Reviews), "reviewers", "name at least one that reviews")
	seen := map[string]bool{}
	for i, r := range c.Reviewers {
		field := "reviewers." + strconv.Itoa(i)
		k.require(!seen[strings.ToLower(r.Name)], field, "the name %q is used twice", r.Name)
		seen[strings.ToLower(r.Name)] = true
		k.require(r.Adapter != "" || r.Bot != "", field, "adapter is needed")
		k.require(r.Bot == "", field+".bot", "hosted bots are policy; put them in the repository's config or in org_policy")
		k.require(!r.Login, field+".login", "the bot hands no login to a reviewer; give it a key with api_key_env")
		k.require(r.Trust == "" && r.Scope == "" && r.Levels == nil && r.Rules == nil, field,
			"trust, scope, levels and rules are policy; put them in the repository's config or in org_policy")
		k.require(!slices.ContainsFunc(append([]string{r.APIKeyEnv}, r.Env...), isOwn), field,
			"a reviewer cannot be given a variable that starts with %s", prefix)
		if timeout, err := time.ParseDuration(r.Timeout); err == nil {
			k.require(timeout <= c.Timeouts.Reviewer.Duration, field+".timeout", "it is above timeouts.reviewer (%s)", c.Timeouts.Reviewer)
		}
	}
	for i, name := range c.DefaultReviewers {
		k.require(seen[strings.ToLower(name)], "default_reviewers."+strconv.Itoa(i), "%q is not under reviewers", name)
		r, _ := schemas.Config{Reviewers: c.Reviewers}.Reviewer(name)
		k.require(r.Reviews(), "default_reviewers."+strconv.Itoa(i), "%q does not review, and is always used; take it out", name)
	}
}
