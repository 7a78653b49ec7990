// Compiles a file of LLVM IR inside this process, with LLVM's quickest code generator.
#ifndef SYSYC_RANDOM_JIT_H
#define SYSYC_RANDOM_JIT_H

#include <llvm-c/ExecutionEngine.h>

typedef struct {
  LLVMContextRef context;
  LLVMExecutionEngineRef engine;
  int (*main)(void);
  char *problem;
} Jit;

void jit_set_up();

// Sets `problem` if LLVM refuses the file. Either way, end with jit_free.
Jit jit_compile(const char *path);

// Returns the result of main. It leaves the program's globals changed, so call it in a child.
int jit_run(const Jit *jit);

void jit_free(Jit *jit);

#endif
