# Builds build/sysyc and build/sysy-grade. Sources and tests are found by wildcard, so a new file
# needs no edit here. Plain `make` installs nothing; ./setup.sh fetches missing packages.
#
# Each BUILD folder holds one configuration:
#   make BUILD=build/asan SANITIZE=address,undefined test
#   make BUILD=build/clang CC=clang-22 WERROR=1
#   make BUILD=build/musl CC=musl-gcc
#   make BUILD=build/mac CC="zig cc -target aarch64-macos"

BUILD ?= build
CFLAGS ?= -O2 -g
FLEX ?= flex
BISON ?= bison
CLANG_FORMAT ?= clang-format-22
CLANG_TIDY ?= clang-tidy-22
# musl-gcc would otherwise wrap the GCC that its package was made with.
export REALGCC ?= gcc

GENERATED := $(BUILD)/generated
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes $(if $(WERROR),-Werror)
SANITIZER_FLAGS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all)
# Folding must give the bits that run time would, so the compiler's own floats are never fused.
LANGUAGE_FLAGS = -std=c23 -D_GNU_SOURCE -ffp-contract=off -Iinclude -I$(GENERATED) $(CPPFLAGS)
ALL_CFLAGS = $(LANGUAGE_FLAGS) $(WARNINGS) $(SANITIZER_FLAGS) $(CFLAGS)
LINK = $(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ -pthread -lm $(LDLIBS)

# On a course-sized file the dynamic loader takes longer than the compile, so sysyc is static
# wherever libc comes as an archive. Sanitizers need the loader.
STATIC ?= $(if $(SANITIZE),,$(if $(wildcard $(shell $(CC) -print-file-name=libc.a)),-static))

objects_of = $(patsubst %.c,$(BUILD)/%.o,$(1))

SOURCES := $(wildcard src/*/*.c src/*/*/*.c)
GENERATED_SOURCES := $(patsubst src/frontend/%.y,$(GENERATED)/%.c,$(wildcard src/frontend/*.y)) \
                     $(patsubst src/frontend/%.l,$(GENERATED)/%.c,$(wildcard src/frontend/*.l))
GENERATED_HEADERS := $(GENERATED_SOURCES:.c=.h)
GRADER_OBJECTS := $(call objects_of,$(filter-out %/main.c,$(filter src/grade/%,$(SOURCES))))
COMPILER_OBJECTS := $(call objects_of,$(filter-out src/grade/% %/main.c,$(SOURCES))) \
                    $(GENERATED_SOURCES:.c=.o) $(GENERATED)/automaton.o $(GENERATED)/runtime_text.o \
                    $(call objects_of,runtime/plain.c runtime/timers.c runtime/system.c)
# Everything but the main functions: what the unit tests and the fuzzer link against.
LIBRARY := $(BUILD)/libsysyc.a
GRADER_LIBRARY := $(BUILD)/libgrade.a

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard test/unit/*_test.c))
SUITES := $(patsubst test/%/run.sh,%,$(wildcard test/*/run.sh))

.PHONY: all clean test test-unit unit-tests $(SUITES:%=test-%)
.DELETE_ON_ERROR:
.SECONDARY:
.SUFFIXES:

# ---- The programs.

all: $(LIBRARY) $(BUILD)/sysyc $(BUILD)/sysy-grade

$(BUILD)/sysyc: $(BUILD)/src/driver/main.o $(COMPILER_OBJECTS)
	$(LINK) $(STATIC)

# From objects, since a cross linker may not read the archives of this machine's ar.
$(BUILD)/sysy-grade: $(BUILD)/src/grade/main.o $(GRADER_OBJECTS) $(COMPILER_OBJECTS)
	$(LINK)

$(LIBRARY): $(COMPILER_OBJECTS)
$(GRADER_LIBRARY): $(GRADER_OBJECTS)
$(LIBRARY) $(GRADER_LIBRARY):
	@rm -f $@
	$(AR) rcs $@ $^

# One line says so if the compiler is too old, in place of a thousand errors.
$(BUILD)/compiler.checked:
	@mkdir -p $(@D)
	@CC='$(CC)' scripts/check-compiler.sh
	@touch $@

$(GENERATED_HEADERS): | $(BUILD)/compiler.checked

$(BUILD)/%.o: %.c | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c $< -o $@

$(GENERATED)/%.o: $(GENERATED)/%.c | $(GENERATED_HEADERS)
	$(CC) $(ALL_CFLAGS) -Isrc/frontend -MMD -MP -c $< -o $@

# bison copies a value just after an action has written part of it. In one vector register, that
# copy has to wait for the write to reach the cache.
if_accepted = $(shell $(CC) $(1) -Werror -fsyntax-only -xc /dev/null 2>/dev/null && echo $(1))
$(GENERATED)/parser.o: ALL_CFLAGS += $(call if_accepted,-mgeneral-regs-only)

$(GENERATED)/%.c $(GENERATED)/%.h $(GENERATED)/%.xml: src/frontend/%.y
	@mkdir -p $(@D)
	$(BISON) -Wall $(if $(WERROR),-Werror) --defines=$(GENERATED)/$*.h --xml=$(GENERATED)/$*.xml \
	  -o $(GENERATED)/$*.c $<

$(GENERATED)/automaton.c: scripts/automaton.awk $(GENERATED)/parser.xml
	awk -f $^ >$@

$(GENERATED)/%.c $(GENERATED)/%.h: src/frontend/%.l
	@mkdir -p $(@D)
	$(FLEX) --header-file=$(GENERATED)/$*.h -o $(GENERATED)/$*.c $<

# The runtime's LLVM text is kept in the tree, so that building needs no clang. After a change to
# runtime/*.c, `make runtime` makes it anew; test/runtime checks that it is current.
$(GENERATED)/runtime_text.c: scripts/embed-runtime.awk $(wildcard runtime/generated/*.ll) \
                             runtime/plain.c runtime/timers.c
	@mkdir -p $(@D)
	awk -f $^ >$@

.PHONY: runtime
runtime:
	set -e; for bits in 32 64; do \
	  text=$$(scripts/compile-runtime.sh $$bits); printf '%s\n' "$$text" >runtime/generated/$$bits.ll; \
	done

clean:
	rm -rf $(BUILD)

# ---- Tests. `make test-NAME` runs test/NAME/run.sh alone.

test: test-unit $(SUITES:%=test-%)

unit-tests: $(UNIT_TESTS)

test-unit: $(UNIT_TESTS)
	@set -e; for program in $^; do echo "$$program"; "$$program"; done

$(SUITES:%=test-%): test-%: all
	BUILD=$(abspath $(BUILD)) SYSYC=$(abspath $(BUILD))/sysyc SANITIZE=$(SANITIZE) bash test/$*/run.sh

$(BUILD)/test/unit/%_test: $(BUILD)/test/unit/%_test.o $(LIBRARY)
	$(LINK) -lcmocka

$(BUILD)/random-program: $(call objects_of,$(wildcard test/random/*.c)) $(GRADER_LIBRARY) $(LIBRARY)
	$(LINK)

test-random: $(BUILD)/random-program

# `make bench CASES=folder` times compiling and running beside clang, gcc and tcc.
CASES ?= bench/tuning
.PHONY: bench
bench: $(BUILD)/sysyc $(BUILD)/sysy-bench
	$(BUILD)/sysy-bench $(BENCH_OPTIONS) $(CASES)

$(BUILD)/sysy-bench: $(call objects_of,$(wildcard bench/harness/*.c)) $(GRADER_LIBRARY) $(LIBRARY)
	$(LINK)

# How compile time and memory grow with the size of a program.
.PHONY: scaling
scaling: $(BUILD)/sysyc
	SYSYC=$< scripts/scaling.sh

include packaging/packages.mk $(wildcard src/*/*.mk test/*/*.mk)

# ---- Fuzzing. `make fuzz` needs clang 22. It keeps its corpus and its findings in $(BUILD)/fuzz.

FUZZ_SECONDS ?= 1200
FUZZ_OBJECTS := $(call objects_of,test/fuzz/exercise.c test/fuzz/mutate.c) $(LIBRARY)

.PHONY: fuzz
fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang-22 CFLAGS='-O1 -g' CPPFLAGS=-DARENA_ALLOCATES_SINGLY \
	  SANITIZE=address,undefined,fuzzer-no-link $(BUILD)/fuzz/fuzzer
	mkdir -p $(BUILD)/fuzz/corpus
	$(BUILD)/fuzz/fuzzer -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=20 \
	  -artifact_prefix=$(BUILD)/fuzz/ $(BUILD)/fuzz/corpus test/sysy test/diagnostics/cases

$(BUILD)/fuzzer: $(BUILD)/test/fuzz/libfuzzer.o $(FUZZ_OBJECTS)
	$(LINK) -fsanitize=fuzzer

$(BUILD)/mutation-test: $(BUILD)/test/fuzz/mutation_test.o $(FUZZ_OBJECTS)
	$(LINK)

test-fuzz: $(BUILD)/mutation-test

# ---- Lint. A stamp for each file lets clang-tidy run in parallel, and only on what changed.

files_under = $(sort $(shell find $(wildcard $(1)) -name '$(2)'))
C_FILES = $(call files_under,src include runtime test bench,*.[ch])
SHELL_FILES = setup.sh .ci/run $(call files_under,test bench scripts packaging,*sh)

.PHONY: lint lint-format lint-shell lint-tidy format
lint: lint-format lint-shell lint-tidy

format:
	$(CLANG_FORMAT) -i $(C_FILES)

lint-format:
	$(CLANG_FORMAT) --dry-run --Werror $(C_FILES)

lint-shell:
	shellcheck --external-sources --source-path=SCRIPTDIR --source-path=test $(SHELL_FILES)

lint-tidy: $(patsubst %.c,$(BUILD)/%.tidy,$(SOURCES) $(wildcard runtime/*.c test/*/*.c bench/harness/*.c))

# The analyser's deep mode takes most of CI's time, on paths that the IR's rules make impossible.
$(BUILD)/%.tidy: %.c $(BUILD)/%.o .clang-tidy
	$(CLANG_TIDY) --quiet $< -- $(LANGUAGE_FLAGS) -fno-caret-diagnostics \
	  -Xclang -analyzer-config -Xclang mode=shallow,max-nodes=20000
	@touch $@

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
