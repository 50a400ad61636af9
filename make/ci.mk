.PHONY: ci-prepare ci-compile ci-apt

# What the steps of .ci/run share is made before they start, since they run side by side.
ci-prepare: ci-compile ci-apt $(ACTIONLINT) $(GOLANGCI_LINT) $(GITEA)

# Builds that ran together would each compile the packages that they have in common.
ci-compile:
	$(MAKE) -j1 --no-print-directory build reviewd $(OPA)

# apt takes one caller at a time.
ci-apt:
	$(MAKE) -j1 --no-print-directory bubblewrap chromium
