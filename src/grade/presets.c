// The tables of presets and stages.
#include "grade/presets.h"

#include "grade/files.h"

#define CALLED_AS_USUAL                                                                            \
  .source_file = "test.sy", .compile = "{compiler} {source} -o {output} {flags}"

// lli's default JIT is the one that verifies the IR. MCJIT is faster, but runs what is invalid.
#define LINKS_IR                                                                                   \
  .link = {"llvm-link {output} {runtime} -o {program}"}, .run = "lli {program}",                   \
  .load = "lli --dlopen={library} {output}",                                                       \
  .load_quickly = "lli --fast-isel --dlopen={library} {output}"

// Every symbol but main is made local, so that a program's `malloc` is not taken for libc's. Common
// symbols cannot be local, and -d gives them a place first.
#define WRITES_ASSEMBLY(triple, flags, emulator)                                                   \
  .source_file = "test.sy", .output_file = "test.s", .kind = OUTPUT_ASSEMBLY, .target = triple,    \
  .compile = "{compiler} -S -o {output} {source} {flags}",                                         \
  .link = {triple "-gcc " flags " -r -nostdlib -Wl,-d {output} -o test.o",                         \
           triple "-objcopy --keep-global-symbol=main test.o",                                     \
           triple "-gcc -static test.o {runtime} -o {program}"},                                   \
  .run = emulator " {program}"

static const Preset PRESETS[] = {
    {.name = "lli",
     .summary = "LLVM IR that holds its own runtime",
     CALLED_AS_USUAL,
     .output_file = "test.ll",
     .run = "lli {output}"},
    {.name = "llvm",
     .summary = "LLVM IR, linked with sysyc's runtime",
     CALLED_AS_USUAL,
     .output_file = "test.ll",
     LINKS_IR},
    {.name = "buaa",
     .summary = "the same, from testfile.txt to llvm_ir.txt or error.txt",
     .source_file = "testfile.txt",
     .output_file = "llvm_ir.txt",
     .compile = "{compiler} {flags}",
     LINKS_IR},
    {.name = "riscv",
     .summary = "RISC-V assembly, run under qemu",
     WRITES_ASSEMBLY("riscv64-linux-gnu", "", "qemu-riscv64")},
    {.name = "aarch64",
     .summary = "AArch64 assembly, run under qemu",
     WRITES_ASSEMBLY("aarch64-linux-gnu", "", "qemu-aarch64")},
    {.name = "arm",
     .summary = "32-bit ARM assembly, run under qemu",
     WRITES_ASSEMBLY("arm-linux-gnueabihf", "-march=armv7ve+simd", "qemu-arm")},
    {.name = "exe",
     .summary = "an executable",
     CALLED_AS_USUAL,
     .output_file = "./test",
     .kind = OUTPUT_EXECUTABLE,
     .run = "{output}"},
};

const Preset *preset_at(size_t position) {
  return position < ARRAY_LENGTH(PRESETS) ? &PRESETS[position] : nullptr;
}

const Preset *find_preset(const char *name) {
  for (size_t i = 0; i < ARRAY_LENGTH(PRESETS); i++)
    if (strcmp(PRESETS[i].name, name) == 0) return &PRESETS[i];
  cannot_grade("there is no preset '%s'; see 'sysy-grade --help'", name);
}

const Preset *preset_for_machine_in(const char *text) {
  for (size_t i = 0; i < ARRAY_LENGTH(PRESETS); i++)
    if (PRESETS[i].target && starts_with(text, PRESETS[i].name)) return &PRESETS[i];
  return nullptr;
}

const Stage *find_stage(const char *name) {
  static const Stage STAGES[] = {{"lexer", "lexer.txt", "^RBRACE [}]$", "a", true},
                                 {"parser", "parser.txt", "^<CompUnit>$", "aijk", true},
                                 {"symbols", "symbol.txt",
                                  "^[0-9]+ [^ ]+ (Const|Static)?(Int|Char|Void)(Array|Func)?$",
                                  nullptr, false}};
  for (size_t i = 0; i < ARRAY_LENGTH(STAGES); i++)
    if (strcmp(STAGES[i].name, name) == 0) return &STAGES[i];
  cannot_grade("there is no stage '%s'; the stages are lexer, parser and symbols", name);
}
