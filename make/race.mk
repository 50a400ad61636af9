.PHONY: test-race

# The packages whose code starts goroutines or takes locks, and two whose callers are concurrent.
CONCURRENCY := ^[[:space:]]*go [a-z]|\.Go[^[:alpha:]]|sync\.(RW)?Mutex
CONCURRENT = $(sort ./engine/ ./cmd/reviewd/internal/store/ \
	$(dir $(shell grep -rlE --include='*.go' --exclude='*_test.go' '$(CONCURRENCY)' ./adapters ./cmd ./engine ./schemas)))

# The detector slows each start of reviewctl, so of the scripts only those that run reviewers side by side are played.
RACE_SCRIPTS := TestScript/^(review|doctor)

# Most tests of these two packages are long, and start no goroutine that these tests do not.
RACE_FEW := ./engine/ ./adapters/format/
RACE_FEW_TESTS := TestLoad|Folder|SameBytes|ManyFindings|NeverEnds

# A race shows in few cases as well as in many. By default, each process would sleep for a second as it exits.
test-race: export CGO_ENABLED := 1
test-race: export GORACE := atexit_sleep_ms=0
test-race: export RAPID_CHECKS := 10
test-race: $(OPA)
	$(GO_TEST) -race -skip AtEveryRequest $(filter-out ./cmd/cli/ $(RACE_FEW),$(CONCURRENT))
	$(GO_TEST) -race -run '$(RACE_FEW_TESTS)' $(RACE_FEW)
	$(GO_TEST) -race -run '$(RACE_SCRIPTS)' ./cmd/cli
