.PHONY: bench

CONFTEST_VERSION := 0.68.0
CONFTEST := $(TOOLS)/conftest-$(CONFTEST_VERSION)/bin/conftest

$(CONFTEST):
	@command -v micromamba >/dev/null || { echo 'make bench installs conftest with micromamba; install that first' >&2; exit 1; }
	$(call conda,$(TOOLS)/conftest-$(CONFTEST_VERSION),conftest=$(CONFTEST_VERSION))

# BENCH=typical, large, scaling or crowded runs one group. The workloads stay in bin/_bench, for profiling;
# the underscore keeps Go from taking their files for ours.
bench: build $(CONFTEST) $(CUE) $(REVIEWDOG)
	rm -rf bin/_bench
	go run ./e2e/bench -dir '$(CURDIR)/bin/_bench' -reviewctl '$(CURDIR)/bin/reviewctl' \
		-conftest '$(CONFTEST)' -cue '$(CUE)' -reviewdog '$(REVIEWDOG)' $(BENCH)
