// Package build says which build is running.
package build

import (
	"cmp"
	"fmt"
	"regexp"
	"runtime"
	"runtime/debug"
)

// version is set by the linker in `make build` and `make dist`.
var version string

// Version is the release or commit that was built.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return cmp.Or(info.Main.Version, "(devel)")
	}
	return version
}

// Ref names this build in its repository: by a release's tag, or else by the whole id of the commit. It is "" if the
// build knows neither.
func Ref() string {
	if release := regexp.MustCompile(`^v?(\d+\.\d+\.\d+)$`).FindStringSubmatch(Version()); release != nil {
		return "v" + release[1]
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return ""
}

// Describe names the program's build and the libraries that decide its results, one to a line.
func Describe(program string) string {
	return fmt.Sprintf("%s %s\nOPA %s\nCUE %s\n%s %s/%s\n", program, Version(),
		dependency("github.com/open-policy-agent/opa"), dependency("cuelang.org/go"),
		runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func dependency(module string) string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, dep := range info.Deps {
			if dep.Path == module {
				return dep.Version
			}
		}
	}
	return "unknown"
}
