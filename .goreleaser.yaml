version: 2
project_name: reviewctl

before:
  hooks:
    - make completions

builds:
  - id: reviewctl
    main: ./cmd/reviewctl
    binary: reviewctl
    targets: [linux_amd64_v1, linux_arm64_v8.0, darwin_amd64_v1, darwin_arm64_v8.0, windows_amd64_v1]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: &ldflags
      - -s -w -X github.com/reviewctl/reviewctl/cmd/internal/build.version={{ .Version }}
    mod_timestamp: "{{ .CommitTimestamp }}"
  # The bot needs bubblewrap, which only Linux has.
  - id: reviewd
    main: ./cmd/reviewd
    binary: reviewd
    targets: [linux_amd64_v1, linux_arm64_v8.0]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: *ldflags
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - id: reviewctl
    ids: [reviewctl]
    format_overrides:
      - {goos: windows, formats: [zip]}
    files:
      - LICENSE
      - README.md
      - docs/*
      - {src: bin/completions/*, dst: completions}
  - id: reviewd
    ids: [reviewd]
    name_template: "reviewd_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    files: [LICENSE, docs/reviewd.md, docs/reference/reviewd.md, examples/reviewd/*]

snapshot:
  version_template: "{{ .Env.VERSION }}"

checksum:
  name_template: checksums.txt

changelog:
  disable: true
