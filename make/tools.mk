# $(call conda,FOLDER,PACKAGES) installs conda-forge's build of a program.
conda = micromamba create -q -y -p '$(1)' -c conda-forge $(2)

# $(call go-tool,VARIABLE,NAME,VERSION,PACKAGE[,prebuilt]) installs a Go program outside go.mod. Building one takes
# minutes, so a prebuilt one comes from conda-forge where there is micromamba. The version is part of the path, so a
# new pin installs it again.
define go-tool
$(1) := $(TOOLS)/$(2)-v$(3)/bin/$(2)
$$($(1)):
	$(if $(and $(5),$(MICROMAMBA)),$(call conda,$(TOOLS)/$(2)-v$(3),--no-deps $(2)=$(3)),GOBIN='$$(@D)' go install $(4)@v$(3))
	mkdir -p '$(TOOLS)/bin' && ln -sf '$$@' '$(TOOLS)/bin/'
endef

MICROMAMBA := $(shell command -v micromamba)

$(eval $(call go-tool,OPA,opa,1.22.4,github.com/open-policy-agent/opa))
$(eval $(call go-tool,REVIEWDOG,reviewdog,0.20.3,github.com/reviewdog/reviewdog/cmd/reviewdog))
$(eval $(call go-tool,APIDIFF,apidiff,0.0.0-20261211212107-2c960c75c82f,golang.org/x/exp/cmd/apidiff))
$(eval $(call go-tool,ACT,act,0.2.87,github.com/nektos/act,prebuilt))
$(eval $(call go-tool,ACTIONLINT,actionlint,1.7.12,github.com/rhysd/actionlint/cmd/actionlint,prebuilt))
$(eval $(call go-tool,CUE,cue,0.16.1,cuelang.org/go/cmd/cue,prebuilt))
$(eval $(call go-tool,GOLANGCI_LINT,golangci-lint,2.12.2,github.com/golangci/golangci-lint/v2/cmd/golangci-lint,prebuilt))
$(eval $(call go-tool,GORELEASER,goreleaser,2.11.2,github.com/goreleaser/goreleaser/v2,prebuilt))
$(eval $(call go-tool,REGAL,regal,0.39.0,github.com/open-policy-agent/regal,prebuilt))

# golangci-lint keys its cache by content but stores absolute paths. Shared between checkouts, the cache gives
# results for files in another folder, where the linter misses their //nolint comments.
export GOLANGCI_LINT_CACHE := $(TOOLS)/golangci-lint-cache
