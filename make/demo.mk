.PHONY: demo

# The example has blockers, so anything but exit code 1 is a fault.
demo: build
	@echo '$$ reviewctl eval --diff change.diff --tree tree reviews'; echo
	@cd testdata/demo && ../../bin/reviewctl eval --diff change.diff --tree tree reviews; code=$$?; \
	echo; echo "reviewctl exited with $$code. 0 means merge, 1 blockers, 2 bad input, and 3 too few reviews."; \
	test $$code = 1
