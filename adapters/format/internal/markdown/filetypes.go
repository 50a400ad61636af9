package markdown

import (
	"path"
	"regexp"
	"strings"
)

// A finding at a line of a file that does not exist is dropped as invented, so "db.internal:5432" must not be taken
// for one. A file that is missing from this list only costs a finding its place.
const extensions = "adoc|asm|astro|bash|bat|bats|bazel|bicep|bzl|c|cc|cfg|cjs|clj|cljs|cmake|cmd|conf|cpp|cs|cshtml|csproj|css|csv|" +
	"cts|cu|cue|cxx|d|dart|diff|dockerfile|el|elm|env|erb|erl|ex|exs|f90|feature|fish|fs|gd|gemspec|gn|go|gradle|graphql|groovy|" +
	"h|hbs|hcl|hh|hpp|hs|htm|html|ini|ipynb|j2|java|jl|js|json|jsonc|jsonnet|jsx|kt|kts|less|lock|lua|m|md|mdx|mjs|mk|ml|mli|mm|" +
	"mod|mts|nim|nix|patch|php|pl|plist|pm|po|prisma|properties|proto|ps1|psm1|py|pyi|pyx|r|rake|rb|rego|rs|rst|s|sass|sbt|" +
	"scala|scss|service|sh|sol|spec|sql|sum|sv|svelte|svg|swift|tex|tf|tfvars|tmpl|toml|tpl|ts|tsx|txt|v|vb|vim|vue|wxs|xaml|" +
	"xml|yaml|yml|zig|zsh"

var hostName = regexp.MustCompile(`^[a-z0-9-]+(?:\.[a-z0-9-]+)+(?:/|$)`)

func knownType(name string) bool {
	base := path.Base(name)
	return among(strings.ToLower(strings.TrimPrefix(path.Ext(base), ".")), extensions) ||
		base[0] == '.' || strings.HasSuffix(base, "file") || among(base, "LICENSE|CODEOWNERS|README")
}

// isHost reports whether the number after a name is more likely a port, or an image's tag, than a line.
func isHost(name string) bool { return hostName.MatchString(name) && !knownType(name) }
