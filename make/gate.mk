.PHONY: gate

# The last commits, or all of them in a short history.
GATE_BASE ?= $(shell git rev-list --first-parent --max-count=11 HEAD 2>/dev/null | tail -n 1)

# reviewctl judges its own latest commits, with its own policy and with golangci-lint as the reviewer.
gate: build $(GOLANGCI_LINT)
	bin/reviewctl policy test --threshold 100
	rm -f bin/golangci-lint.sarif
	$(GOLANGCI_LINT) run --issues-exit-code 0 --show-stats=false --output.sarif.path bin/golangci-lint.sarif
	bin/reviewctl eval --base $(GATE_BASE) --allow-empty --policy .reviewctl bin/golangci-lint.sarif
