package markdown

import (
	"cmp"
	"slices"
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
	if f.Fix != nil {
		f.Fix = &schemas.Fix{Text: f.Fix.Text, Diff: f.Fix.Diff}
	}
	return Comment(f, "")
}

// Comment is Finding with the fix's replacement. The suggestion is a block with which the forge applies that, and
// is written as it is. Without one, the replacement is shown as a diff.
func Comment(f schemas.ReportFinding, suggestion string) string {
	head := "**" + rating(&f) + ":** " + Inline(f.Title)
	foot := "Finding " + code(f.ID)
	if len(f.Sources) > 0 {
		foot += ", raised by " + Inline(view.Credit(&f))
	}
	for limit := maxComment; limit > 100; limit /= 4 {
		fix := remedy(f.Fix, cmp.Or(suggestion, diffBlock(&f, limit)), limit)
		body := paragraphs(head, Block(text.Clip(f.Body, limit)), fix, reasons(&f), trail(&f), foot+".")
		if len(body) <= maxComment {
			return body
		}
	}
	return paragraphs(head, "Finding "+code(f.ID)+". The full report has the details.")
}

func diffBlock(f view.Finding, limit int) string {
	if diff := view.FixDiff(f); diff != "" {
		return fenced("diff", text.Clip(diff, limit))
	}
	return ""
}

// rating is "Important, blocks".
func rating(f view.Finding) string {
	return escape(view.Join(", ", view.Capital(string(f.Severity)), view.Standing(f)))
}

// detail is all that follows a finding's heading. Each long text is cut to limit characters.
func detail(f view.Finding, round, limit int) string {
	return paragraphs(
		Inline(view.Join(" · ", view.Facts(f.Facts)...)),
		withCode(f, text.Clip(f.Body, limit), view.FixDiff(f)),
		remedy(f.Fix, diffBlock(f, limit), limit),
		view.Join("\n", reasons(f), bullet(Inline(view.Capital(view.Age(f, round)))), bullet(reference(f.URL))),
		trail(f),
	)
}

// byline says where a finding is and who raised it.
func (l linker) byline(f view.Finding) string {
	const shown = 5
	places := view.Places(f)
	for i, place := range places[:min(len(places), shown)] {
		places[i] = l.place(f, place)
	}
	return view.Join(" · ", view.Some(places, shown), l.thread(f), Inline(view.Credit(f)), "id "+code(f.ID))
}

// brief is a finding on one line.
func (l linker) brief(f view.Finding) string {
	line := "**" + Inline(f.Label) + "** " + view.Join(" · ", Inline(f.Title), l.place(f, view.FirstPlace(f)), l.thread(f), "id "+code(f.ID))
	// A hosted bot's thread does not say who agrees with it.
	if slices.ContainsFunc(f.Sources, func(s schemas.Source) bool { return s.Posted != nil }) {
		line += " · " + Inline(view.Credit(f))
	}
	if view.Dispute(f) != "" {
		line += " · disputed"
	}
	return line
}

func (l linker) item(f view.Finding) string { return bullet(l.brief(f)) }

// settled is a closed finding, with the reason.
func (l linker) settled(f view.Finding) string {
	why := each(view.Closings(f), decision)
	return bullet(l.brief(f) + "  \n" + cmp.Or(strings.Join(why, "  \n"), Inline(view.Capital(string(f.Status)))))
}

// remedy puts a fix's words directly above its code, which is already safe.
func remedy(fix *schemas.Fix, block string, limit int) string {
	if fix == nil || strings.TrimSpace(fix.Text)+block == "" {
		return ""
	}
	return paragraphs(attributed("Fix", text.Clip(fix.Text, limit)), block)
}

func decision(step schemas.Step) string { return Inline(text.Clip(view.Decision(step), 1000)) }

func stepItems(steps []schemas.Step) []string { return each(each(steps, decision), bullet) }

// trail folds away how the finding came by its severity.
func trail(f view.Finding) string {
	return folded("Why this severity", strings.Join(stepItems(view.Regradings(f)), "\n"))
}

// reasons lists what bears on whether the finding blocks, apart from its severity.
func reasons(f view.Finding) string {
	items := stepItems(slices.Concat(view.Closings(f), view.Reasons(f)))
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

// folded hides a body, if there is one, under a summary of our own words.
func folded(summary, body string) string {
	if body == "" {
		return ""
	}
	return paragraphs("<details><summary>"+summary+"</summary>", body, "</details>")
}

// each words every item.
func each[T any](items []T, word func(T) string) []string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = word(item)
	}
	return words
}
