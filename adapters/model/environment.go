package model

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// inherited are the variables without which programs cannot start or reach the network.
var inherited = []string{
	"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy",
	"SYSTEMROOT", "COMSPEC", "PATHEXT",
}

// certificates name files that a program must also be able to read.
var certificates = []string{"SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS"}

func environment(home, temp string, path []string) []string {
	env := []string{
		"PATH=" + cmp.Or(strings.Join(path, string(filepath.ListSeparator)), "/usr/bin:/bin"),
		"HOME=" + home, "USERPROFILE=" + home, "TMPDIR=" + temp, "TMP=" + temp, "TEMP=" + temp,
		"LANG=C.UTF-8", "TERM=dumb", "NO_COLOR=1", "CI=true",
	}
	for _, name := range slices.Concat(inherited, certificates) {
		env = append(env, set(name, os.Getenv(name))...)
	}
	return env
}

// proxyPasswords gives those in the inherited variables, both as written and decoded.
func proxyPasswords() (passwords []string) {
	for _, name := range inherited {
		value := os.Getenv(name)
		if at := strings.LastIndexByte(value, '@'); at >= 0 {
			user := value[strings.LastIndexByte(value[:at], '/')+1 : at]
			_, written, _ := strings.Cut(user, ":")
			decoded, _ := url.PathUnescape(written)
			passwords = append(passwords, written, decoded)
		}
	}
	return passwords
}

// mounts lists what the program must see beyond its workspace. That includes each argument that is a file's absolute path.
func (c *Call) mounts(args []string) []string {
	mounts := slices.Clone(c.Settings.Mounts)
	if server := c.mcpServer(); server != nil {
		mounts = append(mounts, server[0])
	}
	for _, name := range certificates {
		if _, err := os.Stat(os.Getenv(name)); err == nil && filepath.IsAbs(os.Getenv(name)) {
			mounts = append(mounts, os.Getenv(name))
		}
	}
	for _, arg := range args {
		info, err := os.Stat(arg)
		if err == nil && info.Mode().IsRegular() && filepath.IsAbs(arg) && !strings.HasPrefix(arg, c.job.workspace.work) {
			mounts = append(mounts, arg)
		}
	}
	return mounts
}

// changedFiles gives the change's files as they lie in the user's own work tree.
func (j *Job) changedFiles() []string {
	var files []string
	for _, file := range j.task.Change.Files {
		files = append(files, filepath.Join(j.task.Checkouts.Dir(), file.Path))
	}
	return files
}

// searchPath is our PATH without the folders in which the change could plant a program.
func (j *Job) searchPath() []string {
	changed := j.changedFiles()
	return slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		return !filepath.IsAbs(dir) || slices.ContainsFunc(changed, func(file string) bool { return filepath.Dir(file) == filepath.Clean(dir) })
	})
}

// arguments returns the configured command. Where it gives a file of the repository by its absolute path in the
// user's work tree, it gets the one in a checkout.
func (j *Job) arguments(checkout string) []string {
	args, dir := slices.Clone(j.config.Command), j.task.Checkouts.Dir()
	for i := range args {
		if j.task.Tree == nil || !strings.Contains(args[i], dir) {
			continue
		}
		paths, _ := j.task.Tree.Paths() // the changed files, which follow, are those that matter
		paths = slices.Clone(paths)
		for _, file := range j.task.Change.Files {
			paths = append(paths, file.Path)
		}
		for _, path := range paths {
			args[i] = strings.ReplaceAll(args[i], filepath.Join(dir, path), checkout+string(filepath.Separator)+filepath.FromSlash(path))
		}
	}
	return args
}
