package schemas

import (
	"strconv"
	"strings"
)

// Problem is a fault in a document.
type Problem struct {
	File        string `json:"file,omitempty"`
	Line        int    `json:"line,omitempty"`
	Field       string `json:"field,omitempty"`
	Message     string `json:"message"`
	LostFinding bool   `json:"lost_finding,omitempty"`
}

// String gives the problem as "file:line: field: message", without the parts that are unknown.
func (p Problem) String() string {
	var parts []string
	switch {
	case p.File != "" && p.Line > 0:
		parts = append(parts, p.File+":"+strconv.Itoa(p.Line))
	case p.File != "":
		parts = append(parts, p.File)
	case p.Line > 0:
		parts = append(parts, "line "+strconv.Itoa(p.Line))
	}
	if p.Field != "" {
		parts = append(parts, p.Field)
	}
	return strings.Join(append(parts, p.Message), ": ")
}

// Problems is the error for a document with faults.
type Problems []Problem

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}
