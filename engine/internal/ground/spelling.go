package ground

import (
	"net/url"
	"path"
	"slices"
	"strings"
)

// spellings returns the ways to read a cited path, the most literal first.
func spellings(cited string) []string {
	plain := slashed(cited)
	all := []string{cited, plain}
	if decoded, err := url.PathUnescape(plain); err == nil {
		all = append(all, slashed(decoded))
	}
	return slices.Compact(append(all, withoutPosition(all[len(all)-1])))
}

// slashed undoes what wraps a path: white space, quotes, a file: scheme and Windows separators.
func slashed(cited string) string {
	name := strings.ReplaceAll(strings.Trim(cited, " \t\r\n`\"'"), `\`, "/")
	if isFileURI(name) {
		name = name[len("file:"):]
	}
	return name
}

func isFileURI(name string) bool { return strings.HasPrefix(strings.ToLower(name), "file:") }

// withoutPosition drops what follows the name in a.go:12, a.go:Handler and a.go#L12.
func withoutPosition(name string) string {
	start := strings.LastIndexByte(name, '/') + 1
	if i := strings.IndexAny(name[start:], ":#"); i > 0 {
		return name[:start+i]
	}
	return name
}

func hasDrive(name string) bool {
	return len(name) > 2 && name[1] == ':' && (name[2] == '/' || name[2] == '\\')
}

func absolute(name string) bool {
	return path.IsAbs(name) || hasDrive(name) || strings.HasPrefix(name, "~/") || strings.Contains(name, "://")
}

// foreign reports whether a path starts somewhere other than in the repository.
func foreign(name string) bool {
	return absolute(name) || strings.HasPrefix(path.Clean(name)+"/", "../")
}

// isRepoPath is #RepoPath of the report's schema.
func isRepoPath(name string) bool {
	return name != "" && name[0] != '/' && !hasDrive(name) && !strings.Contains("/"+name+"/", "/../")
}

// tidy makes any cited path fit for a report, for when it names no file.
func tidy(cited string) string {
	name := slashed(cited)
	if decoded, err := url.PathUnescape(name); err == nil && isFileURI(cited) {
		name = slashed(decoded)
	}
	name = path.Clean("/" + strings.ToValidUTF8(name, "\ufffd"))[1:]
	for hasDrive(name) {
		name = name[len("C:/"):]
	}
	if name == "" {
		return "."
	}
	return name
}
