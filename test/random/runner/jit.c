// What `lli --jit-kind=mcjit -O0` does, through LLVM's C interface.
#include "jit.h"

#include "code_model.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <stddef.h>

void jit_set_up() {
  LLVMLinkInMCJIT();
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
  LLVMInitializeNativeAsmParser();
}

// Asked for a message, the verifier makes one even for a valid module.
static bool is_valid(LLVMModuleRef module, char **problem) {
  return !LLVMVerifyModule(module, LLVMReturnStatusAction, nullptr) ||
         !LLVMVerifyModule(module, LLVMReturnStatusAction, problem);
}

// Wide vectors compile faster where they need not be split.
static void use_host_cpu(LLVMModuleRef module) {
  char *features = LLVMGetHostCPUFeatures();
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function))
    LLVMAddTargetDependentFunctionAttr(function, "target-features", features);
  LLVMDisposeMessage(features);
}

Jit jit_compile(const char *path) {
  Jit jit = {.context = LLVMContextCreate()};
  LLVMMemoryBufferRef text = nullptr;
  LLVMModuleRef module = nullptr;
  if (LLVMCreateMemoryBufferWithContentsOfFile(path, &text, &jit.problem) ||
      LLVMParseIRInContext(jit.context, text, &module, &jit.problem) ||
      !is_valid(module, &jit.problem))
    return jit;
  use_host_cpu(module);

  struct LLVMMCJITCompilerOptions options;
  LLVMInitializeMCJITCompilerOptions(&options, sizeof options);
  options.OptLevel = 0;
  options.EnableFastISel = true;
  prefer_small_code_model(&options);
  if (LLVMCreateMCJITCompilerForModule(&jit.engine, module, &options, sizeof options, &jit.problem))
    return jit;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how LLVM hands out addresses
  jit.main = (int (*)(void))LLVMGetFunctionAddress(jit.engine, "main");
  if (!jit.main) jit.problem = LLVMCreateMessage("there is no main");
  return jit;
}

int jit_run(const Jit *jit) {
  LLVMRunStaticConstructors(jit->engine);
  int status = jit->main();
  LLVMRunStaticDestructors(jit->engine);
  return status;
}

void jit_free(Jit *jit) {
  LLVMDisposeMessage(jit->problem);
  if (jit->engine) LLVMDisposeExecutionEngine(jit->engine);
  LLVMContextDispose(jit->context);
}
