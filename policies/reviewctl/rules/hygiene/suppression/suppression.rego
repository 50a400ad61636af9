# METADATA
# description: |
#   Finds a comment or annotation that the change adds to silence a linter, a type checker or a scanner. A line that
#   only moves within its file is not new.
# custom:
#   example:
#     fires: An added line ends in `//nolint:errcheck`.
#     does_not_fire: A line with `# noqa` is indented further.
#   enabled: false
#   parameters:
#     markers:
#       default: [nolint, "lint:ignore", "((ruff|flake8): ?)?(noqa|NOQA)", nosec, nosemgrep, NOSONAR, NOLINT,
#         "(type|pyright|mypy): ?ignore", "pylint: ?(disable|skip-file)", "(es|ox|style|markdown)lint-disable",
#         "(biome|deno-lint)-ignore", "@ts-(ignore|nocheck|expect-error)", "rubocop:(disable|todo)",
#         "(shellcheck|yamllint) disable", "gitleaks:allow", "pragma: allowlist secret", "(trivy|tfsec):ignore",
#         "checkov:skip", "(regal|hadolint) ignore", "(swiftlint|tslint|revive):disable", "phpcs:(ignore|disable)",
#         "@phpstan-ignore", cppcheck-suppress, '(codeql|lgtm) ?\[', pragma warning disable]
#       description: Regular expressions for what starts such a comment.
#     pattern:
#       default: '^\s*(@Suppress\w*\(|\[SuppressMessage\(|#!?\[(allow|expect)\()'
#       description: A regular expression for the suppressions that are not comments.
#     except:
#       default: ["*.md", vendor/, node_modules/]
#       description: Globs for files to leave alone.
#     severity:
#       default: important
#       description: The severity of its findings.
package reviewctl.rules.hygiene.suppression

import data.reviewctl.lib.lines

raise contains lines.finding(hit, "The change silences a check", _body, params.severity) if {
	params := input.params["hygiene.suppression"]
	patterns := [sprintf(`(//|#|/\*+|--)\s*(%s)`, [marker]) | some marker in params.markers]
	some hit in lines.matching(concat("|", array.concat(patterns, [params.pattern])), [], params.except)
	not _moved(hit)
}

_moved(hit) if {
	some file in input.change.files
	file.path == hit.path
	count(_copies(file.removed, hit.text)) >= count(_copies(file.added, hit.text))
}

_copies(side, text) := [line | some line in side; trim_space(line.text) == trim_space(text)]

_body := "Mend what the check reports. If the check is wrong here, a maintainer can decline this finding."
