package rounds

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/text"
)

//go:embed calibrate.html
var calibrationPage string

// The size of the plot, in the units of the page's SVG.
const (
	plotWidth  = 640
	plotHeight = 280
)

// WriteHTML writes one page with the curve, which needs neither a network nor JavaScript.
func (c *Calibration) WriteHTML(w io.Writer) error {
	page, err := template.New("calibrate").Funcs(template.FuncMap{
		"x": plotX, "y": plotY, "series": c.series, "percent": percent, "line": text.Line,
		"rates": func() []float64 { return []float64{0, 0.25, 0.5, 0.75, 1} },
	}).Parse(calibrationPage)
	if err != nil {
		return err
	}
	return page.Execute(w, c)
}

func plotX(threshold float64) string { return fmt.Sprintf("%.1f", threshold*plotWidth) }
func plotY(rate float64) string      { return fmt.Sprintf("%.1f", (1-rate)*plotHeight) }

// series is one line of the plot, with its interval as a band. Both are lists of SVG points.
type series struct{ Class, Line, Band string }

func (c *Calibration) series() []series {
	draw := func(class string, share func(Point) Share) series {
		var line, high, low []string
		for _, p := range c.Points {
			s, x := share(p), plotX(p.Threshold)+","
			if s.Of > 0 {
				line, high, low = append(line, x+plotY(s.rate())), append(high, x+plotY(s.High)), append(low, x+plotY(s.Low))
			}
		}
		slices.Reverse(low)
		return series{class, strings.Join(line, " "), strings.Join(append(high, low...), " ")}
	}
	return []series{draw("spared", func(p Point) Share { return p.Spared }), draw("stopped", func(p Point) Share { return p.Stopped })}
}
