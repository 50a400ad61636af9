package checkout

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// agentConfig matches the names of what agent CLIs load by themselves: instructions, hooks, plugins and servers,
// and the lists that hide files from their search.
var agentConfig = []string{
	".claude", ".claude.json", ".mcp.json", "claude*.md",
	".codex", ".agents", "agents*.md",
	".gemini", ".geminiignore", "gemini.md", ".env",
	".opencode", "opencode.json*",
	".ignore", ".rgignore",
}

// ignoreLists hide files from linters too.
var ignoreLists = []string{".ignore", ".rgignore"}

func isAgentConfig(name string) bool {
	return slices.ContainsFunc(agentConfig, func(pattern string) bool {
		matches, _ := path.Match(pattern, strings.ToLower(name))
		return matches
	})
}

// sanitize removes agent config at every depth, unless the whole tree is wanted. It turns each link that leads out of
// the checkout into a file that holds its target's name.
func sanitize(root *os.Root, whole bool) error {
	dir := root.Name()
	var links []string
	err := filepath.WalkDir(dir, func(full string, entry fs.DirEntry, err error) error {
		if err != nil || full == dir {
			return err
		}
		name, ignores := full[len(dir)+1:], slices.Contains(ignoreLists, strings.ToLower(entry.Name()))
		switch {
		case name == ".git":
		case whole && ignores && entry.Type().IsRegular():
			err = commentOut(root, name)
		case !whole && isAgentConfig(entry.Name()), ignores && !entry.IsDir():
			err = root.RemoveAll(name)
		case entry.Type() == fs.ModeSymlink:
			links = append(links, name)
			return nil
		default:
			return nil
		}
		if err == nil && entry.IsDir() {
			return fs.SkipDir
		}
		return err
	})
	for _, link := range links {
		if _, leadsNowhere := root.Stat(link); err == nil && leadsNowhere != nil {
			err = flatten(root, link)
		}
	}
	return err
}

// commentOut leaves a list's lines for a scanner to read, without their effect.
func commentOut(root *os.Root, name string) error {
	content, err := root.ReadFile(name)
	if err != nil {
		return err
	}
	return root.WriteFile(name, []byte("#"+strings.ReplaceAll(string(content), "\n", "\n#")), 0o600)
}

func flatten(root *os.Root, link string) error {
	target, err := root.Readlink(link)
	if err == nil {
		err = root.Remove(link)
	}
	if err != nil {
		return err
	}
	return root.WriteFile(link, []byte(target), 0o600)
}
