package policydir

import (
	"context"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/git"
	"github.com/reviewctl/reviewctl/schemas"
)

// Remote is a policy in a git repository. Source is its URL, which may end in //FOLDER.
type Remote struct{ Source, Ref string }

var (
	remoteForm = regexp.MustCompile(`^((?:[\w+]+://[^/]*/)?[^\n]+)@([^@:\s]+)$`)
	serverOnly = regexp.MustCompile(`^[\w+]+://[^/]*$`)
	folderPart = regexp.MustCompile(`^(.*[^:/])//(.+)$`)
	// credentials are those of an HTTP URL. The user of an SSH URL is part of the address.
	credentials = regexp.MustCompile(`(?i)(https?://)[^/\s]*@`)
	licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|notice|copying)(\.md|\.txt)?$`)
)

// ParseRemote reads GIT-URL@REF.
func ParseRemote(location string) (Remote, error) {
	parts := remoteForm.FindStringSubmatch(location)
	if parts == nil || serverOnly.MatchString(parts[1]) {
		return Remote{}, fmt.Errorf("%s names no revision; end it with @ and a tag, a branch or a full commit id", withoutCredentials(location))
	}
	return Remote{Source: parts[1], Ref: parts[2]}, nil
}

func withoutCredentials(text string) string { return credentials.ReplaceAllString(text, "$1") }

// Public is the source without a token or password, so that it can be stored and shown.
func (r Remote) Public() string { return withoutCredentials(r.Source) }

// Name is the last part of the source, such as policy for https://example.com/acme/policy.git.
func (r Remote) Name() string {
	source := strings.TrimRight(strings.TrimSuffix(strings.TrimRight(r.Source, `/\`), ".git"), `/\`)
	return source[strings.LastIndexAny(source, `/\:`)+1:]
}

// Read fetches the policy's rules, config, data and licence, as Read would give them, and names their commit.
// It reads the repository's .reviewctl only if there is no policy outside it.
func (r Remote) Read(ctx context.Context) (files map[string][]byte, commit string, err error) {
	url, dir := r.Source, "."
	if parts := folderPart.FindStringSubmatch(url); parts != nil {
		url, dir = parts[1], path.Clean(parts[2])
	}
	commit, err = git.Fetch(ctx, url, r.Ref, func(tree schemas.Tree) (err error) {
		for _, place := range []string{dir, path.Join(dir, folderName)} {
			if files, err = policyFiles(tree, place); err != nil || files != nil {
				return err
			}
		}
		return errors.New("it holds no rule and no config.yaml; name a folder in it as URL//FOLDER@REF")
	})
	if err != nil {
		return nil, "", fmt.Errorf("fetching %s@%s: %s", r.Public(), r.Ref, withoutCredentials(err.Error()))
	}
	return files, commit, nil
}

// policyFiles returns nil if the folder has neither a rule nor a config.
func policyFiles(tree schemas.Tree, dir string) (map[string][]byte, error) {
	paths, err := tree.Paths()
	if err != nil {
		return nil, err
	}
	prefix := strings.TrimPrefix(dir+"/", "./")
	var wanted []string
	decides := false
	for _, full := range paths {
		name, inside := strings.CutPrefix(full, prefix)
		if name = strings.ToLower(name); !inside || hidden(name) {
			continue
		}
		decides = decides || path.Ext(name) == ".rego" || IsConfig(name)
		if slices.Contains([]string{".rego", ".yaml", ".yml", ".json", ".lock"}, path.Ext(name)) || licenceName.MatchString(name) {
			wanted = append(wanted, full)
		}
	}
	if !decides {
		return nil, nil
	}
	return readFromTree(tree, prefix, wanted)
}

// IsConfig reports whether a path in a policy folder is that of its config, in either of its forms.
func IsConfig(name string) bool { return configName.MatchString(name) }

var configName = regexp.MustCompile(`(?i)^(config|reviewctl/config/data)\.(ya?ml|json)$`)
