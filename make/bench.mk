.PHONY: bench

CONFTEST_VERSION := 0.68.0
PEER_CUE_VERSION := 0.16.1
PEERS := $(TOOLS)/peers-$(CONFTEST_VERSION)-$(PEER_CUE_VERSION)

$(PEERS)/bin/conftest:
	@command -v micromamba >/dev/null || { echo 'make bench installs conftest and cue with micromamba; install that first' >&2; exit 1; }
	micromamba create -q -y -p '$(PEERS)' -c conda-forge conftest=$(CONFTEST_VERSION) cue=$(PEER_CUE_VERSION)

# BENCH=typical, large, scaling or crowded runs one group. The workloads stay in bin/_bench, for profiling;
# the underscore keeps Go from taking their files for ours.
bench: build $(PEERS)/bin/conftest $(REVIEWDOG)
	rm -rf bin/_bench
	go run ./e2e/bench -dir '$(CURDIR)/bin/_bench' -reviewctl '$(CURDIR)/bin/reviewctl' \
		-conftest '$(PEERS)/bin/conftest' -cue '$(PEERS)/bin/cue' -reviewdog '$(REVIEWDOG)' $(BENCH)
