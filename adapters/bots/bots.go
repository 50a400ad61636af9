// Package bots reads what hosted review bots wrote on a pull request, and turns it into reviews. It is pure: one
// reader follows a profile for each bot, and the profiles are data.
package bots

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// Set is the bots of a config.
type Set []*bot

// Reviews returns one review for each bot. It is complete only if the bot finished on the head, and it holds the
// findings of earlier commits too. The pull request may be nil, and the head "" if it is not known.
func (s Set) Reviews(pull *schemas.Pull, head string) []schemas.Review {
	reviews := make([]schemas.Review, len(s))
	for i, b := range s {
		if pull == nil {
			reviews[i] = b.emptyReview(progress{status: schemas.Failed, problem: "it writes on the pull request, which was not read; pass --pr or --pull"})
		} else {
			reviews[i] = b.read(pull).review(pull, head)
		}
	}
	return reviews
}

// Awaited names the bots that have not finished on the head, and still may.
func (s Set) Awaited(pull *schemas.Pull, head string) (names []string) {
	for _, b := range s {
		if !b.progress(b.read(pull).statements, head).final {
			names = append(names, b.name)
		}
	}
	return names
}

// Decided returns the pull request with a decision for each bot's thread that a person resolved. Policy says whether it
// counts. A bot decides nothing, since it says and resolves what it is asked to.
func (s Set) Decided(pull *schemas.Pull) *schemas.Pull {
	if pull == nil || len(s) == 0 {
		return pull
	}
	var resolutions []schemas.Decision
	permissionOf := resolvers(pull)
	for _, thread := range pull.Threads {
		if thread.Resolved && slices.ContainsFunc(thread.Comments, s.wrote) {
			resolutions = append(resolutions, schemas.Decision{
				Thread: thread.ID, Resolved: true, Status: schemas.Declined, Reason: "resolved the thread",
				By: thread.ResolvedBy, Permission: cmp.Or(thread.ResolverPermission, permissionOf(thread.ResolvedBy)),
				Comment: fmt.Sprintf("resolved-%s-%s", thread.ID, thread.ResolvedBy),
			})
		}
	}
	decided := *pull
	// Resolving has no time, so a command is taken to be the later word.
	decided.Decisions = slices.DeleteFunc(append(resolutions, pull.Decisions...), func(d schemas.Decision) bool {
		return s.wrote(schemas.Comment{Author: d.By, Account: schemas.AccountBot})
	})
	return &decided
}

// resolvers gives the permission of whoever resolved a thread, for a document that does not state it there. Forges let
// only writers and the author resolve one.
func resolvers(pull *schemas.Pull) func(login string) schemas.Permission {
	stated := map[string]schemas.Permission{}
	note := func(comments ...schemas.Comment) {
		for _, c := range comments {
			stated[strings.ToLower(c.Author)] = cmp.Or(stated[strings.ToLower(c.Author)], c.Permission)
		}
	}
	note(slices.Concat(pull.Comments, pull.Reviews)...)
	for _, thread := range pull.Threads {
		note(thread.Comments...)
	}
	for _, approval := range pull.Approvals {
		note(schemas.Comment{Author: approval.Author, Permission: approval.Permission})
	}
	return func(login string) schemas.Permission {
		if login != "" && strings.EqualFold(login, pull.Author) || strings.HasSuffix(login, "[bot]") {
			return cmp.Or(stated[strings.ToLower(login)], schemas.PermissionNone)
		}
		return cmp.Or(stated[strings.ToLower(login)], schemas.PermissionWrite)
	}
}

// Without returns the discussion without the bots' part, for models to read. They would repeat its findings, which
// would pass for agreement, and some of its text is orders addressed to them.
func (s Set) Without(pull *schemas.Pull) *schemas.Pull {
	if pull == nil || len(s) == 0 {
		return pull
	}
	human := *pull
	human.Comments = slices.DeleteFunc(slices.Clone(pull.Comments), s.wrote)
	human.Reviews = slices.DeleteFunc(slices.Clone(pull.Reviews), s.wrote)
	human.Threads = nil
	for _, thread := range pull.Threads {
		if thread.Comments = slices.DeleteFunc(slices.Clone(thread.Comments), s.wrote); len(thread.Comments) > 0 {
			human.Threads = append(human.Threads, thread)
		}
	}
	return &human
}

func (s Set) wrote(c schemas.Comment) bool {
	return slices.ContainsFunc(s, func(b *bot) bool { return b.wrote(c) })
}

// With adds the bots of another config. One of the same name takes the place of this set's.
func (s Set) With(others Set) Set {
	return append(slices.DeleteFunc(slices.Clone(s), func(b *bot) bool {
		return slices.ContainsFunc(others, func(other *bot) bool { return strings.EqualFold(other.name, b.name) })
	}), others...)
}

// Find names the built-in profiles whose bots have reviewed a pull request, or have said why they will not.
func Find(pull *schemas.Pull) (profiles []string, err error) {
	for _, name := range profileNames() {
		set, err := Configured([]schemas.ReviewerConfig{{Name: name, BotConfig: schemas.BotConfig{Bot: name}}}, "", nil)
		if err != nil {
			return nil, err
		}
		if r := set[0].read(pull); len(r.statements)+len(r.findings) > 0 {
			profiles = append(profiles, name)
		}
	}
	return profiles, nil
}
