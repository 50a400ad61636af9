package markdown

import (
	"strings"

	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
)

// Links are the addresses that a summary leads to.
type Links struct {
	// Pull is the pull request's address, from which those of the code follow.
	Pull string
	// Threads has an entry for each finding with a comment of its own, by id. It is "" while the address is unknown.
	Threads map[string]string
}

// linker links one report's findings. Its zero value links nothing.
type linker struct {
	report view.Report
	Links
}

// place names one of a finding's places, as a link to the code.
func (l linker) place(f view.Finding, name string) string {
	for _, p := range f.Locations {
		if view.Place(p) == name {
			return link(code(name), l.report.CodeURL(l.Pull, p))
		}
	}
	return ""
}

// thread links to the discussion of a finding, or is "".
func (l linker) thread(f view.Finding) string {
	if address := view.WebURL(l.Threads[f.ID]); address != "" {
		return link("thread", address)
	}
	return ""
}

var inDestination = strings.NewReplacer("(", "%28", ")", "%29", "&", "&amp;")

// link takes a label that is already safe, and returns it alone if there is no web address.
func link(label, address string) string {
	if address = view.WebURL(address); address == "" || label == "" {
		return label
	}
	return "[" + label + "](" + inDestination.Replace(address) + ")"
}
