package patch

import (
	"path"
	"slices"
)

// lockFiles are the names under which package managers record what they resolved.
var lockFiles = []string{
	".terraform.lock.hcl", "Cargo.lock", "Chart.lock", "Gemfile.lock", "Gopkg.lock", "MODULE.bazel.lock", "Package.resolved",
	"Pipfile.lock", "Podfile.lock", "bun.lock", "bun.lockb", "composer.lock", "conan.lock", "deno.lock", "flake.lock",
	"go.sum", "go.work.sum", "gradle.lockfile", "mix.lock", "npm-shrinkwrap.json", "package-lock.json", "packages.lock.json",
	"pdm.lock", "pixi.lock", "pnpm-lock.yaml", "poetry.lock", "pubspec.lock", "uv.lock", "yarn.lock",
}

func isLockFile(name string) bool { return slices.Contains(lockFiles, path.Base(name)) }
