.PHONY: dist completions e2e-install

GORELEASER_VERSION := 2.11.2
GORELEASER := $(TOOLS)/goreleaser-$(GORELEASER_VERSION)/bin/goreleaser

# Building it takes many minutes, so conda-forge's is used where it can be had.
$(GORELEASER):
	if command -v micromamba >/dev/null; \
	then micromamba create -q -y -p '$(TOOLS)/goreleaser-$(GORELEASER_VERSION)' -c conda-forge --no-deps goreleaser=$(GORELEASER_VERSION); \
	else GOBIN='$(@D)' go install github.com/goreleaser/goreleaser/v2@v$(GORELEASER_VERSION); fi

completions: build
	mkdir -p bin/completions
	bin/reviewctl completion bash >bin/completions/reviewctl.bash
	bin/reviewctl completion zsh >bin/completions/_reviewctl
	bin/reviewctl completion fish >bin/completions/reviewctl.fish
	bin/reviewctl completion powershell >bin/completions/reviewctl.ps1

dist: $(GORELEASER)
	VERSION='$(or $(VERSION),unknown)' $(GORELEASER) release --snapshot --clean --parallelism 1 --timeout 1h

e2e-install: dist
	e2e/install/run
