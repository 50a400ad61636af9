package record

import (
	"fmt"

	"github.com/reviewctl/reviewctl/schemas"
)

// Differences lists, in words, the findings that two reports on one case judge differently.
func Differences(before, after *schemas.Report) []string {
	earlier := map[string]schemas.ReportFinding{}
	for _, f := range before.Findings {
		earlier[f.ID] = f
	}
	var lines []string
	for _, f := range after.Findings {
		was := "absent"
		if old, ok := earlier[f.ID]; ok {
			was = standing(old)
		}
		if delete(earlier, f.ID); was != standing(f) {
			lines = append(lines, fmt.Sprintf("%s: %s -> %s%s", name(f), was, standing(f), decidingRule(f)))
		}
	}
	for _, f := range before.Findings {
		if _, gone := earlier[f.ID]; gone {
			lines = append(lines, fmt.Sprintf("%s: %s -> absent", name(f), standing(f)))
		}
	}
	return lines
}

func name(f schemas.ReportFinding) string {
	if len(f.Locations) == 0 {
		return f.ID + " " + f.Title
	}
	place := f.Locations[0]
	if place.Line == 0 {
		return fmt.Sprintf("%s %s (%s)", f.ID, f.Title, place.Path)
	}
	return fmt.Sprintf("%s %s (%s:%d)", f.ID, f.Title, place.Path, place.Line)
}

func standing(f schemas.ReportFinding) string {
	if f.Blocking {
		return string(f.Severity) + ", blocking"
	}
	if f.WouldBlock != nil {
		return string(f.Severity) + ", would block"
	}
	return string(f.Severity) + ", " + string(f.Status)
}

func decidingRule(f schemas.ReportFinding) string {
	for i := len(f.Trail) - 1; i >= 0; i-- {
		if !f.Trail[i].Overruled {
			return " [" + f.Trail[i].Rule + "]"
		}
	}
	return ""
}
