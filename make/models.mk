# $(call npm-tool,VARIABLE,PACKAGE,VERSION,PROGRAM) installs a vendor's CLI. It stays off the PATH, so that only
# the tests that name it can run it.
define npm-tool
$(1) := $(TOOLS)/$(4)-$(3)/node_modules/.bin/$(4)
$$($(1)):
	npm install --prefix '$(TOOLS)/$(4)-$(3)' --no-audit --no-fund --no-package-lock --loglevel=error $(2)@$(3)
endef

$(eval $(call npm-tool,CLAUDE_CLI,@anthropic-ai/claude-code,2.1.358,claude))
$(eval $(call npm-tool,CODEX_CLI,@openai/codex,0.177.3,codex))
$(eval $(call npm-tool,GEMINI_CLI,@google/gemini-cli,0.72.0,gemini))
$(eval $(call npm-tool,OPENCODE_CLI,opencode-ai,1.19.5,opencode))
AGENT_CLIS := $(CLAUDE_CLI) $(CODEX_CLI) $(GEMINI_CLI) $(OPENCODE_CLI)

.PHONY: bubblewrap e2e-models

bubblewrap:
	@command -v bwrap >/dev/null || { \
		[ "$$(id -u)" = 0 ] || { echo 'these tests need bubblewrap: sudo apt-get install bubblewrap' >&2; exit 1; }; \
		apt-get update -q && apt-get install -qy bubblewrap; }

e2e-models: bubblewrap $(AGENT_CLIS)
	E2E_CLAUDE='$(CLAUDE_CLI)' E2E_CODEX='$(CODEX_CLI)' E2E_GEMINI='$(GEMINI_CLI)' E2E_OPENCODE='$(OPENCODE_CLI)' \
		$(GO_TEST) -tags e2e -timeout 20m ./e2e/models/...

# A llama-server on the PATH is used as it is. Otherwise conda-forge's CPU build is installed.
LLAMA_VERSION := 9222
LLAMA_SERVER := $(or $(shell command -v llama-server),$(TOOLS)/llama.cpp-$(LLAMA_VERSION)/bin/llama-server)

$(TOOLS)/llama.cpp-$(LLAMA_VERSION)/bin/llama-server:
	@command -v micromamba >/dev/null || { echo 'put llama-server or micromamba on the PATH' >&2; exit 1; }
	$(call conda,$(TOOLS)/llama.cpp-$(LLAMA_VERSION),'llama.cpp=$(LLAMA_VERSION)=cpu*')

.PHONY: e2e-llama

e2e-llama: $(LLAMA_SERVER)
	E2E_LLAMA_SERVER='$(LLAMA_SERVER)' $(GO_TEST) -tags e2e ./e2e/llama
