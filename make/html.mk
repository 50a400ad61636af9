.PHONY: e2e-html chromium

# Drives the HTML report in Chromium, and leaves screenshots in .tools/screenshots. It needs Node.js 20.
e2e-html: build chromium e2e/html/node_modules/.package-lock.json
	REVIEWCTL='$(CURDIR)/bin/reviewctl' SCREENSHOTS='$(TOOLS)/screenshots' node --test e2e/html/page.test.js

e2e/html/node_modules/.package-lock.json: e2e/html/package-lock.json
	cd e2e/html && npm ci --ignore-scripts --no-audit --no-fund

# CHROMIUM names a browser that is not "chromium" on the PATH.
chromium:
	@if command -v "$${CHROMIUM:-chromium}" >/dev/null; then :; \
	elif [ -z "$$CHROMIUM" ] && [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; then \
		apt-get update -q && DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends chromium fonts-dejavu-core; \
	else \
		echo 'Chromium is missing: install it (sudo apt-get install chromium), or set CHROMIUM to its path.' >&2; exit 1; \
	fi
