package bots

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// shortestCommit is the shortest abbreviation that git itself prints.
const shortestCommit = 7

// state is what a text says of a bot's work.
type state string

const (
	finished state = "finished"
	running  state = "running"
	refused  state = "refused"
	// unknown is a review that fits no pattern, and doubtful a text that may not be the bot's own.
	unknown  state = "unknown"
	doubtful state = "doubtful"
)

// statement is one text about a bot's work. Commit is empty if nothing ties it to one.
type statement struct {
	state          state
	commit, reason string
	time           string
	// text is what was said, or the id of the thread in which it was.
	text     string
	inReview bool
}

func sameCommit(a, b string) bool {
	n := min(len(a), len(b))
	return n >= shortestCommit && strings.EqualFold(a[:n], b[:n]) || a != "" && a == b
}

// statementOf has no state for a text that says nothing of the work. The commit in the text beats the forge's, which
// is only the head at the time of posting.
func (b *bot) statementOf(p page, c schemas.Comment, inReview bool) statement {
	named, _ := b.commit.first(p.text)
	s := statement{commit: cmp.Or(named.groups["commit"], c.Head), time: c.Time, text: c.Body, inReview: inReview}
	switch m, isRefusal := b.refused.first(p.text); {
	case isRefusal:
		s.state, s.reason = refused, text.Clip(plain(cmp.Or(m.groups["reason"], p.text[m.start:m.end])), 150)
	case b.running.matches(p.text):
		s.state = running
	case b.finished.matches(p.text):
		s.state = finished
	case inReview && tidy(htmlComment.ReplaceAllString(p.text, "")) != "":
		s.state = unknown
	}
	return s
}

// progress is where a bot stands with a head.
type progress struct {
	status schemas.ReviewStatus
	// problem says why it has not finished, and what to do. Final says that waiting will not help.
	problem string
	final   bool
	// word tells the statement in which it finished from a later one.
	word string
}

// progress weighs the statements, which are in the order of the document. With no head, that is the commit last named.
func (b *bot) progress(statements []statement, head string) progress {
	timed := !slices.ContainsFunc(statements, func(s statement) bool { return s.time == "" })
	if timed {
		slices.SortStableFunc(statements, func(x, y statement) int { return cmp.Compare(x.time, y.time) })
	}
	var latest *statement
	for i, s := range statements {
		if latest == nil || replaces(s, *latest, head, timed) {
			latest = &statements[i]
		}
	}
	ask := "; " + cmp.Or(b.rerun, "ask it for a review")
	if latest == nil {
		return progress{status: schemas.Failed, problem: "it has not reviewed this pull request" + ask + ", or pass --wait"}
	}
	onHead := head == "" || sameCommit(latest.commit, head)
	failed := progress{status: schemas.Failed, final: onHead}
	switch {
	case latest.state == doubtful:
		failed.problem, failed.final = latest.reason+ask, false
	case !onHead && latest.commit != "" && latest.state != refused:
		failed.problem = fmt.Sprintf("its last review is of %.12s, but the head is %.12s%s, or pass --wait", latest.commit, head, ask)
	case latest.state == refused:
		failed.problem = fmt.Sprintf("it did not review, and says %q; when that is mended, %s", latest.reason, ask[2:])
	case latest.state == running:
		return progress{status: schemas.Partial, problem: "it is still running; judge again when it has finished, or pass --wait"}
	case latest.state == unknown:
		failed.problem = fmt.Sprintf("the profile %s does not know the markup of its review; add a pattern to finished, refused or ignore under its profile", b.kind)
	case !onHead:
		failed.problem = "its comment names no commit, so it may be about an earlier one" + ask
	default:
		word := sha256.Sum256([]byte(latest.commit + latest.time + latest.text))
		return progress{status: schemas.Complete, final: true, word: fmt.Sprintf("%x", word[:8])}
	}
	return failed
}

// replaces reports whether a statement says more about the head than one that precedes it.
func replaces(s, before statement, head string, timed bool) bool {
	onHead, wasOnHead := sameCommit(s.commit, head), sameCommit(before.commit, head)
	switch {
	case head == "":
		return timed || s.inReview == before.inReview || s.state != running
	case onHead != wasOnHead:
		return onHead
	case onHead && before.state == finished:
		// A second run may find more. A refusal of one does not undo the first.
		return s.state == running || s.state == unknown
	}
	return true
}
