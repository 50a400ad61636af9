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
	root, err := document.Parse(file, data, limitsOf(""))
	if kind, _ := splitVersion(root.TextOf("schema")); err == nil && slices.Contains(names, kind) {
		return kind
	}
	stem := strings.TrimSuffix(name, extension)
	if slices.Contains([]string{".json", ".yaml", ".yml"}, extension) && root.Get("findings") == nil &&
		slices.Contains([]string{"config", "ledger", "pull"}, stem) {
		return stem
	}
	has := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return root.Get(key) != nil })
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
