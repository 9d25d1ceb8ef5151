# Checks that take longer than `make test`: heavy load, fuzzing and the race detector.

# How long each fuzz target runs, and a pattern that picks some of them.
FUZZTIME ?= 15s
FUZZ ?= Fuzz
# The packages for test-race.
PACKAGES ?= ./...

.PHONY: load fuzz setup-race test-race conformance-race

load: setup build ## Hold the programs to their limits under heavy load; ARGS='-ginkgo.focus storm' picks cases
	cd ci/load && go test -tags load -timeout 30m -ginkgo.succinct $(ARGS)

# Go fuzzes one target at a time. It saves a find under the package's testdata, where `go test` runs it from then on.
# `go test -fuzz` would compile every library again for coverage, and then chase the branches of the matchers.
FUZZ_BUILD = go test -c -o bin/fuzz.test -gcflags='$(shell go list -m)/...=-d=libfuzzer' -gcflags='mvdan.cc/sh/...=-d=libfuzzer'

fuzz: ## Fuzz each parser for FUZZTIME; FUZZ=Path picks targets
	@set -e; grep -rEo --include='*_test.go' '^func Fuzz\w+' agent fakes harness impl | sed 's|/[^/]*:func | |' | grep -E '$(FUZZ)' | sort | \
	while read -r package target; do \
		echo "=== $$package $$target"; \
		$(FUZZ_BUILD) ./$$package; \
		(cd $$package && '$(CURDIR)/bin/fuzz.test' -test.run '^$$' -test.fuzz "^$$target\$$" -test.fuzztime $(FUZZTIME) \
			-test.fuzzminimizetime 100x -test.parallel 1 -test.fuzzcachedir '$(CURDIR)/bin/fuzz-corpus'); \
	done

setup-race:
	@ci/setup.sh --race

test-race: setup-race build ## Run the unit and integration suites under the race detector
	CGO_ENABLED=1 RAPID_SEED=$(SEED) RAPID_NOFAILFILE=true go test -race $(PACKAGES)

# The detector's reports go to files, since a race need not fail a scenario. The agent stays static, to run in any distro.
conformance-race: ARGS = --shard 1/8
conformance-race: setup-race build ## Run a sample of the scenarios against a gangway that detects races
	@rm -rf bin/race && mkdir -p bin/race && cp bin/gangway-agent-linux-* bin/gangway-highlight bin/race
	CGO_ENABLED=1 go build -race -o bin/race/ ./impl/cmd/gangway
	GORACE='log_path=$(CURDIR)/bin/race/report atexit_sleep_ms=0' \
		bin/gangway-conform run --target local --impl 'bin/race/gangway serve' --out reports/out/race $(ARGS)
	@! cat bin/race/report.* 2>/dev/null
