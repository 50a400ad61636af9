package publish

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/render/markdown"
	"github.com/reviewctl/reviewctl/schemas"
)

// maxBody is the size in bytes that every forge accepts for a comment.
const maxBody = 65535

const help = "\n<sub>To decide a finding, comment `/reviewctl decline|defer|reopen ID reason`. In its thread, leave out the id.</sub>"

func (p *publication) summaryBody() string {
	header, footer := marker(summaryMarker, p.head)+p.sealed, ""
	if len(p.report.Findings) > 0 {
		footer = help
	}
	return strings.TrimSpace(header + markdown.LinkedSummary(p.report, maxBody-len(header)-len(footer), p.links()) + footer)
}

// links leads to the first thread of each open finding. Other threads may be deleted after the summary is written.
func (p *publication) links() markdown.Links {
	links := markdown.Links{Pull: p.pullURL, Threads: map[string]string{}}
	urls := p.now.threadURLs()
	if p.drafted != nil {
		for _, c := range p.unposted() {
			urls[c.finding] = "" // its thread is about to come
		}
	}
	for _, f := range p.report.Findings {
		if url, threaded := urls[f.ID]; threaded && f.Status == schemas.Open {
			links.Threads[f.ID] = url
		} else if bot := botThread(f); bot != nil {
			links.Threads[f.ID] = bot.URL
		}
	}
	return links
}

func (p *publication) summarize(ctx context.Context) error {
	body, summaries := p.summaryBody(), p.now.summaries()
	if len(summaries) > 0 {
		p.summaryURL = summaries[0].URL
	}
	if len(summaries) > 0 && summaries[0].Body == body || p.options.DryRun != nil && slices.Contains(p.bodies, body) {
		return nil
	}
	if p.denial != nil {
		return p.denial
	}
	return p.write(ctx, func() error {
		p.bodies = append(p.bodies, body)
		defer p.refresh()
		if len(summaries) > 0 {
			if err := p.writer.EditComment(ctx, summaries[0], body); !forge.Missing(err) {
				return err
			}
		}
		added, err := p.writer.AddComment(ctx, body)
		p.self, p.summaryURL = cmp.Or(p.self, added.Author), added.URL
		return err
	})
}
