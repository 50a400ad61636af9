package schemas

import (
	"path"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas/internal/document"
)

// Detect says what kind of document a file is meant to be: by its schema field, else its name, else its keys.
// What is nothing else is a "review", since reviews come in many formats.
func Detect(file string, data []byte) string {
	name := strings.ToLower(path.Base(strings.ReplaceAll(file, `\`, "/")))
	extension := path.Ext(name)
	doc, _ := document.Parse(file, data, limitsOf("")) // what does not parse can still be told by its name
	if kind, _ := splitVersion(document.Text(doc.Value, "schema")); slices.Contains(names, kind) {
		return kind
	}
	has := func(keys ...string) bool { return hasAny(doc.Value, keys...) }
	stem := strings.TrimSuffix(name, extension)
	if slices.Contains([]string{".json", ".yaml", ".yml"}, extension) && !has("findings") &&
		slices.Contains([]string{"config", "ledger", "pull"}, stem) {
		return stem
	}
	switch {
	case extension == ".md", has("reviewer"):
	case has("stage") && has("params"):
		return "input"
	case has("verdict") && has("reasons", "reviewers"):
		return "report"
	case has("findings"):
	case has("rounds"):
		return "ledger"
	case has("title") && has("severity", "locations"):
		return "finding"
	case has("rules", "quorum", "reviewers", "waivers", "conventions", "sandbox", "cross_examine"):
		return "config"
	case has("number", "author", "draft", "labels", "approvals", "threads", "comments", "decisions"), has("reviews") && !has("now"):
		return "pull"
	}
	return "review"
}

func hasAny(value any, keys ...string) bool {
	object, _ := value.(document.Object)
	return slices.ContainsFunc(keys, func(key string) bool { _, ok := object[key]; return ok })
}
