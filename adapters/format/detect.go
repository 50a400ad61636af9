package format

import (
	"bytes"
	"iter"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/reviewctl/reviewctl/adapters/format/internal/tooljson"
)

func isJSON(format string) func([]byte) bool {
	return func(data []byte) bool { return jsonFormat(data) == format }
}

// isCheckstyle takes any XML that no other reader knows, so that the refusal names its root.
func isCheckstyle(data []byte) bool {
	data = bytes.TrimSpace(data)
	return bytes.HasPrefix(data, []byte("<?xml")) || data[0] == '<' && bytes.Contains(data[:min(len(data), 4096)], []byte("<checkstyle"))
}

// listOf recognises a JSON array whose first element has all the keys.
func listOf(keys ...string) func([]byte) bool {
	return func(data []byte) bool {
		element, isList := bytes.CutPrefix(bytes.TrimSpace(data), []byte("["))
		if !isList {
			return false
		}
		has := slices.Collect(topKeys(element))
		return !slices.ContainsFunc(keys, func(key string) bool { return !slices.Contains(has, key) })
	}
}

func isCodeQuality(data []byte) bool {
	return listOf("location", "fingerprint")(data) || listOf("location", "check_name")(data)
}

// isToolJSON looks at the first object. It stops at the key of a list that another format has, which may be long.
func isToolJSON(data []byte) bool {
	var keys []string
	for key := range topKeys(bytes.TrimPrefix(bytes.TrimSpace(data), []byte("["))) {
		if key == "findings" || key == "runs" || key == "diagnostics" {
			return false
		}
		keys = append(keys, key)
	}
	return tooljson.Knows(keys)
}

// isGitleaksConsole recognises labelled fields that would pass for a written review, in which no secret is masked.
func isGitleaksConsole(data []byte) bool {
	return bytes.Contains(data, []byte("\nSecret:  ")) && bytes.Contains(data, []byte("\nRuleID:  "))
}

// jsonFormat recognises a linter's report by its first telling key, without parsing the rest. For anything else it
// returns "".
func jsonFormat(data []byte) string {
	var seen []string
	for key := range topKeys(data) {
		seen = append(seen, key)
		switch {
		case key == "reviewer" || key == "findings" || key == "schema":
			return ""
		case key == "runs":
			return "sarif"
		case key == "diagnostics":
			return "rdjson"
		case slices.Contains(seen, "message") && slices.Contains(seen, "location"):
			return "rdjsonl"
		}
	}
	has := func(key string) bool { return slices.Contains(seen, key) }
	switch {
	case (has("source") || has("severity")) && (has("message") || has("location")):
		return "rdjsonl"
	case has("source"):
		return "rdjson" // protobuf's JSON leaves an empty list of diagnostics out
	}
	return ""
}

// topKeys yields the first keys of the object that data starts with, each before its value is read.
func topKeys(data []byte) iter.Seq[string] {
	const enough = 64
	return func(yield func(string) bool) {
		dec := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
		if token, err := dec.ReadToken(); err != nil || token.Kind() != '{' {
			return
		}
		for range enough {
			key, err := dec.ReadToken()
			if err != nil || key.Kind() != '"' || !yield(key.String()) {
				return
			}
			if _, err := dec.ReadValue(); err != nil {
				return
			}
		}
	}
}
