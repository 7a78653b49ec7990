// Makes LLVM compile faster, where the machine allows.
#ifndef SYSYC_RANDOM_CODE_MODEL_H
#define SYSYC_RANDOM_CODE_MODEL_H

#include <llvm-c/ExecutionEngine.h>

// Only one engine made with these options may be alive at a time.
void prefer_small_code_model(struct LLVMMCJITCompilerOptions *options);

#endif
