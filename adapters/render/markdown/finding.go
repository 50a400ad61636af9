package markdown

import (
	"path"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// maxComment leaves room, in a forge's 65,535 bytes, for a marker and a suggestion block.
const maxComment = 40_000

// Finding is the body of an inline comment, of at most 40,000 bytes. It has no suggestion block, and it leaves
// out the label, which belongs to one round only.
func Finding(f schemas.ReportFinding) string {
	head := "**" + rating(&f) + ":** " + Inline(f.Title)
	foot := "Finding " + code(f.ID)
	if len(f.Sources) > 0 {
		foot += ", raised by " + Inline(view.Credit(&f))
	}
	for limit := maxComment; limit > 100; limit /= 4 {
		body := paragraphs(head, Block(text.Clip(f.Body, limit)), remedy(f.Fix, diffOf(f.Fix), limit), decisions(&f), foot+".")
		if len(body) <= maxComment {
			return body
		}
	}
	return paragraphs(head, "Finding "+code(f.ID)+". The full report has the details.")
}

func diffOf(fix *schemas.Fix) string {
	if fix == nil {
		return ""
	}
	return strings.TrimRight(fix.Diff, "\n")
}

// rating is "Important, blocks".
func rating(f view.Finding) string {
	return escape(view.Join(", ", view.Capital(string(f.Severity)), view.Standing(f)))
}

// detail is all that follows a finding's heading. Each long text is cut to limit characters.
func detail(f view.Finding, round, limit int) string {
	return paragraphs(
		Inline(view.Join(" · ", view.Facts(f.Facts)...)),
		excerpt(f),
		Block(text.Clip(f.Body, limit)),
		remedy(f.Fix, view.FixDiff(f), limit),
		view.Join("\n", decisions(f), bullet(Inline(view.Capital(view.Age(f, round)))), bullet(reference(f.URL))),
	)
}

// byline says where a finding is and who raised it.
func byline(f view.Finding) string {
	places := view.Places(f)
	for i, place := range places {
		places[i] = code(place)
	}
	return view.Join(" · ", view.Some(places, 5), Inline(view.Credit(f)), "id "+code(f.ID))
}

// brief is a finding on one line.
func brief(f view.Finding) string {
	line := "**" + Inline(f.Label) + "** " + view.Join(" · ", Inline(f.Title), code(view.FirstPlace(f)), "id "+code(f.ID))
	if view.Dispute(f) != "" {
		line += " · disputed"
	}
	return line
}

// settled is a closed finding, with the reason.
func settled(f view.Finding) string {
	var reasons []string
	for _, step := range view.Closings(f) {
		reasons = append(reasons, Inline(text.Clip(view.Decision(step), 1000)))
	}
	if len(reasons) == 0 {
		reasons = append(reasons, Inline(view.Capital(string(f.Status))))
	}
	return bullet(brief(f) + "  \n" + strings.Join(reasons, "  \n"))
}

func excerpt(f view.Finding) string {
	if f.Excerpt == nil || len(f.Excerpt.Lines) == 0 || len(f.Locations) == 0 {
		return ""
	}
	return fenced(strings.TrimPrefix(path.Ext(f.Locations[0].Path), "."), strings.Join(f.Excerpt.Lines, "\n"))
}

func remedy(fix *schemas.Fix, diff string, limit int) string {
	if fix == nil {
		return ""
	}
	if diff != "" {
		diff = fenced("diff", text.Clip(diff, limit))
	}
	body := paragraphs(Block(text.Clip(fix.Text, limit)), diff)
	if body == "" {
		return ""
	}
	return "**Fix**\n\n" + body
}

func decisions(f view.Finding) string {
	var items []string
	for _, step := range view.Decisions(f) {
		items = append(items, bullet(Inline(text.Clip(view.Decision(step), 1000))))
	}
	if dispute := view.Dispute(f); dispute != "" {
		// In mid-line a slash command is not obeyed, so it needs no gap, which would be copied with it.
		copyable := func(command string) string { return strings.Replace(code(command), "/"+gap, "/", 1) }
		items = append(items, bullet(Inline(dispute)), bullet(view.HowToDecline(f, copyable)))
	}
	return strings.Join(items, "\n")
}

func reference(address string) string {
	if address = view.WebURL(address); address == "" {
		return ""
	}
	return "<" + address + ">"
}

func bullet(s string) string { return indent("- ", "  ", s) }

func paragraphs(parts ...string) string { return view.Join("\n\n", parts...) }
