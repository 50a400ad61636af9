package reviewctl.rules.hygiene.new_dependency_test

import data.reviewctl.lib.fixture_test as given
import data.reviewctl.rules.hygiene.new_dependency as rule

test_reads_each_manifest[path] if {
	some path, case in _manifests
	_new(path, "", case[0]) == case[1]
	_new(path, case[0], replace(case[0], "1.0", "2.0")) == set()
}

test_allowed_names_and_excepted_files if {
	_new("package.json", "{}", `{"dependencies": {"@acme/ui": "1"}}`) == set()
	_new("vendor/Gemfile", "", `gem "a"`) == set()
}

test_another_spelling_is_new_only_where_it_is_another_package if {
	_new("requirements.txt", "Flask_Login==1", "flask-login==2") == set()
	_new("package.json", `{"dependencies": {"a-b": "1"}}`, `{"dependencies": {"a_b": "1"}}`) == {"a_b"}
}

_manifests := {
	"Pipfile": ["[[source]]\nname = \"no\"\n[packages]\na = \"1.0\"\n[dev-packages]\nb = \"*\"", {"a", "b"}],
	"svc.v2/go.mod": [
		"module m\nrequire a.io/a v1.0.0\nrequire (\n\tb.io/b v1.0 // (a)\n\tc.io/c v1.0 // indirect\n)\nretract v1.0",
		{"a.io/a", "b.io/b"},
	],
	"package.json": [`{"scripts": {"x": "y"}, "dependencies": {"a": "1.0"}, "devDependencies": {"b": "1.0"}}`, {"a", "b"}],
	"composer.json": [`{"require": {"a/a": "1.0"}}`, {"a/a"}],
	"requirements-dev.txt": ["# no\n-r other.txt\na[x]==1.0\n-e git+https://x.io/b@1.0\n", {"a", "git+https://x.io/b"}],
	"pyproject.toml": [
		concat("\n", [
			`[project]`, `keywords = ["no"]`, `dependencies = ["a[x]>=1.0; os_name == 'nt'", # "no"`, `'b']`,
			`[project.optional-dependencies]`, `test = ["c"]`,
			`[tool.poetry.dependencies]`, `python = "1.0"`, `d = "1.0"`,
		]),
		{"a", "b", "c", "d"},
	],
	"Cargo.toml": [
		"[package]\nname = \"no\"\n[dev-dependencies]\na = \"1.0\"\nb.workspace = true\n[dependencies.c]\nversion = \"1.0\"",
		{"a", "b", "c"},
	],
	"Gemfile": ["source 'x'\n  gem 'a', '1.0'\n# gem 'no'", {"a"}],
	"pom.xml": ["<dependency><groupId>g</groupId>\n<artifactId>a</artifactId></dependency>", {"g:a"}],
	"build.gradle.kts": ["id(\"no\")\n  implementation(\"g:a:1.0\")\n  api(platform(\"g:b:1.0\"))", {"g:a", "g:b"}],
	"app.csproj": [`<PackageReference Include="A.B" Version="1.0" />`, {"A.B"}],
}

_new(path, before, after) := {trim_prefix(f.title, "New dependency: ") | some f in raised} if {
	raised := rule.raise with input as given.run({
		"files": {path: {"base_text": before, "text": after}},
		"params": {"hygiene.new_dependency": {"allow": ["@acme/*"], "except": ["vendor/"], "severity": "important"}},
	})
}
