# The runner needs LLVM's headers. Without them it is not built, and the suite says so.
LLVM_CONFIG ?= llvm-config
LLVM_HEADERS := $(shell $(LLVM_CONFIG) --includedir 2>/dev/null)
RUNNER_SOURCES := $(wildcard test/random/runner/*.c)

.PHONY: random-tools
random-tools: $(BUILD)/sysyc $(BUILD)/sysy-grade $(BUILD)/random-program $(BUILD)/first-change
test-random: random-tools

$(BUILD)/first-change: $(BUILD)/test/random/blame/first_change.o $(LIBRARY)
	$(LINK)
lint-tidy: $(BUILD)/test/random/blame/first_change.tidy

ifneq ($(wildcard $(LLVM_HEADERS)/llvm-c/Core.h),)
random-tools: $(BUILD)/random-runner
lint-tidy: $(RUNNER_SOURCES:%.c=$(BUILD)/%.tidy)
endif

# Never with sanitizers: the programs that run inside it switch stacks and map memory as they like.
$(BUILD)/test/random/runner/%: LANGUAGE_FLAGS += -isystem $(LLVM_HEADERS)
$(BUILD)/random-runner $(call objects_of,$(RUNNER_SOURCES)): SANITIZER_FLAGS :=
$(BUILD)/random-runner: $(call objects_of,$(RUNNER_SOURCES))
	$(LINK) $(shell $(LLVM_CONFIG) --ldflags --libs --system-libs)
