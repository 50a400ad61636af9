package publish

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/ledger"
	"github.com/reviewctl/reviewctl/schemas"
)

// What a pull document holds: the bytes of a text, and the items of a list.
const (
	maxText  = 65536
	maxItems = 10000
)

// State is what a judgement needs to know of a pull request.
type State struct {
	// Pull is the human discussion, without our own comments and without commands. Those are in its Decisions.
	// Its Doubts say what could not be read.
	Pull *schemas.Pull
	// Head is the commit to judge. Policy comes from the tip of BaseRef; Base is the forge's commit for that
	// branch, which GitHub does not keep up to date.
	Head, Base, BaseRef string
	Closed              bool
	// Ledger holds the earlier rounds, and is never nil.
	Ledger *schemas.Ledger
	// Seal is the one for this pull request's ledger.
	Seal ledger.Seal
}

// Read reads the pull request, its discussion and the ledger, all as of one head.
func (t *Target) Read(ctx context.Context) (state *State, err error) {
	for range 3 {
		if state, err = t.read(ctx); err != nil {
			return nil, err
		}
		if _, err = t.current(ctx, state.Head); !errors.Is(err, ErrStale) {
			break
		}
	}
	if err != nil {
		return nil, err
	}
	return state, nil
}

func (t *Target) read(ctx context.Context) (*State, error) {
	pull, err := t.pull(ctx)
	if err != nil {
		return nil, err
	}
	v, err := t.look(ctx, pull.Head)
	if err != nil {
		return nil, err
	}
	r := newReading(t, v)
	published := r.recall(ctx, pull)
	state := &State{Head: pull.Head, Base: pull.Base, BaseRef: pull.BaseRef, Closed: pull.Closed, Ledger: published.Ledger, Seal: t.seal(pull)}
	state.Pull = &schemas.Pull{
		Schema: schemas.PullV1, Number: t.options.Number, URL: pull.URL, Author: pull.Author, Draft: pull.Draft,
		Head: pull.Head, Title: fit(pull.Title), Body: fit(pull.Body),
		Labels: r.labels(ctx, pull.Labels), Approvals: r.approvals(ctx),
		Threads: r.threads(ctx), Comments: r.human(ctx), Reviews: r.reviewBodies(ctx), Decisions: r.decisions(ctx),
	}
	if max(len(state.Pull.Comments), len(state.Pull.Reviews), len(state.Pull.Decisions)) > maxItems {
		return nil, forge.ErrTooMany
	}
	state.Pull.Target, state.Pull.Repository, state.Pull.Teams = pull.BaseRef, t.options.Repo, r.teams(ctx, state.Pull)
	state.Pull.Doubts = r.doubts
	return state, r.err
}

// fit cuts a text to what a pull document holds. The forges count characters, or have no limit.
func fit(s string) string {
	const cut = "…"
	if len(s) <= maxText {
		return s
	}
	return strings.ToValidUTF8(s[:maxText-len(cut)], "") + cut
}

// reading turns a view into a pull document. It keeps its first error, and asks the forge no more after it.
type reading struct {
	*Target
	*view
	permissions map[string]schemas.Permission
	editors     map[commentKey]string
	doubts      []schemas.Doubt
	// heard holds the decisions that the published ledger has seen, by their comment.
	heard map[string]schemas.FirstSeen
	// noPermissions is set once the forge has refused to give one.
	noPermissions bool
	err           error
}

func newReading(t *Target, v *view) *reading {
	return &reading{Target: t, view: v, permissions: map[string]schemas.Permission{}, editors: map[commentKey]string{}}
}

func (r *reading) permission(ctx context.Context, login string) schemas.Permission {
	if _, known := r.permissions[login]; !known && login != "" && !r.noPermissions && r.err == nil {
		if r.permissions[login], r.err = r.forge.Permission(ctx, login); refused(r.err) {
			r.warn("the token may not read permissions, so nobody counts as a writer: %v", r.err)
			r.doubts = append(r.doubts, schemas.Doubt{Kind: schemas.DoubtPermissions, Detail: r.err.Error()})
			r.noPermissions, r.err = true, nil
		}
	}
	return cmp.Or(r.permissions[login], schemas.PermissionNone)
}

func (r *reading) mayWrite(ctx context.Context, login string) bool {
	p := r.permission(ctx, login)
	return p == schemas.PermissionAdmin || p == schemas.PermissionWrite
}

func (r *reading) labels(ctx context.Context, names []string) []schemas.Label {
	if len(names) == 0 || r.err != nil {
		return nil
	}
	var by map[string]string
	if by, r.err = r.forge.Labellers(ctx); refused(r.err) {
		r.warn("the token may not read who set the labels: %v", r.err)
		r.err = nil
	}
	var labels []schemas.Label
	for _, name := range slices.Sorted(slices.Values(names)) {
		labels = append(labels, schemas.Label{Name: name, By: by[name], Permission: r.permission(ctx, by[name])})
	}
	return labels
}

// approvals are each person's last word. A review that only comments does not replace it.
func (r *reading) approvals(ctx context.Context) []schemas.Approval {
	latest := map[string]forge.Review{}
	for _, review := range r.reviews {
		switch review.State {
		case forge.Approved, forge.ChangesRequested:
			latest[review.Author] = review
		case forge.Dismissed:
			delete(latest, review.Author)
		}
	}
	var approvals []schemas.Approval
	for _, author := range slices.Sorted(maps.Keys(latest)) {
		approvals = append(approvals, schemas.Approval{
			Author: author, Permission: r.permission(ctx, author), State: string(latest[author].State), Head: latest[author].Commit,
		})
	}
	return approvals
}

// teams asks for the teams of those who approved or decided. A forge that will not say leaves them in none.
func (r *reading) teams(ctx context.Context, pull *schemas.Pull) map[string][]string {
	reader, ok := r.forge.(forge.TeamReader)
	if !ok || r.err != nil {
		return nil
	}
	var logins []string
	for _, approval := range pull.Approvals {
		logins = append(logins, approval.Author)
	}
	for _, decision := range pull.Decisions {
		logins = append(logins, decision.By)
	}
	slices.Sort(logins)
	teams := map[string][]string{}
	for _, login := range slices.Compact(logins) {
		if !r.mayWrite(ctx, login) { // Anyone can comment, and each costs a request. An owner needs write access.
			continue
		}
		names, err := reader.Teams(ctx, login)
		if err != nil {
			if forge.Transient(err) || ctx.Err() != nil {
				r.err = err
			}
			break
		}
		teams[login] = append([]string{}, names...)
	}
	return teams
}

// remarks are the comments outside threads, and the bodies of reviews. The latter have negative ids, since the
// two kinds are numbered apart.
func (v *view) remarks() []forge.Comment {
	remarks := slices.Clone(v.comments)
	for _, r := range v.reviews {
		if r.State != forge.Drafted && strings.TrimSpace(r.Body) != "" {
			// A review has no time of editing, so its editor is always asked for where that can be done.
			remarks = append(remarks, forge.Comment{
				ID: -r.ID, Node: r.Node, URL: r.URL, Author: r.Author, Account: r.Account, Body: r.Body, Commit: r.Commit,
				Created: r.Submitted, Edited: r.Node != "",
			})
		}
	}
	slices.SortStableFunc(remarks, func(a, b forge.Comment) int { return a.Created.Compare(b.Created) })
	return remarks
}
