version: "2"

run:
  build-tags: [e2e]
  allow-serial-runners: true

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/reviewctl/reviewctl]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gocognit
    - gocritic
    - nilerr
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  exclusions:
    presets: [std-error-handling]
    rules:
      - path-except: ^engine/
        linters: [forbidigo]
      - path: _test\.go$|^engine/internal/guard/
        linters: [forbidigo]
  settings:
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
    forbidigo:
      forbid:
        - pattern: ^time\.(Now|Since|Until|After|AfterFunc|Sleep|Tick|NewTimer|NewTicker)$
          msg: the engine has no clock; the date is an input
    depguard:
      rules:
        schemas:
          files: ["**/schemas/**"]
          list-mode: lax
          allow: [github.com/reviewctl/reviewctl/schemas]
          deny:
            - pkg: github.com/reviewctl/reviewctl
              desc: schemas imports nothing of ours
        policies:
          files: ["**/policies/**"]
          list-mode: lax
          allow: [github.com/reviewctl/reviewctl/policies]
          deny:
            - pkg: github.com/reviewctl/reviewctl
              desc: policies imports nothing of ours
        engine:
          files: ["**/engine/**"]
          deny:
            - pkg: github.com/reviewctl/reviewctl/adapters
              desc: the engine imports only schemas and policies
            - pkg: github.com/reviewctl/reviewctl/cmd
              desc: the engine imports only schemas and policies
        pure:
          files: ["**/engine/**", "!$test"]
          deny:
            - {pkg: os, desc: the engine has no files or processes}
            - {pkg: syscall, desc: the engine has no files or processes}
            - {pkg: path/filepath, desc: the engine is the same on every system}
            - {pkg: net$, desc: the engine has no network}
            - {pkg: net/http, desc: the engine has no network}
            - {pkg: math/rand, desc: the engine is deterministic}
            - {pkg: crypto/rand, desc: the engine is deterministic}
        adapters:
          files: ["**/adapters/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/reviewctl/reviewctl/schemas
            - github.com/reviewctl/reviewctl/adapters
          deny:
            - pkg: github.com/reviewctl/reviewctl
              desc: adapters import only schemas and other adapters
