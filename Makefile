# Every target installs the tools that it needs, at pinned versions, under .tools.
.DEFAULT_GOAL := build
.DELETE_ON_ERROR:

TOOLS := $(CURDIR)/.tools
export PATH := $(TOOLS)/bin:$(PATH)

VERSION := $(shell git describe --tags --always --dirty 2>/dev/null)
LDFLAGS := -s -w -X github.com/reviewctl/reviewctl/cmd/internal/build.version=$(VERSION)

# Property tests take a new seed in each run. `make test RAPID_SEED=N` repeats one.
ifndef RAPID_SEED
RAPID_SEED := $(shell od -An -N4 -tu4 /dev/urandom | tr -d ' ')
endif
export RAPID_SEED

# Go's cache of results would not notice a new seed, and `make lint` vets. TESTFLAGS can add -v or -run.
GO_TEST = RAPID_SEED=$(RAPID_SEED) go test -count=1 -vet=off $(TESTFLAGS)

# The tools come first, because other files name them as prerequisites.
FIRST := make/tools.mk make/forge.mk
include $(FIRST) $(filter-out $(FIRST),$(wildcard make/*.mk))

SCAFFOLD := bin/scaffold

.PHONY: build test lint generate

build:
	go build -ldflags '$(LDFLAGS)' -o bin/reviewctl ./cmd/reviewctl

# The tests that strike every request of a publication run in `make e2e-forge`, on each forge.
test: $(OPA)
	$(OPA) test policies
	$(OPA) test --coverage --threshold 100 policies >/dev/null
	$(OPA) test .reviewctl
	$(GO_TEST) -skip AtEveryRequest ./...

lint: $(GOLANGCI_LINT) $(CUE) $(OPA) $(REGAL) build
	$(GOLANGCI_LINT) run
	$(CUE) vet -c=false ./schemas/*.cue
	$(OPA) check --strict policies
	$(OPA) check --strict .reviewctl
	@# The scaffolds are Rego too, once they are written out.
	rm -rf $(SCAFFOLD) && mkdir -p $(SCAFFOLD)/.git
	cd $(SCAFFOLD) && $(CURDIR)/bin/reviewctl init >/dev/null && $(CURDIR)/bin/reviewctl policy new repo.example >/dev/null
	$(REGAL) lint --config-file .regal/config.yaml policies .reviewctl testdata examples/cookbook
	cd $(SCAFFOLD) && $(REGAL) lint . && cd .reviewctl && $(REGAL) lint .

generate:
	go generate ./...
	go test ./cmd/cli -run TestReference -update
