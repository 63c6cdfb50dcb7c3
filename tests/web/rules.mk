# make deps-web   install emscripten, Chromium, Node and the tests' npm packages
# make test-web   read the exports with programs that we did not write; WEB_TESTS picks files
# make lint-web   Prettier, ESLint and tsc; make format-web rewrites

WEB_PACKAGES := emscripten esbuild chromium librsvg2-bin nodejs
NODE_MODULES := tests/web/node_modules
NODE_TOOLS := $(NODE_MODULES)/.bin
WEB_TESTS ?= $(wildcard tests/web/*.test.js)
WEB_SOURCES = $(wildcard $(foreach folder,player/web/* tests/web compiler/editors/vscode,\
    $(addprefix $(folder)/*.,js mjs ts css html)) compiler/editors/vscode/*.json compiler/editors/vscode/syntaxes/*)
PRETTIER := $(NODE_TOOLS)/prettier --config tests/web/package.json --log-level warn

.PHONY: deps-web test-web lint-web format-web
# A Node from outside Debian brings its own npm, with which Debian's conflicts.
deps-web:
	$(call install_packages,$(PACKAGES) $(WEB_PACKAGES) $(if $(shell command -v npm),,npm))
	$(MAKE) $(NODE_MODULES)/.package-lock.json

$(NODE_MODULES)/.package-lock.json: tests/web/package-lock.json
	npm ci --prefix tests/web --ignore-scripts --no-audit --no-fund

test-web:
	$(MAKE) $(ON_EVERY_CORE) all web gallery $(BUILD)/tests/print_keywords
	BUILD=$(abspath $(BUILD)) node --test $(WEB_TESTS)

lint-web:
	$(PRETTIER) --check $(WEB_SOURCES)
	$(NODE_TOOLS)/eslint --config tests/web/eslint.config.js --max-warnings 0 $(filter %js,$(WEB_SOURCES))
	$(NODE_TOOLS)/tsc --project tests/web/tsconfig.json

format-web:
	$(PRETTIER) --write $(WEB_SOURCES)
