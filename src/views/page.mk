# The page of --emit=html, the playground, and the linters of their scripts. The Makefile includes
# this. Only the first needs nothing but make's usual tools.

# ---- The page. html.c embeds its files.

PAGE := src/views/page

$(BUILD)/src/views/html.o: $(GENERATED)/page.js
$(BUILD)/src/views/html.o $(BUILD)/src/views/html.tidy: LANGUAGE_FLAGS += --embed-dir=$(GENERATED)
# An older ccache would overlook a change to an embedded file.
$(BUILD)/src/views/html.o: export CCACHE_NODIRECT = 1

PAGE_SCRIPTS := $(filter-out %/main.js,$(sort $(wildcard $(PAGE)/*.js))) $(PAGE)/main.js

# The modules become one script by losing their imports and exports. So no two may define the same
# name, and only main.js may use another module as it loads.
$(GENERATED)/page.js: $(PAGE_SCRIPTS)
	@mkdir -p $(@D)
	awk '/^import / { is_import = 1 } !is_import { sub(/^export /, ""); print } /;$$/ { is_import = 0 }' \
	  $^ >$@

# ---- sysyc as WebAssembly, in a configuration of its own.

PLAYGROUND := src/views/playground
WASI_CLANG ?= clang-22
# Debian's libc for WASI lies under the target's old name.
WASI_TARGET := $(if $(wildcard /usr/include/wasm32-wasi),wasm32-wasi -Wno-deprecated,wasm32-wasip1)
WASI_CC ?= $(WASI_CLANG) --target=$(WASI_TARGET)
WASI_CPPFLAGS := -D_WASI_EMULATED_SIGNAL -D_WASI_EMULATED_GETPID -include $(PLAYGROUND)/wasi/posix.h
# A long is no wider than a uint32_t there, so comparisons that are exact elsewhere draw a warning.
WASI_CFLAGS := -O2 -Wno-sign-compare
WASI_SOURCES := $(wildcard $(PLAYGROUND)/wasi/*.c)

# What needs processes, signals or mmap is left out, and what is called of it is in WASI_SOURCES.
NOT_FOR_WASI := $(addprefix src/driver/,ablate.c relay.c run.c stack.c stopwatch.c transcript.c) \
                src/support/process.c src/support/system.c runtime/system.c \
                src/views/drawings.c src/views/html.c

-include $(WASI_SOURCES:%.c=$(BUILD)/%.d)

# With the stack first in memory, its overflow is a trap and harms no data.
$(BUILD)/sysyc.wasm: $(call objects_of,$(WASI_SOURCES)) \
                     $(filter-out $(call objects_of,$(NOT_FOR_WASI)),$(COMPILER_OBJECTS))
	$(CC) $(CFLAGS) -o $@ $^ -lwasi-emulated-signal -lwasi-emulated-getpid \
	  -Wl,--strip-all,--stack-first,-z,stack-size=16777216

.PHONY: wasi-tools wasm
wasi-tools:
	@mkdir -p $(BUILD)/wasi
	@echo 'int main() {}' | $(WASI_CC) -xc - -o $(BUILD)/wasi/trial.wasm || \
	  { echo './setup.sh playground installs what is needed to build for WASI.' >&2; false; }

wasm: wasi-tools
	$(MAKE) BUILD=$(BUILD)/wasi CC='$(WASI_CC)' CFLAGS='$(WASI_CFLAGS)' \
	  CPPFLAGS='$(WASI_CPPFLAGS)' SANITIZE= $(BUILD)/wasi/sysyc.wasm

# clang-tidy finds WASI's headers only where Debian puts them. A stand-in names no parameter
# that it ignores.
lint-tidy: $(if $(wildcard /usr/include/wasm32-wasi*),$(WASI_SOURCES:%.c=$(BUILD)/%.tidy))

$(WASI_SOURCES:%.c=$(BUILD)/%.tidy): $(BUILD)/%.tidy: %.c .clang-tidy | $(GENERATED_HEADERS)
	$(CLANG_TIDY) --quiet --checks=-readability-named-parameter $< -- \
	  --target=$(WASI_TARGET) $(LANGUAGE_FLAGS) $(WASI_CPPFLAGS)
	@mkdir -p $(@D) && touch $@

# ---- The playground, and what else needs npm's packages.

DIST_FILES += .npmrc biome.json package.json package-lock.json tsconfig.json
NPM_PACKAGES := node_modules/.package-lock.json

$(NPM_PACKAGES): package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

.PHONY: npm-packages playground lint-scripts format-scripts
npm-packages: $(NPM_PACKAGES)

playground: wasm $(NPM_PACKAGES)
	node $(PLAYGROUND)/build.ts $(BUILD)/wasi/sysyc.wasm $(BUILD)/playground.html \
	  $(wildcard /usr/share/doc/wasi-libc/copyright)

lint: lint-scripts

lint-scripts: $(NPM_PACKAGES)
	node_modules/.bin/biome ci --error-on-warnings --colors=off
	node_modules/.bin/tsc

format-scripts: $(NPM_PACKAGES)
	node_modules/.bin/biome check --write
