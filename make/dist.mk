.PHONY: dist completions e2e-install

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
