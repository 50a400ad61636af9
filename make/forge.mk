# A Gitea on the PATH is used as it is. Otherwise conda-forge's is installed.
GITEA_VERSION := 1.25.5
GITEA := $(or $(shell command -v gitea),$(TOOLS)/gitea-$(GITEA_VERSION)/bin/gitea)
export REVIEWCTL_TEST_GITEA := $(GITEA)

$(TOOLS)/gitea-$(GITEA_VERSION)/bin/gitea:
	@command -v micromamba >/dev/null || { echo 'put gitea or micromamba on the PATH' >&2; exit 1; }
	$(call conda,$(TOOLS)/gitea-$(GITEA_VERSION),gitea=$(GITEA_VERSION))

# GitHub's published descriptions, against which the double of its API is checked.
OPENAPI_VERSION := 24.0.0
GRAPHQL_VERSION := 16.0.0
GITHUB_API := $(TOOLS)/github-api-$(OPENAPI_VERSION)-$(GRAPHQL_VERSION)

$(GITHUB_API)/schema.graphql:
	mkdir -p '$(@D)'
	cd '$(@D)' && npm pack --silent --ignore-scripts @octokit/openapi@$(OPENAPI_VERSION) @octokit/graphql-schema@$(GRAPHQL_VERSION)
	cd '$(@D)' && tar -xzf octokit-openapi-*.tgz --strip-components=2 package/generated/api.github.com.json
	cd '$(@D)' && tar -xzmf octokit-graphql-schema-*.tgz --strip-components=1 package/schema.graphql && rm *.tgz

.PHONY: e2e-forge

# The two tests that are skipped use no real program, and `make test` has run them.
e2e-forge: $(GITEA) $(GITHUB_API)/schema.graphql $(ACTIONLINT) $(ACT) bubblewrap
	REVIEWCTL_TEST_GITHUB_API='$(GITHUB_API)' REVIEWCTL_TEST_ACTIONLINT='$(ACTIONLINT)' REVIEWCTL_TEST_ACT='$(ACT)' $(GO_TEST) -tags e2e -timeout 30m -skip 'TestTrimming|TestABlockerLeaves' \
		./e2e/internal/giteatest ./e2e/internal/githubtest ./e2e/forge/... ./adapters/publish
