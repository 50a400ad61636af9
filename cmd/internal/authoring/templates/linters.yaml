# The linters that init knows. Of two with one name, the first that is installed is written.
#
# configs   Globs for files at the root that show that the linter is in use. They come from the base.
# sections  The same for files that several tools share, each with the text that shows it.
# trusted   Further files that come from the base.
# needs     Files that must be at the root too.
# program   What must be on the PATH, if it is not the name.
# settings  The rest of the reviewer's entry in the config.

- name: golangci-lint
  configs: [.golangci.yml, .golangci.yaml, .golangci.toml, .golangci.json]
  settings: |
    command: [golangci-lint, run, --output.sarif.path=stdout, --output.text.path=stderr, --show-stats=false,
      --max-issues-per-linter=0, --max-same-issues=0, --allow-parallel-runners]
    format: sarif
    exit_codes: [1]
    env: [GOPROXY, GOPRIVATE]

- name: ruff
  configs: [ruff.toml, .ruff.toml]
  sections: {pyproject.toml: "[tool.ruff"}
  settings: |
    command: [ruff, check, --output-format=sarif, --no-fix, --no-respect-gitignore]
    format: sarif
    exit_codes: [1]

- name: flake8
  configs: [.flake8]
  sections: {setup.cfg: "[flake8]", tox.ini: "[flake8]"}
  settings: |
    command: [flake8, --format=default]
    format: lines
    exit_codes: [1]

# A checkout has no node_modules, and a config usually imports from there.
- name: eslint
  configs: [eslint.config.*, .eslintrc*]
  needs: [package-lock.json, node_modules/.bin/eslint]
  trusted: [package.json, package-lock.json, .npmrc, node_modules]
  program: npm
  settings: |
    command: [sh, -c, "npm ci --ignore-scripts >&2 && npx --no-install eslint --format json ."]
    format: eslint
    exit_codes: [1]

- name: eslint
  configs: [eslint.config.*, .eslintrc*]
  settings: |
    command: [eslint, --format, json, .]
    format: eslint
    exit_codes: [1]

- name: shellcheck
  configs: [.shellcheckrc, shellcheckrc]
  settings: |
    command: [find, ., -name, "*.sh", -type, f, -exec, shellcheck, --format=gcc, "{}", +]
    format: lines
    exit_codes: [1]

- name: yamllint
  configs: [.yamllint, .yamllint.yaml, .yamllint.yml]
  settings: |
    command: [yamllint, --format, parsable, .]
    format: lines
    exit_codes: [1]
