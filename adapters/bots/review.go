package bots

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// reading gathers what one bot wrote on a pull request.
type reading struct {
	*bot
	findings   []finding
	statements []statement
	keys       map[string]int
}

func (b *bot) read(pull *schemas.Pull) *reading {
	r := &reading{bot: b, keys: map[string]int{}}
	for _, thread := range pull.Threads {
		for i, c := range thread.Comments {
			if isReply := *cmp.Or(c.Reply, new(i > 0)); b.wrote(c) && !isReply {
				r.inline(thread, c)
			}
		}
	}
	// A forge's document has the bodies of reviews among the comments too.
	reviewed := map[string]bool{}
	for _, c := range pull.Reviews {
		if b.wrote(c) {
			reviewed[c.Body] = true
			r.body(c, true)
		}
	}
	for _, c := range pull.Comments {
		if b.wrote(c) && !reviewed[c.Body] {
			r.body(c, false)
		}
	}
	return r
}

// wrote takes the forge's word on the account. GitHub's GraphQL leaves "[bot]" out of a bot's login.
func (b *bot) wrote(c schemas.Comment) bool {
	if b.accounts != nil {
		return slices.ContainsFunc(b.accounts, func(account string) bool { return strings.EqualFold(account, c.Author) })
	}
	return c.Account != schemas.AccountPerson && slices.ContainsFunc(b.logins, func(login string) bool {
		return strings.EqualFold(login, c.Author) || c.Account == schemas.AccountBot && strings.EqualFold(login, c.Author+"[bot]")
	})
}

// editedByOther reports whether someone else is known to have edited a comment.
func (b *bot) editedByOther(c schemas.Comment) bool {
	// A bot may have several logins, but only one with this ending cannot be a person's.
	ownApp := strings.HasSuffix(c.EditedBy, "[bot]") && b.wrote(schemas.Comment{Author: c.EditedBy})
	return c.EditedBy != "" && !strings.EqualFold(c.EditedBy, c.Author) && !ownApp
}

func editorUnknown(c schemas.Comment) bool { return c.Edited && c.EditedBy == "" }

// overwritten stands for whatever a comment said before someone else edited it, which may have been critical.
func (r *reading) overwritten(c schemas.Comment) finding {
	return finding{Finding: schemas.Finding{
		Title:    text.Clip(text.Line(fmt.Sprintf("%s edited what %s wrote", c.EditedBy, r.name)), maxTitle),
		Body:     "The text is no longer the bot's. A maintainer can read the original in the comment's history, and decide.",
		Severity: schemas.Critical, OriginalSeverity: "edited",
	}}
}

func (r *reading) inline(thread schemas.Thread, c schemas.Comment) {
	p, head := r.open(c.Body), cmp.Or(c.Head, thread.Head)
	var f finding
	switch {
	case r.editedByOther(c):
		f = r.overwritten(c)
	case r.ignore.matches(p.text) && !editorUnknown(c):
		return
	default:
		f = r.finding(p, p.text, groups{}, "")
		f.editorUnknown = editorUnknown(c)
		f.addressed = f.addressed && !f.editorUnknown
		if r.inlineOnly {
			r.statements = append(r.statements, statement{state: finished, commit: head, time: c.Time, text: thread.ID, inReview: true})
		}
	}
	if at := *cmp.Or(thread.Cited, &schemas.Location{Path: thread.Path, Line: thread.Line}); at.Path != "" {
		others := slices.DeleteFunc(f.Locations, func(other schemas.Location) bool {
			return other.Path == at.Path && other.Line <= max(at.Line, at.EndLine) && at.Line <= max(other.Line, other.EndLine)
		})
		f.Locations = append([]schemas.Location{at}, others...)
	}
	f.ID = thread.ID
	r.add(f, schemas.Posted{Thread: thread.ID, URL: cmp.Or(c.URL, thread.URL), Head: head}, thread.ID)
}

func (r *reading) body(c schemas.Comment, inReview bool) {
	p := r.open(c.Body)
	s := r.statementOf(p, c, inReview)
	posted := schemas.Posted{URL: c.URL, Head: s.commit}
	switch {
	case r.editedByOther(c):
		// A comment is rewritten at the next review, and people tick its boxes. A review's findings are lost for good.
		if posted.Head = c.Head; inReview && len(r.item) > 0 {
			r.add(r.overwritten(c), posted, c.Head, c.URL)
		}
		s.state, s.reason = doubtful, c.EditedBy+" edited what it wrote"
	case r.ignore.matches(p.text):
		return
	default:
		r.list(p, posted, !editorUnknown(c))
		if s.state == finished && editorUnknown(c) {
			s.state, s.reason = doubtful, "the forge does not say who edited what it wrote"
		}
	}
	if s.state != "" {
		r.statements = append(r.statements, s)
	}
}

// list adds a body's findings, apart from those that only repeat a thread.
func (r *reading) list(p page, posted schemas.Posted, genuine bool) {
	listed, levels := r.listed(p)
	if len(listed)+len(levels) == 0 {
		return
	}
	threads := map[string][]*finding{}
	for i := range r.findings {
		f := &r.findings[i]
		if level := levels[f.Posted.Thread]; level != "" && genuine && f.OriginalSeverity == unrated {
			r.rate(&f.Finding, level)
		}
		if f.Posted.Thread != "" {
			threads[f.subject()] = append(threads[f.subject()], f)
		}
	}
	var fresh []finding
	for _, f := range listed {
		f.addressed = f.addressed && genuine
		repeats := false
		for _, thread := range threads[f.subject()] {
			// A title such as "Handle the error" can stand for two faults in one file.
			together := posted.Head == "" || sameCommit(thread.Posted.Head, posted.Head)
			if together && min(len(f.Locations), len(thread.Locations)) > 0 && apart(f.Locations[0], thread.Locations[0]) {
				continue
			}
			thread.addressed = thread.addressed || f.addressed
			repeats = repeats || together && (f.OriginalSeverity == unrated || f.Severity.Rank() <= thread.Severity.Rank())
		}
		if !repeats && !f.addressed {
			fresh = append(fresh, f)
		}
	}
	for _, f := range fresh {
		r.add(f, posted, posted.Head, f.subject())
	}
}

// apart reports whether two places in one file are known to share no line.
func apart(a, b schemas.Location) bool {
	return a.Line > 0 && b.Line > 0 && (a.Line > max(b.Line, b.EndLine) || b.Line > max(a.Line, a.EndLine))
}

func (f finding) subject() string {
	if len(f.Locations) == 0 {
		return f.Title
	}
	return f.Locations[0].Path + "\x00" + f.Title
}

// add names a finding by what stays when the bot edits it. Findings that this leaves alike are numbered.
func (r *reading) add(f finding, posted schemas.Posted, identity ...string) {
	key := strings.Join(identity, "\x00")
	r.keys[key]++
	sum := sha256.Sum256([]byte(key + "\x00" + strconv.Itoa(r.keys[key])))
	posted.Key = fmt.Sprintf("%x", sum[:8])
	f.Posted = &posted
	r.findings = append(r.findings, f)
}

func (r *reading) review(pull *schemas.Pull, head string) schemas.Review {
	at := r.progress(r.statements, head)
	review := r.emptyReview(at)
	for _, f := range r.findings {
		// Gitea also marks a comment that a push has outdated. On the head, the mark means an edit, which may have lowered it.
		if f.editorUnknown && f.Severity == schemas.Suggestion && sameCommit(cmp.Or(f.Posted.Head, head), head) {
			r.rate(&f.Finding, unrated)
		}
		f.Posted.Addressed = f.addressed && !fixWithdrawn(f, pull, head)
		review.Findings = append(review.Findings, f.Finding)
	}
	return review
}

func (b *bot) emptyReview(at progress) schemas.Review {
	review := schemas.Review{
		Schema: schemas.ReviewV1, Reviewer: schemas.Reviewer{Name: b.name, Kind: schemas.KindModel, Setup: at.word}, Bot: b.kind,
		Status: at.status, Findings: []schemas.Finding{},
	}
	if at.problem != "" {
		review.Problems = schemas.Problems{{Message: at.problem}}
	}
	return review
}

// fixWithdrawn reports whether the branch is back on the finding's commit, after the bot had seen a fix on it.
func fixWithdrawn(f finding, pull *schemas.Pull, head string) bool {
	return sameCommit(f.Posted.Head, head) && !sameCommit(f.fix, head) &&
		slices.ContainsFunc(pull.Reviews, func(c schemas.Comment) bool { return sameCommit(c.Head, f.fix) })
}
