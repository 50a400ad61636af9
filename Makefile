# Every target installs the tools that it needs, at pinned versions, under .tools.
.DEFAULT_GOAL := build
.DELETE_ON_ERROR:

TOOLS := $(CURDIR)/.tools
export PATH := $(TOOLS)/bin:$(PATH)

VERSION := $(shell git describe --tags --always --dirty 2>/dev/null)
LDFLAGS := -s -w -X github.com/reviewctl/reviewctl/cmd/internal/build.version=$(VERSION)

include make/*.mk

.PHONY: build test lint generate

build:
	go build -ldflags '$(LDFLAGS)' -o bin/reviewctl ./cmd/reviewctl

test: $(OPA)
	go test ./...

lint: $(GOLANGCI_LINT) $(CUE)
	go vet -tags e2e ./...
	$(GOLANGCI_LINT) run
	$(CUE) vet -c=false ./schemas/*.cue

generate:
	go generate ./...
