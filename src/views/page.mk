# The page of --emit=html, the playground, and the linters of their scripts. The Makefile includes
# this. Only the first needs nothing but make's usual tools.

# ---- The page. Its files become initialisers of C arrays.

PAGE := src/views/page

$(BUILD)/src/views/html.o: $(patsubst %,$(GENERATED)/page.%.bytes,html css js)

PAGE_SCRIPTS := $(filter-out %/main.js,$(sort $(wildcard $(PAGE)/*.js))) $(PAGE)/main.js

# The modules become one script by losing their imports and exports. So no two may define the same
# name, and only main.js may use another module as it loads.
$(GENERATED)/page.js: $(PAGE_SCRIPTS)
	@mkdir -p $(@D)
	awk '/^import / { is_import = 1 } !is_import { sub(/^export /, ""); print } /;$$/ { is_import = 0 }' \
	  $^ >$@

define write_as_bytes
@mkdir -p $(@D)
od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@
endef

$(GENERATED)/page.js.bytes: $(GENERATED)/page.js
	$(write_as_bytes)

$(GENERATED)/%.bytes: $(PAGE)/%
	$(write_as_bytes)

# ---- sysyc as WebAssembly, in a configuration of its own.

PLAYGROUND := src/views/playground
WASI_CC ?= clang --target=wasm32-wasi
WASI_CPPFLAGS := -D_WASI_EMULATED_SIGNAL -D_WASI_EMULATED_GETPID -include $(PLAYGROUND)/wasi/posix.h
# A long is no wider than a uint32_t there, so comparisons that are exact elsewhere draw a warning.
WASI_CFLAGS := -O2 -msign-ext -mnontrapping-fptoint -Wno-sign-compare
WASI_SOURCES := $(wildcard $(PLAYGROUND)/wasi/*.c)

# What needs processes, signals or mmap is left out, and what is called of it is in WASI_SOURCES.
NOT_FOR_WASI := $(addprefix src/driver/,ablate.c relay.c run.c stack.c stopwatch.c transcript.c) \
                src/support/process.c src/support/system.c runtime/system.c \
                src/views/drawings.c src/views/html.c

$(call objects_of,$(WASI_SOURCES)): WARNINGS += -Wno-unused-parameter

# With the stack first in memory, its overflow is a trap and harms no data.
$(BUILD)/sysyc.wasm: $(call objects_of,$(WASI_SOURCES)) \
                     $(filter-out $(call objects_of,$(NOT_FOR_WASI)),$(COMPILER_OBJECTS))
	$(CC) $(CFLAGS) -o $@ $^ -lwasi-emulated-signal -lwasi-emulated-getpid \
	  -Wl,--strip-all,--stack-first,-z,stack-size=16777216

.PHONY: wasm
wasm:
	$(MAKE) BUILD=$(BUILD)/wasi CC='$(WASI_CC)' CFLAGS='$(WASI_CFLAGS)' \
	  CPPFLAGS='$(WASI_CPPFLAGS)' SANITIZE= $(BUILD)/wasi/sysyc.wasm

# ---- The playground, and what else needs npm's packages.

DIST_FILES += .npmrc biome.json package.json package-lock.json tsconfig.json
NPM_PACKAGES := node_modules/.package-lock.json

$(NPM_PACKAGES): package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

.PHONY: playground lint-scripts format-scripts
playground: wasm $(NPM_PACKAGES)
	node $(PLAYGROUND)/build.js $(BUILD)/wasi/sysyc.wasm $(BUILD)/playground.html \
	  $(wildcard /usr/share/doc/wasi-libc/copyright)

lint: lint-scripts

lint-scripts: $(NPM_PACKAGES)
	node_modules/.bin/biome ci --error-on-warnings --colors=off
	node_modules/.bin/tsc

format-scripts: $(NPM_PACKAGES)
	node_modules/.bin/biome check --write
