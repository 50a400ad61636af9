# A Gitea on the PATH is used as it is. Otherwise conda-forge's is installed.
GITEA_VERSION := 1.25.5
GITEA := $(or $(shell command -v gitea),$(TOOLS)/gitea-$(GITEA_VERSION)/bin/gitea)
export REVIEWCTL_TEST_GITEA := $(GITEA)

$(TOOLS)/gitea-$(GITEA_VERSION)/bin/gitea:
	@command -v micromamba >/dev/null || { echo 'put gitea or micromamba on the PATH' >&2; exit 1; }
	micromamba create -q -y -p '$(TOOLS)/gitea-$(GITEA_VERSION)' -c conda-forge gitea=$(GITEA_VERSION)
