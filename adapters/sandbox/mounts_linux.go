package sandbox

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// readOnly returns the arguments that show a command what it needs beyond the system's tools. A link stays a link,
// since programs find their other files through it.
func (s *Sandbox) readOnly(c Command, self string) ([]string, error) {
	paths := slices.Concat([]string{self}, s.options.Mounts, c.Mounts, toolFolders(c.Env))
	// A program in the work folder is not trusted to say, by a link or its first line, what it gets to see.
	if !within(c.Args[0], c.Work) {
		paths = append(paths, installation(c.Args[0], c.Env)...)
	}
	var wanted, args []string
	links := map[string]string{}
	for _, path := range paths {
		if path == "" {
			continue
		}
		if !filepath.IsAbs(path) {
			return nil, fmt.Errorf("the mount %q is not an absolute path", path)
		}
		target, err := filepath.EvalSymlinks(path)
		if err != nil {
			return nil, fmt.Errorf("cannot show %s to the sandbox: %w", path, err)
		}
		wanted = append(wanted, target)
		collectLinks(filepath.Clean(path), links)
	}
	slices.Sort(wanted)
	covered := append(slices.Clone(systemPaths), c.Work)
	shown := func(path string) bool {
		return slices.ContainsFunc(covered, func(dir string) bool { return within(path, dir) })
	}
	for _, path := range wanted {
		if !shown(path) {
			covered, args = append(covered, path), append(args, "--ro-bind", path, path)
		}
	}
	for _, link := range slices.Sorted(maps.Keys(links)) {
		if !shown(link) {
			args = append(args, "--symlink", links[link], link)
		}
	}
	return args, nil
}

// collectLinks records each link through which a path leads, with its target.
func collectLinks(path string, links map[string]string) {
	for ; path != "/"; path = filepath.Dir(path) {
		next, notLink := os.Readlink(path)
		dir, err := filepath.EvalSymlinks(filepath.Dir(path))
		link := filepath.Join(dir, filepath.Base(path))
		if notLink != nil || err != nil || links[link] != "" {
			continue
		}
		if !filepath.IsAbs(next) {
			next = filepath.Join(dir, next)
		}
		links[link] = next
		collectLinks(filepath.Clean(next), links)
	}
}

// toolFolders returns the bin folders on the PATH, except those in the user's home.
func toolFolders(env []string) []string {
	home, _ := os.UserHomeDir()
	return slices.DeleteFunc(searchPath(env), func(dir string) bool {
		info, err := os.Stat(dir)
		return err != nil || !info.IsDir() || filepath.Base(dir) != "bin" || home != "" && within(dir, home)
	})
}

func searchPath(env []string) []string {
	for _, entry := range slices.Backward(env) {
		if value, ok := strings.CutPrefix(entry, "PATH="); ok {
			return slices.DeleteFunc(filepath.SplitList(value), func(dir string) bool { return !filepath.IsAbs(dir) })
		}
	}
	return nil
}

// installation returns what a program needs to start: its file, its packages if npm installed it, and the
// interpreter that it names.
func installation(program string, env []string) []string {
	target, err := filepath.EvalSymlinks(program)
	if err != nil {
		return nil
	}
	paths := []string{program}
	if before, _, ok := strings.Cut(target, "/node_modules/"); ok {
		paths = append(paths, before+"/node_modules")
	}
	words := shebang(target)
	if len(words) == 0 || filepath.Base(words[0]) != "env" {
		return paths
	}
	at := slices.IndexFunc(words[1:], func(word string) bool { return !strings.HasPrefix(word, "-") })
	for _, dir := range searchPath(env) {
		interpreter := filepath.Join(dir, filepath.Base(words[at+1]))
		if _, err := os.Stat(interpreter); err == nil {
			return append(paths, interpreter)
		}
	}
	return paths
}

func shebang(path string) []string {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	start := make([]byte, 256)
	n, _ := file.Read(start)
	line, _, _ := strings.Cut(string(start[:n]), "\n")
	if line, ok := strings.CutPrefix(line, "#!"); ok {
		return strings.Fields(line)
	}
	return nil
}

func within(path, dir string) bool {
	return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, "/")+"/")
}
