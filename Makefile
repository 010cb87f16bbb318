VERSION  ?= 2.1.0
ADDRESS  ?= terraform.local/zvirt/zvirt
SEED     ?= 1
SHARE    ?= 32
PAIRS    ?= 1000
BENCH    ?= .
PLUGINS  ?= $(HOME)/.terraform.d/plugins
PLATFORM := $(shell go env GOOS)_$(shell go env GOARCH)

# Everything is compiled as a release is, so that builds, tests and releases share one cache.
export GOFLAGS     := $(shell go env GOFLAGS) -trimpath
export CGO_ENABLED ?= 0

# Sets TERRAFORM and TOFU for the command that follows, installing what is missing.
WITH_CLIS = TERRAFORM=$$(scripts/tool terraform) && TOFU=$$(scripts/tool tofu) && export TERRAFORM TOFU &&
# Builds the programs that the tests run, once for all packages.
WITH_PROGRAMS = export TEST_PROGRAMS='$(CURDIR)/bin/$@' && go build -ldflags '-s -w' -o "$$TEST_PROGRAMS/" . ./cmd/... &&

.PHONY: build install dist docs check-docs demo check test sweep test-race test-live test-ovn bench lint

build:
	go build -ldflags '-X main.version=$(VERSION)' -o bin/ . ./cmd/...

# Both CLIs look in this directory without being told to.
install: build
	mkdir -p '$(PLUGINS)/$(ADDRESS)/$(VERSION)/$(PLATFORM)'
	install bin/terraform-provider-zvirt '$(PLUGINS)/$(ADDRESS)/$(VERSION)/$(PLATFORM)/terraform-provider-zvirt_v$(VERSION)'

# PLATFORMS, such as "linux_amd64 windows_amd64", narrows the release.
dist:
	scripts/dist '$(VERSION)' '$(ADDRESS)' $(PLATFORMS)

docs: build
	scripts/docs write

check-docs: build
	scripts/docs check

demo: build
	scripts/demo

# Runs all tests with the given flags: a package on each core, and several tests in each because most wait for a CLI or the
# simulator. The protocol tests fill the machine by themselves, and print their count only when run in their own directory.
# The second argument has flags for them alone.
all_tests = $(WITH_CLIS) $(WITH_PROGRAMS) \
	go test $(1) $(TESTFLAGS) $$(go list ./... | grep -v '/acceptance/protocol$$') && \
	go test -C acceptance/protocol $(1) $(TESTFLAGS) $(2)

# With -short, the tests that drive a CLI are skipped unless they are harness.Essential, and the fault sweep tries a sample.
check:
	go vet ./...
	$(call all_tests,-short -parallel 4)

# It tries one in SHARE of the fault sweep's trials.
test:
	$(call all_tests,-parallel 4 -timeout 30m,-share $(SHARE))

# Every trial of the fault sweep, of which make test tries a share, and PAIRS pairs of faults that SEED picks.
sweep:
	go test -C acceptance/protocol -count 1 -timeout 2h -run Sweep $(TESTFLAGS) -share 1 -seed $(SEED) -pairs $(PAIRS)

# Through GOFLAGS the race detector also reaches the programs that the tests run. A release cannot have it.
test-race:
	export CGO_ENABLED=1 GOFLAGS='$(GOFLAGS) -race' GORACE='halt_on_error=1 atexit_sleep_ms=0' && \
		$(call all_tests,-parallel 3 -timeout 2h -skip TestInstall)

# BENCH narrows it: Refresh//plan is the plan alone, at each size.
bench:
	$(WITH_CLIS) go test -run '^$$' -bench '$(BENCH)' -benchtime 1x -timeout 60m ./acceptance/bench

# Against real ovsdb-server and ovn-northd, from Debian's ovn-central.
test-ovn:
	$(WITH_CLIS) ZVIRT_TEST_OVN=1 go test -count=1 $(TESTFLAGS) ./client/ovn ./client/sdn ./simulator/sdn
	$(WITH_CLIS) ZVIRT_TEST_OVN=1 go test -count=1 $(TESTFLAGS) -run RealOVN ./acceptance/sdn

# Makes and deletes VMs on the engine in ZVIRT_URL. A timeout of go test's would skip the clean-up.
test-live:
	$(WITH_CLIS) go test -C acceptance/live -count 1 -parallel 6 -timeout 0 $(TESTFLAGS) -live

# The linter's cache holds file paths, so one shared with another checkout would defeat the rules that go by path.
lint:
	go vet ./...
	GOLANGCI_LINT_CACHE='$(CURDIR)/.tools/lint-cache' "$$(scripts/tool golangci-lint)" run ./...
