// On x86-64 the quick instruction selector gives up at every global unless the code model is the
// small one, which needs low addresses. So each program in turn is laid out in one low region: code
// and constants first, where a store faults as it would in an executable, and then variables.
#include "code_model.h"

#include <stddef.h>
#include <sys/mman.h>

#ifdef MAP_32BIT
enum { READ_ONLY_BYTES = 64 << 20, REGION_BYTES = 512 << 20 };

typedef struct {
  uint8_t *bytes;
  size_t read_only_end, writable_end;
} Region;

static uint8_t *allocate_data(void *pointer, uintptr_t size, unsigned alignment, unsigned section,
                              const char *name, LLVMBool is_read_only) {
  (void)section, (void)name;
  Region *region = pointer;
  size_t *end = is_read_only ? &region->read_only_end : &region->writable_end;
  size_t start = (*end + alignment - 1) / alignment * alignment;
  *end = start + size;
  return *end <= (is_read_only ? READ_ONLY_BYTES : REGION_BYTES) ? region->bytes + start : nullptr;
}

static uint8_t *allocate_code(void *region, uintptr_t size, unsigned alignment, unsigned section,
                              const char *name) {
  return allocate_data(region, size, alignment, section, name, true);
}

static LLVMBool protect(void *region, char **problem) {
  (void)problem;
  return mprotect(((Region *)region)->bytes, READ_ONLY_BYTES, PROT_READ | PROT_EXEC) != 0;
}

static void release(void *region) {
  munmap(((Region *)region)->bytes, REGION_BYTES);
}

void prefer_small_code_model(struct LLVMMCJITCompilerOptions *options) {
  static Region region;
  void *bytes = mmap(nullptr, REGION_BYTES, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0);
  if (bytes == MAP_FAILED) return;
  region = (Region){.bytes = bytes, .writable_end = READ_ONLY_BYTES};
  options->CodeModel = LLVMCodeModelSmall;
  options->MCJMM =
      LLVMCreateSimpleMCJITMemoryManager(&region, allocate_code, allocate_data, protect, release);
}
#else
void prefer_small_code_model(struct LLVMMCJITCompilerOptions *options) {
  (void)options;
}
#endif
