.PHONY: fuzz

FUZZTIME ?= 3m

# `make test` runs only the seeds. Go fuzzes one target at a time.
fuzz:
	@grep -rEo --include='*_test.go' '^func Fuzz\w+' adapters cmd engine schemas | while IFS=: read -r file name; do \
		echo "$$file: $${name#func }"; \
		go test "./$$(dirname "$$file")" -run '^$$' -fuzz "^$${name#func }\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 5x || exit 1; \
	done
