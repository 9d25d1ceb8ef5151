# The Windows builds, and what can be run of them on Linux. spec/windows.md explains it.

.PHONY: setup-wine build-windows conformance-wine

setup-wine:
	@ci/setup.sh --wine

build-windows: build ## Build the Windows programs into bin/
	@GOOS=windows GOARCH=amd64 $(BUILD) -o bin/ ./impl/cmd/... ./fakes/wsl/cmd/fakewsl-launcher

conformance-wine: setup-wine build-windows ## Judge gangway.exe under Wine
	bin/gangway-conform run --target wine --impl 'bin/gangway.exe serve' --out reports/out/wine $(ARGS)
