each of them fires:
  base: {CODEOWNERS: "* @ann\n", package.json: "{}\n"}
  files:
    a.go: "f() //nolint:errcheck\n"
    db/1.up.sql: "create table a;\n"
    package.json: '{"dependencies": {"left-pad": "1"}}'
  verdict: merge-with-fixes
  rules: [pull.owners, hygiene.licence_header, hygiene.companion, hygiene.new_dependency, hygiene.suppression]
a tidy change merges:
  base: {CODEOWNERS: "* @ann\n", package.json: "{}\n"}
  files:
    a.go: "// SPDX-License-Identifier: MIT\n"
    db/1.up.sql: "create table a;\n"
    db/1.down.sql: "drop table a;\n"
    package.json: '{"dependencies": {"@acme/ui": "1"}}'
  verdict: merge
a file-wide suppression blocks:
  files: {a.py: "# ruff: noqa"}
  verdict: merge-with-fixes
  rules: [hygiene.suppression]
a dependency in a folder of requirements blocks:
  files: {requirements/base.txt: django}
  verdict: merge-with-fixes
  rules: [hygiene.new_dependency]
