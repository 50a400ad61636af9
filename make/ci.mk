.PHONY: ci-prepare

# What the steps of .ci/run share is made before they start, since they run side by side.
ci-prepare: build reviewd $(OPA) $(ACTIONLINT) $(GOLANGCI_LINT) $(GITEA) system-packages

# apt takes one caller at a time.
.PHONY: system-packages
system-packages:
	$(MAKE) -j1 --no-print-directory bubblewrap chromium
