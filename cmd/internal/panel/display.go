package panel

import (
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/reviewctl/reviewctl/adapters/text"
)

// Display shows a run's events. Close it before anything else is printed.
type Display struct {
	w     io.Writer
	width int

	mu      sync.Mutex
	running []row
	drawn   int
	tick    *time.Timer
}

type row struct {
	Event
	since time.Time
}

// NewDisplay prints a line for each event. Given a terminal's width, it keeps one live line for each reviewer at work.
func NewDisplay(w io.Writer, width int) *Display { return &Display{w: w, width: width} }

// Show is an Options.Progress.
func (d *Display) Show(event Event) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.width == 0 {
		fmt.Fprintln(d.w, event.line())
		return
	}
	d.erase()
	at := slices.IndexFunc(d.running, func(r row) bool { return r.Reviewer == event.Reviewer })
	switch {
	case event.Done || event.Reviewer == "":
		fmt.Fprintln(d.w, event.line())
		if at >= 0 {
			d.running = slices.Delete(d.running, at, at+1)
		}
	case at < 0:
		d.running = append(d.running, row{event, time.Now()})
	default:
		d.running[at].Event = event
	}
	d.draw()
}

func (e Event) line() string {
	if e.Reviewer == "" {
		return text.Line(e.Text)
	}
	return text.Line(e.Reviewer + ": " + e.Text)
}

func (d *Display) erase() {
	if d.drawn > 0 {
		fmt.Fprintf(d.w, "\x1b[%dF\x1b[J", d.drawn)
	}
	if d.drawn = 0; d.tick != nil {
		d.tick.Stop()
	}
}

func (d *Display) draw() {
	for _, r := range d.running {
		// A line that wrapped could not be erased.
		fmt.Fprintln(d.w, text.Clip(fmt.Sprintf("%6s %s", time.Since(r.since).Round(time.Second), r.line()), max(d.width-4, 1)))
	}
	if d.drawn = len(d.running); d.drawn > 0 {
		d.tick = time.AfterFunc(time.Second, func() {
			d.mu.Lock()
			defer d.mu.Unlock()
			d.erase()
			d.draw()
		})
	}
}

// Close removes the live lines.
func (d *Display) Close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.running = nil
	d.erase()
}
