# METADATA
# description: |
#   Finds a direct dependency that a change adds to go.mod, package.json, composer.json, pip's requirements,
#   pyproject.toml, a Pipfile, Cargo.toml, a Gemfile, pom.xml, a Gradle build or a .csproj. A new version is not new.
# custom:
#   example:
#     fires: A change adds `left-pad` to the `dependencies` in package.json.
#     does_not_fire: A change moves `react` from 18 to 19.
#   enabled: false
#   reads_changed: [go.mod, package.json, composer.json, "*requirements*.{txt,in}", "**/requirements/*.{txt,in}",
#     pyproject.toml, Pipfile, Cargo.toml, Gemfile, pom.xml, "build.{gradle,gradle.kts}", "*.csproj"]
#   parameters:
#     allow:
#       default: []
#       description: Names that need no review. A `*` stands for any text, as in `@acme/*`.
#     except:
#       default: [vendor/, node_modules/, testdata/]
#       description: Globs for manifests to leave alone.
#     severity:
#       default: important
#       description: The severity of its findings.
package reviewctl.rules.hygiene.new_dependency

import data.reviewctl.lib.paths

raise contains finding if {
	params := input.params["hygiene.new_dependency"]
	some path, file in input.files
	not paths.matches(params.except, path)
	kind := regex.replace(path, `^(.*/)?([^/]*\.)?`, "")
	known := {_canonical(kind, old) | some old in _names(kind, file.base_text)}
	some name in _names(kind, file.text)
	not _canonical(kind, name) in known
	not _allowed(params.allow, name)
	finding := {
		"title": sprintf("New dependency: %s", [name]),
		"body": "Check its licence and its upkeep. A maintainer accepts it by declining this finding.",
		"severity": params.severity,
		"category": "dependency",
		"path": path,
	}
}

_allowed(globs, name) if {
	some pattern in globs
	glob.match(pattern, null, name)
}

# To pip, Flask_Login and flask-login are one package. To npm, they would be two.
_canonical(kind, name) := regex.replace(lower(name), `[-_.]+`, "-") if {
	kind in {"txt", "in", "toml", "Pipfile"}
} else := name

# A manifest's kind is its extension.
_names("json", text) := {name |
	json.is_valid(text)
	some key, names in json.unmarshal(text)
	regex.match(`^(require(-dev)?|(d|devD|peerD|optionalD)ependencies)$`, key)
	some name, _ in names
	is_string(name)
}

_names(kind, text) := names - {"python"} if {
	kind in {"toml", "Pipfile"}
	names := {name |
		some table in regex.split(`(?m)^\s*\[`, text)
		some name in _toml_names(table)
	}
}

_names("xml", text) := {concat(":", _found(`<(?:group|artifact)Id>\s*([^<\s]+)`, entry)) |
	some entry in _found(`(?s)<dependency>(.*?)(?:<exclusions>|</dependency>)`, text)
}

_names("mod", text) := {name |
	some required in _found(`(?m)^require\s*(\([^)]*\)|.*)`, regex.replace(text, `(?m)^.*// indirect.*$|//.*`, ""))
	some name in _found(`([^\s("]+)"?[ \t]+v\d`, required)
}

_names(kind, text) := {name | some name in _found(_line_patterns[kind], text)} if _line_patterns[kind]

_line_patterns := {
	"txt": _requirement,
	"in": _requirement,
	"Gemfile": `(?m)^\s*gem[\s(]+["']([^"']+)`,
	"gradle": _coordinates,
	"kts": _coordinates,
	"csproj": `<PackageReference\s[^>]*?Include="([^"]+)`,
}

_requirement := `(?m)^[ \t]*(?:-e\s+)?(\w[\w+]*://[^\s@#]+|\w[\w.-]*)`

_coordinates := `(?m)^\s*\w+[\s(]+(?:\w+\()?["']([\w.-]+:[\w.-]+)`

_toml_names(table) := _found(`(?m)^\s*"?([\w-]+)"?(?:\.\w+)?\s*=`, table) if {
	regex.match(`^(([^\]\n]*\.)?(dev-|build-)?dependencies|(dev-)?packages)\]`, table)
} else := names if {
	names := _found(`^(?:[^\]\n]*\.)?(?:dev-|build-)?dependencies\."?([\w-]+)`, table)
	names != []
} else := _listed(`[\w-]+`, table) if {
	regex.match(`^(project\.optional-dependencies|dependency-groups)\]`, table)
} else := _listed(`(?:dev-)?dependencies|requires`, table)

# The names in Python's lists of requirements.
_listed(keys, table) := [name |
	some list in _found(sprintf(`(?m)^\s*(?:%s)\s*=\s*\[((?:"[^"]*"|'[^']*'|#.*|[^\]])*)`, [keys]), table)
	some quoted in _found(`#.*|\{[^}]*\}|("[^"]*"|'[^']*')`, list)
	some name in _found(`^.([\w.-]+)`, quoted)
]

_found(pattern, text) := [groups[1] | some groups in regex.find_all_string_submatch_n(pattern, text, -1)]
