// The table of targets, and finding a row by the ways that people spell a triple.
#include "codegen/target.h"

#include "support/strings.h"
#include "support/vector.h"

#include <string.h>

enum { X86_64, AARCH64, RISCV64, ARM, APPLE_AARCH64, APPLE_X86_64 };

const Target targets[] = {
    [X86_64] = {.name = "x86_64-linux-gnu",
                .triple = "x86_64-pc-linux-gnu",
                .vector_bytes = 16,
                .pointer_bytes = 8},
    [AARCH64] = {.name = "aarch64-linux-gnu",
                 .triple = "aarch64-unknown-linux-gnu",
                 .processors = {"armv8", "armv9", "cortex-", "neoverse-"},
                 .vector_bytes = 16,
                 .pointer_bytes = 8},
    [RISCV64] = {.name = "riscv64-linux-gnu",
                 .triple = "riscv64-unknown-linux-gnu",
                 .clang_flags = {"-march=rv64gc", "-mabi=lp64d", "-mcmodel=medany"},
                 .features = "+64bit,+m,+a,+f,+d,+c",
                 .abi = "lp64d",
                 .processors = {"rv64", "sifive-"},
                 .pointer_bytes = 8,
                 .extends_ints = true},
    // NEON flushes denormals to zero on 32-bit ARM, so it is left out.
    [ARM] = {.name = "arm-linux-gnueabihf",
             .triple = "armv7-unknown-linux-gnueabihf",
             .clang_flags = {"-march=armv7-a", "-mfpu=vfpv3-d16", "-mfloat-abi=hard"},
             .features = "+vfp3d16,-d32,-neon",
             .processors = {"armv7"},
             .pointer_bytes = 4},
    [APPLE_AARCH64] = {.name = "aarch64-apple-darwin",
                       .triple = "arm64-apple-macosx11.0.0",
                       .processors = {"apple-"},
                       .vector_bytes = 16,
                       .pointer_bytes = 8,
                       .is_macos = true},
    [APPLE_X86_64] = {.name = "x86_64-apple-darwin",
                      .triple = "x86_64-apple-macosx10.15.0",
                      .vector_bytes = 16,
                      .pointer_bytes = 8,
                      .is_macos = true},
};
const uint32_t target_count = ARRAY_LENGTH(targets);

// Whether `name` is the target's name with a vendor after the architecture.
static bool matches_with_vendor(const char *name, const Target *target) {
  static const char *const vendors[] = {"-unknown", "-pc", "-none"};
  size_t length = strcspn(target->name, "-");
  if (strncmp(name, target->name, length) != 0) return false;
  for (size_t i = 0; i < ARRAY_LENGTH(vendors); i++) {
    size_t vendor_length = strlen(vendors[i]);
    if (strncmp(name + length, vendors[i], vendor_length) == 0)
      return strcmp(name + length + vendor_length, target->name + length) == 0;
  }
  return false;
}

const Target *target_named(const char *name) {
  if (strcmp(name, "arm64-apple-darwin") == 0) return &targets[APPLE_AARCH64]; // as a Mac says it
  for (const Target *target = targets; target < targets + target_count; target++) {
    if (strcmp(name, target->name) == 0 || strcmp(name, target->triple) == 0) return target;
    if (matches_with_vendor(name, target)) return target;
  }
  return nullptr;
}

const Target *target_of_processor(const char *processor) {
  for (const Target *target = targets; target < targets + target_count; target++)
    for (const char *const *family = target->processors; *family; family++)
      if (starts_with(processor, *family)) return target;
  return nullptr;
}

bool names_instruction_set(const char *processor) {
  return starts_with(processor, "armv") || starts_with(processor, "rv");
}

const Target *target_host() {
#if defined(__APPLE__) && defined(__aarch64__)
  return &targets[APPLE_AARCH64];
#elifdef __APPLE__
  return &targets[APPLE_X86_64];
#elifdef __aarch64__
  return &targets[AARCH64];
#elifdef __riscv
  return &targets[RISCV64];
#elifdef __arm__
  return &targets[ARM];
#else
  return &targets[X86_64];
#endif
}
