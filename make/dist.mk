.PHONY: dist completions e2e-install vet-systems

completions: build
	mkdir -p bin/completions
	bin/reviewctl completion bash >bin/completions/reviewctl.bash
	bin/reviewctl completion zsh >bin/completions/_reviewctl
	bin/reviewctl completion fish >bin/completions/reviewctl.fish
	bin/reviewctl completion powershell >bin/completions/reviewctl.ps1

RELEASE = VERSION='$(or $(VERSION),unknown)' $(GORELEASER) release --snapshot --clean --parallelism 1 --timeout 1h

dist: $(GORELEASER)
	$(RELEASE)

# Each further system would compile every dependency again, so this makes only the host's archives.
e2e-install: $(GORELEASER)
	sed "s/targets: .*/targets: [$$(go env GOOS)_$$(go env GOARCH)]/" .goreleaser.yaml | $(RELEASE) --config -
	e2e/install/run

# The other systems that are released. For Linux on another processor only the system calls differ.
PORTABLE = $$(go list -deps -f '{{if and .Module .Module.Main}}{{.ImportPath}}{{end}}' ./cmd/reviewctl)

vet-systems:
	export CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 && go vet $(PORTABLE)
	export CGO_ENABLED=0 GOOS=windows GOARCH=amd64 && go vet $(PORTABLE)
	export CGO_ENABLED=0 GOOS=linux GOARCH=arm64 && go vet $$(dirname $$(find ./adapters ./cmd -name '*_linux.go') | sort -u)
