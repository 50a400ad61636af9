.PHONY: e2e-formats

RUFF_VERSION := 0.16.9
SHELLCHECK_VERSION := 0.11.0
LINTERS := $(TOOLS)/ruff-$(RUFF_VERSION)-shellcheck-$(SHELLCHECK_VERSION)
PRE_COMMIT_VERSION := 4.7.0
PRE_COMMIT := $(TOOLS)/pre-commit-$(PRE_COMMIT_VERSION)

# Has real reviewdog read our formats, feeds what real tools print to eval, and has pre-commit run our hooks.
# It needs Node.js 20 and gcc.
# Without micromamba, Ruff, ShellCheck and pre-commit are tested only if they are on the PATH.
e2e-formats: $(REVIEWDOG) $(GOLANGCI_LINT) $(ACTIONLINT) e2e/tools/node_modules/.package-lock.json $(if $(MICROMAMBA),$(LINTERS)/bin/ruff $(PRE_COMMIT)/bin/pre-commit)
	REVIEWDOG='$(REVIEWDOG)' $(GO_TEST) -tags e2e ./adapters/render -run Reviewdog
	PATH='$(LINTERS)/bin:$(CURDIR)/e2e/tools/node_modules/.bin':"$$PATH":'$(PRE_COMMIT)/bin' \
		GOCACHE="$$(go env GOCACHE)" $(GO_TEST) -tags e2e ./cmd/cli -run RealTools

$(LINTERS)/bin/ruff:
	$(call conda,$(LINTERS),--no-deps ruff=$(RUFF_VERSION) shellcheck=$(SHELLCHECK_VERSION))

$(PRE_COMMIT)/bin/pre-commit:
	$(call conda,$(PRE_COMMIT),pre-commit=$(PRE_COMMIT_VERSION))

e2e/tools/node_modules/.package-lock.json: e2e/tools/package-lock.json
	cd e2e/tools && npm ci --ignore-scripts --no-audit --no-fund
