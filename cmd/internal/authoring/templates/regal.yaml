# With this, `regal lint .reviewctl` needs no flags.
rules:
  idiomatic:
    # The rules share one folder, whatever their packages are called.
    directory-package-mismatch:
      level: error
      ignore:
        files: ["**/.reviewctl/**"]
    # reviewctl finds each rule's sets by name.
    no-defined-entrypoint:
      level: ignore
  imports:
    # Regal does not read data files. `reviewctl policy check` refuses a path that does not exist.
    unresolved-import:
      level: error
      ignore:
        files: ["**/.reviewctl/**"]
    unresolved-reference:
      level: error
      ignore:
        files: ["**/.reviewctl/**"]
  performance:
    # Tests share their set-up through helpers.
    with-outside-test-context:
      level: error
      ignore:
        files: ["*_test.rego"]
  style:
    # A generated file holds the parameters' defaults, however long.
    line-length:
      level: error
      ignore:
        files: [given_test.rego]
