package main

import (
	"encoding/csv"
	"io"
	"strconv"

	"github.com/reviewctl/reviewctl/adapters/render"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// writeCSV writes one row for each finding. A title is untrusted, so its cell starts with the label, and a
// spreadsheet cannot take it for a formula.
func writeCSV(w io.Writer, report *schemas.Report, _ render.Options) error {
	rows := [][]string{{"finding", "severity", "status", "blocking"}}
	for _, f := range report.Findings {
		rows = append(rows, []string{text.Line(f.Label + " " + f.Title), string(f.Severity), string(f.Status), strconv.FormatBool(f.Blocking)})
	}
	return csv.NewWriter(w).WriteAll(rows)
}
