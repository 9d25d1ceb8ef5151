# The archives that people install from. Each holds one folder, whose programs find each other in it.

PLATFORMS ?= windows-amd64 windows-arm64 linux-amd64 linux-arm64
DIST_STAGE := bin/stage
DIST_PROGRAMS = ./impl/cmd/... ./harness/cmd/... ./fakes/baseline
HERE = linux-$(shell go env GOARCH)

.PHONY: dist dist-archives dist-check

dist: dist-archives dist-plugin ## Make the archives, the plugin and their checksums, in bin/dist/
	@cd bin/dist && sha256sum gangway-* >SHA256SUMS && cat SHA256SUMS

dist-archives: build
	@rm -f bin/dist/gangway-*-windows-* bin/dist/gangway-*-linux-* bin/dist/SHA256SUMS
	@$(MAKE) --no-print-directory $(PLATFORMS:%=archive-%)

archive-%: folder = $(DIST_STAGE)/gangway-$(VERSION)-$*
archive-%: linux = $(filter linux-%,$*)
archive-%:
	@echo 'Packing $(notdir $(folder))'
	@rm -rf $(DIST_STAGE) && mkdir -p $(folder)/spec $(folder)/reports bin/dist
	@GOOS=$(word 1,$(subst -, ,$*)) GOARCH=$(word 2,$(subst -, ,$*)) \
		$(BUILD) -o $(folder)/ $(DIST_PROGRAMS) $(if $(linux),./fakes/wsl/cmd/...)
	@cp bin/gangway-agent-linux-* $(wildcard README.md LICENSE) $(if $(linux),ci/setup.sh,ci/conform.ps1) $(folder)
	@cp -r spec/*.md spec/*.json spec/guides spec/images spec/contributing $(folder)/spec
	@cp reports/performance.md $(folder)/reports
	@go run ./ci/pack $(folder) bin/dist/$(notdir $(folder)).$(if $(linux),tar.gz,zip)
	@rm -rf $(DIST_STAGE)

dist-check: setup build ## Unpack this machine's archive away from the checkout and Go, and get a verdict from it
	@$(MAKE) --no-print-directory archive-$(HERE)
	ci/check-archive.sh bin/dist/gangway-$(VERSION)-$(HERE).tar.gz $(VERSION) $(ARGS)
