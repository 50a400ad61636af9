# An installed PostgreSQL is used as it is; Debian keeps its programs off the PATH. Otherwise conda-forge's is installed.
POSTGRES_VERSION := 17
INITDB := $(or $(lastword $(sort $(wildcard /usr/lib/postgresql/*/bin/initdb))),$(shell command -v initdb),$(TOOLS)/postgresql-$(POSTGRES_VERSION)/bin/initdb)

$(TOOLS)/postgresql-$(POSTGRES_VERSION)/bin/initdb:
	@command -v micromamba >/dev/null || { echo 'install PostgreSQL, or put micromamba on the PATH' >&2; exit 1; }
	$(call conda,$(TOOLS)/postgresql-$(POSTGRES_VERSION),postgresql=$(POSTGRES_VERSION))

.PHONY: reviewd bot-tools e2e-bot bench-bot

reviewd:
	go build -ldflags '$(LDFLAGS)' -o bin/reviewd ./cmd/reviewd

BOT_TEST = REVIEWD_TEST_BINARY='$(CURDIR)/bin/reviewd' REVIEWD_TEST_INITDB='$(INITDB)' $(GO_TEST) -tags e2e -parallel 4 -timeout 50m ./e2e/bot

bot-tools: reviewd bubblewrap $(INITDB) $(GITEA)

e2e-bot: bot-tools
	$(BOT_TEST)

bench-bot: bot-tools
	$(BOT_TEST) -run '^$$' -bench . -benchtime 1x
