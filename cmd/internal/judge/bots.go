package judge

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/bots"
	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

// botsOf returns the hosted bots of the repository and of its organisation, whose settings win.
func botsOf(policy *engine.Policy, source engine.PolicySource, org *engine.PolicySource) (bots.Set, error) {
	set, err := configuredBots(policy.Config(), source)
	if err != nil || org == nil {
		return set, err
	}
	imposed, err := configuredBots(policy.OrgConfig(), *org)
	return set.With(imposed), err
}

func configuredBots(config schemas.Config, source engine.PolicySource) (bots.Set, error) {
	name := configName(source)
	return bots.Configured(config.Reviewers, path.Join(source.Dir, name), source.Files[name])
}

// configName is the file that a policy's config is in, or "".
func configName(source engine.PolicySource) string {
	for _, name := range configNames {
		if _, ok := source.Files[name]; ok {
			return name
		}
	}
	return ""
}

// BotsHead is the commit that hosted bots must have finished on, or "" if none is known.
func (s *Session) BotsHead(pull *schemas.Pull) string {
	own := cmp.Or(pull, &schemas.Pull{}).Head
	if s.Change == nil || s.options.Queued {
		return own
	}
	return cmp.Or(s.Change.Head, own)
}

// withBots adds what the hosted bots wrote to the evidence. No other review may pass for one of theirs.
func (s *Session) withBots(evidence Evidence) Evidence {
	reviews := slices.Clone(evidence.Reviews)
	for i := range reviews {
		reviews[i].Bot = ""
	}
	written := s.Bots.Reviews(evidence.Pull, s.BotsHead(evidence.Pull))
	if evidence.Pull == nil && (s.options.BeforePush || s.options.uncommitted() != "") {
		// Publishing knows such a report by this problem's field, and refuses it.
		for i := range written {
			written[i].Status, written[i].Problems = schemas.Skipped, schemas.Problems{{Field: "bot", Message: "it reviews only after the push"}}
		}
	}
	s.anchor(written)
	evidence.Reviews, evidence.Pull = slices.Concat(reviews, written), s.Bots.Decided(evidence.Pull)
	return evidence
}

// anchor notes the code that the findings on earlier commits cite. Where a commit cannot be read, as after a
// force-push, the engine looks in the ledger, and failing that takes the code to be unchanged.
func (s *Session) anchor(reviews []schemas.Review) {
	if s.treeAt == nil {
		return
	}
	earlier := map[string][]schemas.Finding{}
	for _, review := range reviews {
		for _, f := range review.Findings {
			if commit := strings.ToLower(f.Posted.Head); !strings.HasPrefix(s.Change.Head, commit) && len(f.Locations) > 0 {
				earlier[commit] = append(earlier[commit], f)
			}
		}
	}
	for commit, findings := range earlier {
		var cited []schemas.Location
		for _, f := range findings {
			cited = append(cited, f.Locations...)
		}
		if tree := s.treeAt(commit); tree != nil {
			if anchors, err := engine.Anchors(tree, cited); err == nil {
				for _, f := range findings {
					f.Posted.Anchors, anchors = anchors[:len(f.Locations)], anchors[len(f.Locations):]
				}
			}
		}
	}
}

// commitTree returns the files of a commit, or nil. A branch that is named like the id does not count.
func (s *Session) commitTree(ctx context.Context, id string) schemas.Tree {
	found, err := s.Repo.Resolve(ctx, id, id)
	if err != nil || !strings.HasPrefix(found.Head, id) {
		return nil
	}
	return s.Repo.Tree(ctx, found.Head)
}
