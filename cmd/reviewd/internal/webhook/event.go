package webhook

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/url"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/publish"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
)

var (
	errNoEvent = errors.New("the event header is missing; check forge.kind in the config")
	errNoJSON  = errors.New("the body is not the JSON of an event")
	errNoRepo  = errors.New("the event names no repository")
)

// payload is the little that is read of an event. Everything else comes from the forge when it is needed, so a
// late or reordered delivery cannot mislead the bot.
type payload struct {
	Action     string
	Repository struct {
		FullName string `json:"full_name"`
	}
	Sender      struct{ Login string }
	PullRequest *struct {
		Number int32
		Head   struct{ SHA string }
		Draft  bool
	} `json:"pull_request"`
	Changes struct{ Title struct{ From string } }
	Issue   struct {
		Number      int32
		PullRequest *struct{} `json:"pull_request"`
	}
	IsPull  bool `json:"is_pull"`
	Comment struct{ Body string }
	Review  struct{ Body, Content string }
}

// parse reads an event. One that means nothing to the bot has no Action.
func parse(event string, body []byte) (store.Delivery, error) {
	var d store.Delivery
	if event == "" {
		return d, errNoEvent
	}
	if event != "issue_comment" && !strings.HasPrefix(event, "pull_request") {
		return d, nil
	}
	var p payload
	if json.Unmarshal(unwrap(body), &p) != nil {
		return d, errNoJSON
	}
	if d.Repo = strings.ToLower(p.Repository.FullName); !validRepo(d.Repo) {
		return store.Delivery{}, errNoRepo
	}
	switch {
	case p.PullRequest != nil:
		d.Number, d.Head = int(p.PullRequest.Number), clean(p.PullRequest.Head.SHA)
	case p.IsPull || p.Issue.PullRequest != nil:
		d.Number = int(p.Issue.Number)
	default:
		return d, nil
	}
	if d.Sender = clean(p.Sender.Login); d.Number < 1 || d.Sender == "" {
		return store.Delivery{}, errors.New("the event has no pull request number or no sender")
	}
	d.Action = p.meaning(event)
	return d, nil
}

// unwrap gives the JSON in a body. A webhook whose content type is a form has it in one field.
func unwrap(body []byte) []byte {
	if bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")) {
		return body
	}
	form, _ := url.ParseQuery(string(body))
	return []byte(form.Get("payload"))
}

func (p payload) meaning(event string) store.Action {
	if event != "pull_request" {
		// Only new text is a command: whoever edits a comment need not be its author.
		if p.Action == "created" || p.Action == "submitted" || p.Action == "reviewed" {
			if action := command(p.Comment.Body + "\n" + p.Review.Body + "\n" + p.Review.Content); action != "" {
				return action
			}
		}
		return store.Discussed
	}
	switch p.Action {
	case "opened", "reopened", "ready_for_review":
		return store.Opened
	case "synchronize", "synchronized":
		return store.Pushed
	case "closed":
		return store.Closed
	case "edited":
		if p.leavesDraft() {
			return store.Opened
		}
		return store.Discussed
	case "labeled", "unlabeled", "label_updated", "label_cleared", "converted_to_draft":
		return store.Discussed
	}
	return ""
}

// leavesDraft stands for ready_for_review on Gitea and Forgejo, where a draft is a title with one of these prefixes.
func (p payload) leavesDraft() bool {
	was := strings.ToUpper(p.Changes.Title.From)
	return p.PullRequest != nil && !p.PullRequest.Draft && (strings.HasPrefix(was, "WIP:") || strings.HasPrefix(was, "[WIP]"))
}

// command finds "/reviewctl review" or "/reviewctl rerun" in a comment. The latter wins.
func command(comment string) store.Action {
	var found store.Action
	commands, _ := publish.Commands(comment)
	for _, c := range commands {
		if verb := store.Action(c.Verb); verb == store.AskRerun || verb == store.AskReview && found == "" {
			found = verb
		}
	}
	return found
}

// validRepo accepts only names that are safe in a URL's path.
func validRepo(repo string) bool {
	for part := range strings.SplitSeq(repo, "/") {
		if strings.Trim(part, ".") == "" || len(part) > 255 || strings.Trim(part, "abcdefghijklmnopqrstuvwxyz0123456789._-") != "" {
			return false
		}
	}
	return strings.Contains(repo, "/") && len(repo) <= 1000
}

func clean(s string) string { return text.Clip(text.Line(s), 100) }
