package reviewctl.lib.paths_test

import data.reviewctl.lib.paths

test_matches[[pattern, path]] if {
	some [pattern, path] in [
		["*.go", "a.go"], ["*.go", "x/y/a.go"], ["**/*.go", "a.go"], ["**", "x/a.go"], ["src/**/*.go", "src/a.go"],
		["src/**/*.go", "src/x/y/a.go"], ["src/", "src/x/a.go"], ["src", "lib/src/a.go"], ["./src/*", "src/a.go"],
		["/a.go", "a.go"], ["**/x/**/*.go", "x/a.go"], ["**/x/**/*.go", "w/x/a.go"], ["*.{js,ts}", "x/a.ts"],
	]
	paths.matches([pattern], path)
}

test_does_not_match[[pattern, path]] if {
	some [pattern, path] in [
		["*.go", "a.gold"], ["src/*.go", "src/x/a.go"], ["src/*.go", "lib/src/a.go"], ["/a.go", "x/a.go"],
		["src", "srcs/a.go"],
	]
	not paths.matches([pattern], path)
}

test_no_globs_select_all_but_the_excluded if {
	paths.selected([], ["*.md"], "a.go")
	not paths.selected([], ["*.md"], "a.md")
	not paths.selected(["*.js"], [], "a.go")
}
