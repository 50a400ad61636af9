# $(call go-tool,VARIABLE,PACKAGE,VERSION) builds a tool outside go.mod. The version is part of its path, so a
# new pin installs it again.
define go-tool
$(1) := $(TOOLS)/$(notdir $(2))-$(3)/$(notdir $(2))
$$($(1)):
	GOBIN='$$(@D)' go install $(2)@$(3)
	mkdir -p '$(TOOLS)/bin' && ln -sf '$$@' '$(TOOLS)/bin/'
endef

$(eval $(call go-tool,OPA,github.com/open-policy-agent/opa,v1.22.4))
$(eval $(call go-tool,CUE,cuelang.org/go/cmd/cue,v0.17.1))
$(eval $(call go-tool,REGAL,github.com/open-policy-agent/regal,v0.42.0))
$(eval $(call go-tool,GOLANGCI_LINT,github.com/golangci/golangci-lint/v2/cmd/golangci-lint,v2.15.0))
$(eval $(call go-tool,REVIEWDOG,github.com/reviewdog/reviewdog/cmd/reviewdog,v0.20.3))
