// Package config reads the operator's reviewd.yaml, and the secrets that go with it.
package config

import (
	"cmp"
	_ "embed"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

//go:embed config.cue
var definitions []byte

const maxFile = 1 << 20

// Config is reviewd.yaml, with its defaults filled in and its paths made absolute. config.cue explains the fields.
type Config struct {
	Listen           string                   `json:"listen"`
	PublicURL        string                   `json:"public_url"`
	DataDir          string                   `json:"data_dir"`
	Database         string                   `json:"database"`
	Forge            Forge                    `json:"forge"`
	Repositories     []string                 `json:"repositories"`
	ReviewOn         []string                 `json:"review_on"`
	ReviewDrafts     bool                     `json:"review_drafts"`
	ReviewFor        string                   `json:"review_for"`
	Reviewers        []schemas.ReviewerConfig `json:"reviewers"`
	DefaultReviewers []string                 `json:"default_reviewers"`
	CrossExamine     bool                     `json:"cross_examine"`
	OrgPolicy        string                   `json:"org_policy"`
	Sandbox          Sandbox                  `json:"sandbox"`
	PolicyMemory     Size                     `json:"policy_memory"`
	Timeouts         Timeouts                 `json:"timeouts"`
	Workers          int                      `json:"workers"`
	Retention        Duration                 `json:"retention"`
	LogLevel         slog.Level               `json:"log_level"`

	file string
}

// Forge is the one forge that the bot serves.
type Forge struct {
	Kind          string `json:"kind"`
	URL           string `json:"url"`
	AppID         int64  `json:"app_id"`
	StatusContext string `json:"status_context"`
}

// Sandbox is what one reviewer may use.
type Sandbox struct {
	Memory    Size     `json:"memory"`
	Disk      Size     `json:"disk"`
	Processes int      `json:"processes"`
	Hosts     []string `json:"hosts"`
	Mounts    []string `json:"mounts"`
}

// Timeouts nest: Reviewer is below Job, which is below Recovery.
type Timeouts struct {
	Reviewer Duration `json:"reviewer"`
	Job      Duration `json:"job"`
	Recovery Duration `json:"recovery"`
	Lease    Duration `json:"lease"`
	Shutdown Duration `json:"shutdown"`
}

// Duration is written like 50m.
type Duration struct{ time.Duration }

// UnmarshalText reads a duration.
func (d *Duration) UnmarshalText(data []byte) (err error) {
	d.Duration, err = time.ParseDuration(string(data))
	return err
}

// Size is a number of bytes, written like 4GiB.
type Size int64

// UnmarshalText reads a size.
func (s *Size) UnmarshalText(data []byte) error {
	digits, shift := strings.TrimSuffix(string(data), "MiB"), 20
	if rest, ok := strings.CutSuffix(digits, "GiB"); ok {
		digits, shift = rest, 30
	}
	n, err := strconv.ParseInt(digits, 10, 32)
	*s = Size(n << shift)
	return err
}

func defaults() Config {
	return Config{
		Listen:       "127.0.0.1:8080",
		DataDir:      "reviewd-data",
		ReviewFor:    "anyone",
		CrossExamine: true,
		Sandbox:      Sandbox{Memory: 2 << 30, Disk: 1 << 30, Processes: 512},
		PolicyMemory: 1 << 30,
		Timeouts: Timeouts{
			Reviewer: Duration{50 * time.Minute}, Job: Duration{55 * time.Minute}, Recovery: Duration{65 * time.Minute},
			Lease: Duration{30 * time.Second}, Shutdown: Duration{30 * time.Second},
		},
		Workers:   2,
		Retention: Duration{30 * 24 * time.Hour},
	}
}

// Load reads and validates a config. Relative paths in it start at its folder.
func Load(path string) (Config, error) {
	data, err := text.ReadDocument(path, maxFile)
	if err != nil {
		return Config{}, fmt.Errorf("%s: %w", path, err)
	}
	source, err := schemas.CUE("config")
	if err != nil {
		return Config{}, err
	}
	c := defaults()
	if err := schemas.DecodeWith(slices.Concat(source, []byte("\n"), definitions), "#Reviewd", path, data, &c); err != nil {
		return Config{}, err
	}
	if c.file, err = filepath.Abs(path); err != nil {
		return Config{}, err
	}
	c.complete(filepath.Dir(c.file))
	if problems := c.check(path, data); len(problems) > 0 {
		return Config{}, problems
	}
	return c, nil
}

func (c *Config) complete(dir string) {
	absolute := func(path string) string {
		if path == "" || filepath.IsAbs(path) || strings.Contains(path, "://") {
			return path
		}
		return filepath.Join(dir, path)
	}
	c.DataDir, c.OrgPolicy = absolute(c.DataDir), absolute(c.OrgPolicy)
	c.Database = cmp.Or(absolute(c.Database), filepath.Join(c.DataDir, "reviewd.db"))
	c.PublicURL, c.Forge.URL = strings.TrimRight(c.PublicURL, "/"), strings.TrimRight(c.Forge.URL, "/")
	c.Forge.URL = cmp.Or(c.Forge.URL, map[string]string{"github": "https://github.com", "gitlab": "https://gitlab.com"}[c.Forge.Kind])
}

// Allows reports whether the bot serves a repository. A group's * takes in its subgroups.
func (c Config) Allows(repo string) bool {
	return slices.ContainsFunc(c.Repositories, func(entry string) bool {
		group, all := strings.CutSuffix(strings.ToLower(entry), "*")
		return strings.EqualFold(entry, repo) || all && strings.HasPrefix(strings.ToLower(repo), group)
	})
}

// ReportURL is the address of the report with this link, or "" if the bot has no public address.
func (c Config) ReportURL(link string) string {
	if c.PublicURL == "" {
		return ""
	}
	return c.PublicURL + "/reports/" + link
}
