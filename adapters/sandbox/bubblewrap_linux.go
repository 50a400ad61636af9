package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const (
	nobody = "65534"
	// seedDir is where the work folder is mounted when the program gets a copy of it.
	seedDir      = "/.seed"
	sharedMemory = 16 << 20
)

// systemPaths hold the system's tools. Of /etc there is only what tools need, since it also holds secrets.
var systemPaths = []string{
	"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32",
	"/nix/store", "/opt/hostedtoolcache", "/home/linuxbrew/.linuxbrew",
	"/etc/alternatives", "/etc/ca-certificates", "/etc/crypto-policies", "/etc/group", "/etc/hosts",
	"/etc/ld.so.cache", "/etc/localtime", "/etc/nsswitch.conf", "/etc/os-release", "/etc/passwd",
	"/etc/pki/ca-trust", "/etc/pki/tls/certs", "/etc/protocols", "/etc/resolv.conf", "/etc/services",
	"/etc/ssl/cert.pem", "/etc/ssl/certs", "/etc/ssl/openssl.cnf",
}

func (s *Sandbox) bubblewrapArgs(c Command, socket, self string) ([]string, error) {
	args := []string{
		s.bwrap, "--unshare-all", "--unshare-user", "--uid", nobody, "--gid", nobody, "--cap-drop", "ALL",
		"--hostname", "sandbox", "--as-pid-1", "--die-with-parent", "--new-session",
	}
	if !s.options.Proxy {
		args = append(args, "--share-net")
	}
	disk := s.options.Limits.Disk
	if disk > 0 {
		// One file system then holds everything that can be written to.
		args = append(args, "--disable-userns", "--size", strconv.FormatInt(disk, 10), "--tmpfs", "/")
	}
	args = append(args, "--proc", "/proc", "--dev", "/dev", "--perms", "1777", "--dir", "/tmp")
	if disk > 0 {
		args = append(args, "--size", strconv.Itoa(sharedMemory), "--tmpfs", "/dev/shm", "--remount-ro", "/dev")
	}
	for _, path := range systemPaths {
		args = append(args, "--ro-bind-try", path, path)
	}
	mounts, err := s.readOnly(c, self, socket)
	if err != nil {
		return nil, err
	}
	for _, path := range mounts {
		args = append(args, "--ro-bind", path, path)
	}
	if disk > 0 {
		return append(args, "--ro-bind", c.Work, seedDir, "--dir", c.Work, "--chdir", "/"), nil
	}
	return append(args, "--bind", c.Work, c.Work, "--chdir", "/"), nil
}

// readOnly lists the mounts that a command needs beyond the system's, with none inside another.
func (s *Sandbox) readOnly(c Command, own ...string) ([]string, error) {
	paths := slices.Concat(own, s.options.Mounts, c.Mounts, toolFolders(c.Env))
	// A program in the work folder is not trusted to say, by a link or its first line, what it gets to see.
	if !within(c.Args[0], c.Work) {
		paths = append(paths, installation(c.Args[0], c.Env)...)
	}
	var wanted []string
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
		wanted = append(wanted, filepath.Clean(path), target)
	}
	slices.Sort(wanted)
	covered := append(slices.Clone(systemPaths), c.Work)
	for _, path := range wanted {
		if !slices.ContainsFunc(covered, func(dir string) bool { return within(path, dir) }) {
			covered = append(covered, path)
		}
	}
	return covered[len(systemPaths)+1:], nil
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
