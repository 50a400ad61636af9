rules:
  idiomatic:
    # A repository keeps its rules in one folder, whatever their packages are called.
    directory-package-mismatch:
      level: error
      exclude-test-suffix: true
      ignore:
        files: ["**/.reviewctl/**", "**/testdata/**", "**/cookbook/**"]
    # The engine queries each rule's sets by name.
    no-defined-entrypoint:
      level: ignore
  performance:
    # Tests share their set-up through helpers.
    with-outside-test-context:
      level: error
      ignore:
        files: ["*_test.rego"]
