// Package panel runs reviewers on a change, all at once, and has them check each other's blockers.
package panel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/reviewctl/reviewctl/adapters/checkout"
	"github.com/reviewctl/reviewctl/adapters/model"
	"github.com/reviewctl/reviewctl/adapters/model/redact"
	"github.com/reviewctl/reviewctl/adapters/sandbox"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/schemas"
)

// defaultTimeout is how long a reviewer may take unless something says otherwise.
const defaultTimeout = 30 * time.Minute

// Options say which reviewers to run, and how.
type Options struct {
	// Reviewers are run as given. The session's config is not asked for commands, keys or the sandbox.
	Reviewers []schemas.ReviewerConfig
	// Out is the folder for the reviews.
	Out string
	// Fresh reuses no review from the ledger or from Out.
	Fresh bool
	// Tree is the folder that a patch applies to. It defaults to the working folder.
	Tree string

	// Getenv looks up keys and endpoints. It defaults to os.Getenv.
	Getenv func(name string) string
	// Secrets are redacted along with the reviewers' keys.
	Secrets []string
	// Reviewctl is the absolute path of a binary that serves `mcp --brief FILE`, as reviewctl does with
	// adapters/model/mcp. Without it, agents get the change only as files.
	Reviewctl string
	Sandbox   sandbox.Options
	// RequireSandbox makes the mode auto mean required, if a reviewer runs a program.
	RequireSandbox bool
	// Timeout holds for each review and each cross-examination of a reviewer that has none of its own.
	Timeout time.Duration
	// Deadline, if set, fails whoever is still at work then. Unlike the context's, it leaves the others' reviews.
	Deadline time.Time
	// Kept are further finished reviews to reuse, even with Fresh, by the key that Ended was given.
	Kept map[string]schemas.Review
	// Ended, if set, is given each review that was run, with a key if it may be reused. Its calls do not overlap.
	Ended func(key string, review schemas.Review) error
	// Progress may be nil. Its calls do not overlap.
	Progress func(Event)
}

// Event is news of a run. Its text is redacted, but may quote a reviewer.
type Event struct {
	// Reviewer is "" for news of the whole panel.
	Reviewer string
	Text     string
	// Done says that the reviewer has stopped. It may start again, to cross-examine.
	Done bool
}

type panel struct {
	Options
	session *judge.Session
	// ledger holds the reviews to reuse. It may be nil.
	ledger *schemas.Ledger
	// The configured models, by role.
	reviewers, examiners, transcribers []*model.Reviewer
	task                               model.Task
	out                                *folder
	reporting                          sync.Mutex
}

// Run returns the reviews and examinations that it saved in the out folder. The evidence's reviews are examined too.
// A reviewer that fails gives a failed review. The error is for bad settings, a folder that cannot be written, and a
// context that ends.
func Run(ctx context.Context, session *judge.Session, evidence judge.Evidence, options Options) ([]schemas.Review, error) {
	if session.Change == nil {
		return nil, errors.New("reviewers need a change to review; leave out --no-change")
	}
	if evidence.Pull != nil && len(session.Change.Files) == 0 {
		return nil, nil
	}
	p := &panel{Options: options, session: session}
	if err := p.prepare(ctx, session.Bots.Without(evidence.Pull)); err != nil {
		return nil, err
	}
	defer p.task.Checkouts.Close()
	if p.task.Closed = evidence.Closed; !p.Fresh {
		p.ledger = evidence.Ledger
	}
	if err := p.checkRoles(evidence); err != nil {
		return nil, err
	}

	// A review can build only on an earlier round, and --round may name the last one again.
	mayNarrow := p.ledger != nil && !slices.ContainsFunc(p.ledger.Rounds, func(r schemas.Round) bool { return r.Number == evidence.Round })
	jobs := make([]job, len(p.reviewers))
	for i, reviewer := range p.reviewers {
		var err error
		if jobs[i], err = p.plan(reviewer, nil, nil); err == nil && mayNarrow {
			err = jobs[i].Narrow(ctx, p.ledger, func(head string) (*schemas.Change, error) { return p.changeAt(ctx, head) })
		}
		if err != nil {
			return nil, err
		}
	}
	// A faulty template should not come to light only after the reviews are paid for.
	for _, reviewer := range slices.Concat(p.reviewers, p.examiners) {
		if _, err := p.plan(reviewer, anyFinding, nil); err != nil {
			return nil, err
		}
	}
	var err error
	if p.out, err = openFolder(p.Out, p.warn); err != nil {
		return nil, fmt.Errorf("cannot save reviews in %s: %w", p.Out, err)
	}
	defer p.out.close()

	reviews, err := p.runAll(ctx, jobs)
	if err != nil {
		return nil, err
	}
	examinations, err := p.examine(ctx, evidence, reviews)
	if err != nil {
		return nil, err
	}
	return append(reviews, examinations...), p.out.removeStale("")
}

// changeAt returns the change as an earlier head had it.
func (p *panel) changeAt(ctx context.Context, head string) (*schemas.Change, error) {
	revisions, err := p.session.Repo.Resolve(ctx, p.session.Change.Base, head)
	if err != nil {
		return nil, err
	}
	return p.session.Repo.Change(ctx, revisions)
}

// checkRoles refuses a run in which a model that does not review would be needed as a reviewer.
func (p *panel) checkRoles(evidence judge.Evidence) error {
	if len(p.reviewers)+len(evidence.Reviews)+len(p.session.Bots) == 0 {
		return errors.New("there are only examiners or transcribers, and they do not review; add a reviewer, or name the reviews to examine")
	}
	for _, other := range slices.Concat(p.examiners, p.transcribers) {
		name, role := other.Config().Name, other.Config().Role
		if slices.ContainsFunc(p.session.Config.Quorum.Required, func(required string) bool { return strings.EqualFold(required, name) }) {
			return fmt.Errorf("quorum.required names %s, but the role %s does not count towards the quorum; take it out", name, role)
		}
		if role == schemas.Examiner && slices.ContainsFunc(evidence.Reviews, func(r schemas.Review) bool { return r.Purpose == "" && strings.EqualFold(r.Reviewer.Name, name) }) {
			p.warn("the examiner " + name + " is not asked about the review of the same name; give it a name of its own")
		}
	}
	return nil
}

// Check reports what is wrong with the reviewers' settings.
func (o Options) Check() error {
	_, err := o.configure()
	return err
}

func (o Options) configure() ([]*model.Reviewer, error) {
	if len(o.Reviewers) == 0 {
		return nil, errors.New("there are no reviewers to run; name some with --with claude,codex, " +
			"or give them an adapter under reviewers in the base's .reviewctl/config.yaml")
	}
	var reviewers []*model.Reviewer
	var faults []error
	for i, config := range o.Reviewers {
		if slices.ContainsFunc(o.Reviewers[:i], func(c schemas.ReviewerConfig) bool { return strings.EqualFold(c.Name, config.Name) }) {
			faults = append(faults, fmt.Errorf("two reviewers are named %q; give each a name of its own", config.Name))
		}
		reviewer, err := model.New(config, o.Getenv, cmp.Or(o.Timeout, defaultTimeout))
		reviewers, faults = append(reviewers, reviewer), append(faults, err)
	}
	return reviewers, errors.Join(faults...)
}

func (p *panel) prepare(ctx context.Context, pull *schemas.Pull) error {
	// The scope is the policy's, also where the settings are an operator's.
	p.Reviewers = slices.Clone(p.Reviewers)
	for i, reviewer := range p.Reviewers {
		weighed, _ := p.session.Config.Reviewer(reviewer.Name)
		p.Reviewers[i].Scope = cmp.Or(reviewer.Scope, weighed.Scope)
	}
	all, err := p.configure()
	if err != nil {
		return err
	}
	secrets := slices.Clone(p.Secrets)
	for _, reviewer := range all {
		switch secrets = append(secrets, reviewer.Secrets()...); reviewer.Config().Role {
		case schemas.Examiner:
			p.examiners = append(p.examiners, reviewer)
		case schemas.Transcriber:
			p.transcribers = append(p.transcribers, reviewer)
		default:
			p.reviewers = append(p.reviewers, reviewer)
		}
	}
	background, _ := p.session.PolicyFile("context.md")
	p.task = model.Task{
		Change: cmp.Or(p.session.Change, new(schemas.Change)), Tree: p.session.Tree, Pull: pull, Context: strings.TrimSpace(string(background)),
		Reviewctl: p.Reviewctl, Redact: redact.New(secrets...),
	}
	if len(p.transcribers) > 0 {
		p.task.Transcriber = p.transcribers[0]
	}
	if p.Sandbox.Mode == sandbox.Required || slices.ContainsFunc(all, (*model.Reviewer).RunsProgram) {
		if p.RequireSandbox && p.Sandbox.Mode != sandbox.Off {
			p.Sandbox.Mode = sandbox.Required
		}
		if p.task.Sandbox, err = sandbox.New(ctx, p.Sandbox); err != nil {
			return err
		}
		p.report(Event{Text: "sandbox: " + p.task.Sandbox.String()})
	} else {
		p.report(Event{Text: "sandbox: none (no reviewer runs a program)"})
	}
	p.task.Checkouts, err = p.source()
	return err
}

func (p *panel) source() (*checkout.Source, error) {
	change := p.task.Change
	if p.session.Change == nil {
		return checkout.FromFolder(".", nil, change), nil
	}
	if p.session.Repo != nil {
		root := p.session.Repo.Root()
		return checkout.FromCommits(root, change), refuseLinked(root, p.Out, change)
	}
	dir, err := resolve(cmp.Or(p.Tree, "."))
	if err != nil {
		return nil, err
	}
	paths, err := p.session.Tree.Paths()
	if err != nil {
		return nil, err
	}
	// Saved reviews are no part of the tree, and no reviewer is to read another's.
	if out, ok := below(dir, p.Out); ok {
		paths = slices.DeleteFunc(paths, func(path string) bool { return strings.HasPrefix(path, out+"/") })
	}
	return checkout.FromFolder(dir, paths, change), refuseLinked(dir, p.Out, change)
}

func (p *panel) report(event Event) {
	if p.Progress != nil {
		p.reporting.Lock()
		defer p.reporting.Unlock()
		p.Progress(event)
	}
}

func (p *panel) warn(text string) { p.report(Event{Text: "warning: " + text}) }
