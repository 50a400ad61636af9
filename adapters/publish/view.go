package publish

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/forge"
)

// view is the discussion at one moment. It knows our output from everyone else's.
type view struct {
	self     string
	comments []forge.Comment
	reviews  []forge.Review
	threads  []forge.Thread
}

// posted is our inline comment on a finding.
type posted struct {
	finding string
	comment forge.Comment
	thread  forge.Thread
	// answered is set if anyone has written after it, and shared if the thread holds more than it and its answers.
	answered, shared bool
}

// list reads the discussion, without asking which part is ours.
func (t *Target) list(ctx context.Context) (v *view, err error) {
	v = &view{}
	if v.comments, err = t.forge.Comments(ctx); err == nil {
		v.reviews, v.threads, err = t.forge.Reviews(ctx)
	}
	return v, err
}

func (t *Target) look(ctx context.Context, head string) (*view, error) {
	v, err := t.list(ctx)
	if err == nil && t.self == "" {
		err = t.identify(ctx, head, v)
	}
	v.self = t.self
	return v, err
}

// refused covers a token that may not ask, and no token at all.
func refused(err error) bool {
	return forge.Unavailable(err) || forge.Answered(err, http.StatusUnauthorized)
}

// unanswered covers a refusal, and a question that this forge cannot be asked.
func unanswered(err error) bool { return refused(err) || errors.Is(err, errors.ErrUnsupported) }

// fatal says whether an error must end the whole publication, and not just its step.
func fatal(ctx context.Context, err error) bool {
	_, isFenced := errors.AsType[fenced](err)
	return err != nil && (isFenced || errors.Is(err, ErrStale) || ctx.Err() != nil)
}

func (v *view) markerAuthors() []string {
	var authors []string
	for _, c := range v.comments {
		if hasMarker(c.Body, summaryMarker) {
			authors = append(authors, c.Author)
		}
	}
	for _, r := range v.reviews {
		if hasMarker(r.Body, reviewMarker) || r.State == forge.Drafted {
			authors = append(authors, r.Author)
		}
	}
	slices.Sort(authors)
	return slices.Compact(authors)
}

func (v *view) isSelf(login string) bool { return v.self != "" && strings.EqualFold(login, v.self) }

// ours needs both the account and a marker, because the account may be a person's or shared with other tools.
func (v *view) ours(c forge.Comment) bool {
	return v.isSelf(c.Author) && strings.HasPrefix(strings.TrimSpace(c.Body), markerStart)
}

// summaries has one element unless two publications raced. The first is the one that counts.
func (v *view) summaries() []forge.Comment {
	return slices.DeleteFunc(slices.Clone(v.comments), func(c forge.Comment) bool { return !v.ours(c) || !hasMarker(c.Body, summaryMarker) })
}

func (v *view) findingOf(c forge.Comment) string {
	if fields, _, _ := cutMarker(c.Body, findingMarker); len(fields) > 0 && v.ours(c) {
		return fields[0]
	}
	return ""
}

func (v *view) posted() []posted {
	var list []posted
	for _, thread := range v.threads {
		lastAnswer, own := -1, 0
		for i, c := range thread.Comments {
			if v.ours(c) {
				own++
			} else {
				lastAnswer = i
			}
		}
		for i, c := range thread.Comments {
			if id := v.findingOf(c); id != "" {
				list = append(list, posted{finding: id, comment: c, thread: thread, answered: i < lastAnswer, shared: own > 1 || i > 0})
			}
		}
	}
	return list
}

// submitted lists our reviews that everyone can see.
func (v *view) submitted() []forge.Review {
	return slices.DeleteFunc(slices.Clone(v.reviews), func(r forge.Review) bool {
		return !v.isSelf(r.Author) || r.State == forge.Drafted || !hasMarker(r.Body, reviewMarker)
	})
}

// threadURLs gives the first thread of each finding that has one.
func (v *view) threadURLs() map[string]string {
	urls := map[string]string{}
	for _, c := range slices.Backward(v.posted()) {
		urls[c.finding] = c.comment.URL
	}
	return urls
}

// drafts lists our pending reviews; one that broke off may have no body yet. It is busy if the account has a
// pending review that is not ours.
func (v *view) drafts() (list []forge.Review, busy bool) {
	for _, r := range v.reviews {
		if !v.isSelf(r.Author) || r.State != forge.Drafted {
			continue
		}
		if r.Body != "" && !hasMarker(r.Body, reviewMarker) || slices.ContainsFunc(r.Drafts, func(c forge.Comment) bool { return !v.ours(c) }) {
			busy = true
		} else {
			list = append(list, r)
		}
	}
	return list, busy
}
