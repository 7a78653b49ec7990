// On x86-64 the quick instruction selector gives up at every global unless the code model is the
// small one, which needs low addresses. So each program in turn is laid out in one low region.
#include "code_model.h"

#include <stdbool.h>
#include <stddef.h>
#include <sys/mman.h>

#ifdef MAP_32BIT
enum { REGION_BYTES = 512 << 20 };

typedef struct {
  uint8_t *bytes;
  size_t used;
} Region;

static uint8_t *allocate_code(void *region_pointer, uintptr_t size, unsigned alignment,
                              unsigned section, const char *name) {
  (void)section, (void)name;
  Region *region = region_pointer;
  size_t start = (region->used + alignment - 1) / alignment * alignment;
  region->used = start + size;
  return region->used <= REGION_BYTES ? region->bytes + start : NULL;
}

static uint8_t *allocate_data(void *region, uintptr_t size, unsigned alignment, unsigned section,
                              const char *name, LLVMBool is_read_only) {
  (void)is_read_only;
  return allocate_code(region, size, alignment, section, name);
}

static LLVMBool finalise(void *region, char **problem) {
  (void)region, (void)problem;
  return false;
}

static void release(void *region) {
  munmap(((Region *)region)->bytes, REGION_BYTES);
}

void prefer_small_code_model(struct LLVMMCJITCompilerOptions *options) {
  static Region region;
  region = (Region){mmap(NULL, REGION_BYTES, PROT_READ | PROT_WRITE | PROT_EXEC,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0),
                    0};
  if (region.bytes == MAP_FAILED) return;
  options->CodeModel = LLVMCodeModelSmall;
  options->MCJMM =
      LLVMCreateSimpleMCJITMemoryManager(&region, allocate_code, allocate_data, finalise, release);
}
#else
void prefer_small_code_model(struct LLVMMCJITCompilerOptions *options) {
  (void)options;
}
#endif
