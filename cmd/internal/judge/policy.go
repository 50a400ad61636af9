package judge

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/git"
	"github.com/reviewctl/reviewctl/adapters/policydir"
	"github.com/reviewctl/reviewctl/engine"
)

// ReadPolicy reads a policy from a folder or an OPA bundle.
func ReadPolicy(path string) (engine.PolicySource, error) {
	files, revision, err := policydir.ReadWithRevision(path)
	if err != nil {
		return engine.PolicySource{}, fmt.Errorf("reading the policy in %s: %w", path, err)
	}
	return engine.PolicySource{Dir: shownPath(path), Origin: shownPath(path), Files: files, Revision: revision}, nil
}

// ReadOrgPolicy is ReadPolicy for a path that may be empty, or a GIT-URL@REF to fetch.
func ReadOrgPolicy(ctx context.Context, path string) (*engine.PolicySource, error) {
	if path == "" {
		return nil, nil
	}
	if _, err := os.Lstat(path); err != nil && (strings.Contains(path, "@") || strings.Contains(path, "://")) {
		remote, err := policydir.ParseRemote(path)
		if err != nil {
			return nil, err
		}
		files, commit, err := remote.Read(ctx)
		return &engine.PolicySource{Dir: remote.Name(), Origin: remote.Name(), Files: files, Revision: commit}, err
	}
	source, err := ReadPolicy(path)
	return &source, err
}

// shownPath keeps this machine's folders out of the report.
func shownPath(path string) string {
	if filepath.IsAbs(path) {
		working, _ := os.Getwd()
		relative, err := filepath.Rel(working, path)
		if err != nil || !filepath.IsLocal(relative) {
			relative = filepath.Base(path)
		}
		path = relative
	}
	return filepath.ToSlash(filepath.Clean(path))
}

// loadPolicy takes the policy from the tip of the base, so that a change cannot loosen its own gate.
func (s *Session) loadPolicy(ctx context.Context, revisions git.Revisions) (err error) {
	if s.OrgSource = s.options.OrgSource; s.OrgSource == nil {
		if s.OrgSource, err = ReadOrgPolicy(ctx, s.options.OrgPolicy); err != nil {
			return err
		}
	}
	fromBase := s.options.Policy == "" && s.Repo != nil
	switch {
	case fromBase:
		s.Source, err = s.policyAt(ctx, revisions.Base)
		if len(s.Source.Files) > 0 {
			s.Source.Origin = fmt.Sprintf("%s at %.12s", engine.PolicyDir, revisions.Base)
		}
	case s.options.Source != nil:
		s.Source = *s.options.Source
	case s.options.Policy != "":
		s.Source, err = ReadPolicy(s.options.Policy)
	}
	if err == nil {
		s.policy, err = LoadPolicy(ctx, s.Source, s.OrgSource, s.options)
	}
	switch {
	case err != nil && fromBase:
		return fmt.Errorf("the policy does not load (the repository's comes from %s%s):\n%w",
			revisions.BaseName, s.options.advice("; --policy DIR takes its place"), err)
	case err != nil:
		return fmt.Errorf("the policy does not load:\n%w", err)
	}
	s.Config = s.policy.Config()
	s.Bots, err = botsOf(s.policy, s.Source, s.OrgSource)
	return err
}

var configNames = []string{"config.yaml", "config.yml", "config.json"}

func (s *Session) policyAt(ctx context.Context, commit string) (engine.PolicySource, error) {
	files, err := s.Repo.Folder(ctx, commit, engine.PolicyDir)
	if err == nil {
		files, err = policydir.Decode(files)
	}
	return engine.PolicySource{Dir: engine.PolicyDir, Files: files}, err
}

// decidingFile leaves out what .gitignore may hide in the folder, such as saved reviews.
var decidingFile = regexp.MustCompile(`\.(rego|tmpl)$|^packs/|^(config|context)\.|(^|/)data\.(json|ya?ml)$`)

func (s *Session) warnOfUnusedPolicy() {
	if s.options.Warn == nil {
		return
	}
	dir, _ := policydir.Find(s.options.Dir, engine.PolicyDir)
	if s.options.Tree != "" {
		dir = filepath.Join(s.options.Tree, engine.PolicyDir)
	}
	if _, err := os.Stat(dir); err != nil {
		return
	}
	deciding := func(files map[string][]byte) map[string][]byte {
		files = maps.Clone(files)
		maps.DeleteFunc(files, func(name string, _ []byte) bool { return !decidingFile.MatchString(name) })
		return files
	}
	if files, err := policydir.Read(dir); err == nil && maps.EqualFunc(deciding(files), deciding(s.Source.Files), bytes.Equal) {
		return
	}
	s.options.Warn(fmt.Sprintf("the work tree's policy is not the one in use (%s); to judge with it, pass --policy %s",
		cmp.Or(s.Source.Origin, "the built-in rules alone"), dir))
}
