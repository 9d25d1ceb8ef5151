# The plugin for DSH, and the suite inside real DSH. spec/contributing/dsh-plugin.md describes these targets.

# The hosts that the tarball carries a program for, as Go's OS/ARCH.
PLUGIN_HOSTS ?= windows/amd64 windows/arm64 linux/amd64 linux/arm64
PLUGIN := bin/dist/gangway-dsh.tgz
PLUGIN_STAGE := bin/plugin/package
# A release's tag, such as v1.2.3, is the package's version. Any other build is named by its commit.
PLUGIN_VERSION = $(if $(filter v%,$(VERSION)),$(VERSION:v%=%),0.0.0-g$(VERSION))
# With DSH_FULL=1, test-dsh also runs the specs that take minutes.
DSH_FULL ?=
NODE := go run ./ci/node
NODE_TOOLS := impl/dsh/node_modules/.bin
NODE_MODULES := impl/dsh/node_modules/.modules.yaml

PROTOCOL_TYPES := impl/dsh/src/protocol.gen.ts

.PHONY: dist-plugin lint-ts test-ts conformance-dsh conformance-dsh-imitation test-dsh

$(NODE_MODULES): impl/dsh/package.json impl/dsh/pnpm-lock.yaml
	@echo 'Installing TypeScript, ESLint and the types of DSH into impl/dsh/node_modules'
	@$(NODE) pnpm --dir impl/dsh install --frozen-lockfile --ignore-scripts --reporter=silent
	@touch $@

$(PROTOCOL_TYPES): spec/protocol.schema.json impl/dsh/generate.ts $(NODE_MODULES)
	@$(NODE) node impl/dsh/generate.ts

dist-plugin: build $(NODE_MODULES) ## Make the plugin for DSH, as bin/dist/gangway-dsh.tgz
	@rm -rf $(PLUGIN_STAGE) && mkdir -p $(PLUGIN_STAGE)/bin bin/dist
	@$(NODE) $(NODE_TOOLS)/tsc -p impl/dsh/src --noCheck --outDir $(PLUGIN_STAGE)/dist
	@$(NODE) $(NODE_TOOLS)/tsc -p impl/dsh/client --noCheck --outDir $(PLUGIN_STAGE)/dist
	@sed 's/"version": "0.0.0"/"version": "$(PLUGIN_VERSION)"/' impl/dsh/package.json >$(PLUGIN_STAGE)/package.json
	@cp impl/dsh/cordis.patch.yml impl/dsh/gangway-conform.json $(PLUGIN_STAGE)
	@cp spec/guides/dsh.md $(PLUGIN_STAGE)/README.md
	@cp bin/gangway-agent-linux-* $(PLUGIN_STAGE)/bin
	@set -e; for host in $(PLUGIN_HOSTS); do \
		name=$$(echo $$host | sed 's/amd64/x64/; s|windows/\(.*\)|win32-\1.exe|; s|/|-|'); \
		GOOS=$${host%/*} GOARCH=$${host#*/} $(BUILD) -o $(PLUGIN_STAGE)/bin/gangway-$$name ./impl/cmd/gangway; \
		GOOS=$${host%/*} GOARCH=$${host#*/} $(BUILD) -o $(PLUGIN_STAGE)/bin/gangway-highlight-$$name ./impl/cmd/gangway-highlight; \
	done
	@go run ./ci/pack $(PLUGIN_STAGE) $(PLUGIN)

lint-ts: $(PROTOCOL_TYPES) ## Lint all TypeScript and the console's JavaScript, and check the types of the plugin's source
	$(NODE) $(NODE_TOOLS)/tsc -p impl/dsh/tsconfig.json --noEmit
	$(NODE) $(NODE_TOOLS)/tsc -p impl/dsh/client --noEmit
	$(NODE) $(NODE_TOOLS)/eslint --config impl/dsh/eslint.config.js impl/dsh impl/web/assets harness/dsh fakes/dsh fakes/plugins

test-ts: $(NODE_MODULES) ## Run the unit tests of the plugin's TypeScript
	$(NODE) node --test --test-reporter=dot 'impl/dsh/test/*.test.ts'

conformance-dsh: setup dist-plugin ## Judge the plugin's tarball inside real DSH
	bin/gangway-conform run --dsh-plugin $(PLUGIN) --target local --timeout 3m --out reports/out/dsh $(ARGS)

conformance-dsh-imitation: setup dist-plugin ## The same, under the imitation of a later DSH
	bin/gangway-conform run --dsh-plugin $(PLUGIN) --dsh imitation --target local --timeout 3m --out reports/out/dsh-imitation $(ARGS)

test-dsh: setup dist-plugin ## Check the harness against fixture plugins, and the plugin's removal
	go test -count=1 -tags dsh -timeout 1h ./harness/dsh -ginkgo.label-filter='$(if $(DSH_FULL),,!full)' $(ARGS)
