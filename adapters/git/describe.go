package git

import (
	"context"
	"errors"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/internal/owners"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// markOwners gives each file its owners by the base's CODEOWNERS.
func (r *Repo) markOwners(ctx context.Context, base []entry, files []schemas.File) error {
	for _, place := range owners.Places {
		i := slices.IndexFunc(base, func(e entry) bool { return e.path == place && e.regular() })
		if i < 0 {
			continue
		}
		return r.blobs(ctx, []string{base[i].id}, func(_ int, data []byte) error {
			data, _ = text.Decode(data) // As an error, a broken file would fail the change that mends it.
			parsed := owners.Parse(place, string(data))
			for i, file := range files {
				if files[i].Owners = parsed.Of(file.Path); file.OldPath != "" {
					files[i].OldOwners = parsed.Of(file.OldPath)
				}
			}
			return nil
		})
	}
	return nil
}

// sizes gives the bytes of the files that the change leaves, by their id.
func (r *Repo) sizes(ctx context.Context, records []record) (map[string]int64, error) {
	var ids strings.Builder
	for _, rec := range records {
		if rec.mode != "" && rec.mode != submoduleMode {
			ids.WriteString(rec.id + "\n")
		}
	}
	cmd := r.command(ctx, "cat-file", "--batch-check=%(objectname) %(objectsize)", "--buffer")
	cmd.Stdin = strings.NewReader(ids.String())
	out, err := collect(cmd)
	sizes := map[string]int64{}
	for fields := strings.Fields(string(out)); err == nil && len(fields) > 1; fields = fields[2:] {
		if sizes[fields[0]], err = strconv.ParseInt(fields[1], 10, 64); err != nil {
			err = errors.New("git lacks a changed file; check the repository with `git fsck`")
		}
	}
	return sizes, err
}

// target names the branch that the change merges into, or "". A base that is no branch leaves it to the CI to say.
func (r *Repo) target(ctx context.Context, base string) string {
	names := []string{base, remoteRefs + base, localRefs + base, originRefs + base}
	if base == "HEAD" { // It is not origin/HEAD.
		names = names[:1]
	}
	if found, _ := r.firstRef(ctx, names...); strings.HasPrefix(found.name, localRefs) {
		return found.shortName()
	} else if strings.HasPrefix(found.name, remoteRefs) {
		_, branch, _ := strings.Cut(found.shortName(), "/")
		return branch
	}
	for _, variable := range targetVariables[:len(targetVariables)-1] { // The default branch is only a guess.
		if branch := os.Getenv(variable); branch != "" {
			return strings.TrimPrefix(branch, localRefs)
		}
	}
	return ""
}

var remoteURL = regexp.MustCompile(`^(?:[\w+]+://[^/]+/|[^/:]{2,}:/?)([^/].*?)(?:\.git)?/?$`)

// name is the path in origin's URL, such as acme/shop, or "" if origin is no server.
func (r *Repo) name(ctx context.Context) string {
	if parts := remoteURL.FindStringSubmatch(r.Origin(ctx)); parts != nil {
		return parts[1]
	}
	return ""
}
