package facts

import (
	"cmp"

	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/schemas"
)

type pull struct {
	Known     bool       `json:"known"`
	Number    int        `json:"number"`
	Title     string     `json:"title"`
	Body      string     `json:"body"`
	Author    string     `json:"author"`
	Draft     bool       `json:"draft"`
	Labels    []label    `json:"labels"`
	Approvals []approval `json:"approvals"`
	Threads   []thread   `json:"threads"`
	Comments  []comment  `json:"comments"`
	Doubts    []doubt    `json:"doubts"`
}

type label struct {
	Name       string             `json:"name"`
	By         string             `json:"by"`
	Permission schemas.Permission `json:"permission"`
}

type approval struct {
	Author     string             `json:"author"`
	Permission schemas.Permission `json:"permission"`
	State      string             `json:"state"`
	Head       string             `json:"head"`
	Teams      []string           `json:"teams"`
}

type thread struct {
	ID         string             `json:"id"`
	Path       string             `json:"path"`
	Line       int                `json:"line"`
	Resolved   bool               `json:"resolved"`
	ResolvedBy string             `json:"resolved_by"`
	Outdated   bool               `json:"outdated"`
	Author     string             `json:"author"`
	Permission schemas.Permission `json:"permission"`
	Comments   []comment          `json:"comments"`
}

type comment struct {
	Author     string             `json:"author"`
	Permission schemas.Permission `json:"permission"`
	Body       string             `json:"body"`
}

type doubt struct {
	Kind       string `json:"kind"`
	Detail     string `json:"detail"`
	AcceptedBy string `json:"accepted_by"`
}

func newPull(given *schemas.Pull) pull {
	p := cmp.Or(given, &schemas.Pull{})
	return pull{
		Known: given != nil, Number: p.Number, Title: p.Title, Body: p.Body, Author: p.Author, Draft: p.Draft,
		Labels: lists.Map(p.Labels, func(l schemas.Label) label {
			return label{Name: l.Name, By: l.By, Permission: permission(l.Permission)}
		}),
		Approvals: lists.Map(p.Approvals, func(a schemas.Approval) approval {
			return approval{
				Author: a.Author, Permission: permission(a.Permission), State: cmp.Or(a.State, "approved"), Head: a.Head, Teams: p.Teams[a.Author],
			}
		}),
		Threads:  lists.Map(p.Threads, newThread),
		Comments: lists.Map(p.Comments, newComment),
		Doubts:   lists.Map(p.Doubts, func(d schemas.Doubt) doubt { return doubt(d) }),
	}
}

func newThread(t schemas.Thread) thread {
	var opening schemas.Comment
	if len(t.Comments) > 0 {
		opening = t.Comments[0]
	}
	return thread{
		ID: t.ID, Path: t.Path, Line: t.Line, Resolved: t.Resolved, ResolvedBy: t.ResolvedBy, Outdated: t.Outdated,
		Author: opening.Author, Permission: permission(opening.Permission), Comments: lists.Map(t.Comments, newComment),
	}
}

func newComment(c schemas.Comment) comment {
	return comment{Author: c.Author, Permission: permission(c.Permission), Body: c.Body}
}

func permission(given schemas.Permission) schemas.Permission {
	return cmp.Or(given, schemas.PermissionNone)
}
