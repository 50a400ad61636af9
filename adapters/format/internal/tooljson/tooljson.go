// Package tooljson reads the JSON that tools write in shapes of their own, by a table of those shapes.
package tooljson

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

// Knows reports whether an object with these keys is a known tool's.
func Knows(keys []string) bool { return shapeOf(keys) != nil }

func shapeOf(keys []string) *shape {
	for i, s := range shapes {
		if !slices.ContainsFunc(strings.Fields(s.keys), func(key string) bool { return !slices.Contains(keys, key) }) {
			return &shapes[i]
		}
	}
	return nil
}

// Read reads one object, a list of objects, or one object on each line. An empty list is clean.
func Read(data []byte) []schemas.Review {
	return reading.EachOf(asList(data), func(object map[string]any) ([]schemas.Finding, string) {
		s := shapeOf(slices.Collect(maps.Keys(object)))
		if s == nil {
			return nil, "this is not the JSON of a known tool; have the tool write SARIF"
		}
		return s.read(object)
	})
}

// asList puts objects in a list, and keeps each on its line.
func asList(data []byte) []byte {
	data = bytes.TrimRight(data, " \t\r\n")
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) {
		return data
	}
	if first, _, _ := bytes.Cut(bytes.TrimSpace(data), []byte("\n")); jsontext.Value(first).IsValid(jsontext.AllowInvalidUTF8(true)) {
		data = bytes.ReplaceAll(data, []byte("\n{"), []byte(",\n{"))
	}
	return slices.Concat([]byte("["), data, []byte("]"))
}

func (s *shape) read(object map[string]any) (findings []schemas.Finding, fault string) {
	results := []any{object}
	if s.results != "" {
		results = elements(object[s.results])
	}
	for _, result := range results {
		f := s.finding(func(field string) string { return cmp.Or(scalar(at(result, field)), scalar(at(object, field))) })
		if f.Title == "" {
			fault = "a result has neither a message nor a rule"
			continue
		}
		findings = append(findings, reading.Fit(f))
	}
	for _, e := range elements(at(object, s.faults)) {
		if level := scalar(at(e, "level")); level != "warn" && level != "info" {
			fault = "the tool failed: " + reading.Quote(cmp.Or(scalar(e), strings.TrimSpace(scalar(at(e, "filename"))+" "+scalar(at(e, "message|reason|text")))))
		}
	}
	if checked := at(object, s.checked); s.checked != "" && (len(elements(checked)) == 0 || scalar(checked) == "0") {
		fault = cmp.Or(fault, "the tool checked nothing: "+s.checked+" is empty or 0")
	}
	return findings, fault
}

func (s *shape) finding(get func(field string) string) schemas.Finding {
	line := func(field string) int {
		n, err := strconv.Atoi(get(field))
		if err != nil {
			return 0
		}
		return n + s.firstLine
	}
	f := schemas.Finding{
		Title:     cmp.Or(get(s.message), get(s.rule)),
		Locations: []schemas.Location{{Path: reading.PathOrURI(get(s.path)), Line: line(s.line), EndLine: line(s.endLine)}},
		Facts:     schemas.Facts{Rule: s.rulePrefix + get(s.rule)},
	}
	f.Severity, f.OriginalSeverity = reading.ToolSeverity(get(s.level))
	if s.security || s.secret {
		f.Category = "security"
	}
	if f.Secret = s.secret; f.Secret {
		f.Impact = "security"
	}
	return f
}

// at returns the first of a field's paths that has a value, or nil.
func at(value any, field string) any {
	for path := range strings.SplitSeq(field, "|") {
		found := value
		for key := range strings.SplitSeq(path, ".") {
			object, _ := found.(map[string]any)
			found = object[key]
		}
		if found != nil && path != "" {
			return found
		}
	}
	return nil
}

// elements returns a list's elements, those of the lists that an object has for each file, or a lone value.
func elements(value any) []any {
	switch value := value.(type) {
	case nil:
		return nil
	case []any:
		return value
	case map[string]any:
		var all []any
		for _, key := range slices.Sorted(maps.Keys(value)) {
			all = append(all, elements(value[key])...)
		}
		return all
	}
	return []any{value}
}

func scalar(value any) string {
	if number, ok := value.(float64); ok {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	s, _ := value.(string)
	return strings.TrimSpace(s)
}
