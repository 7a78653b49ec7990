// The table of presets, and the filling of their templates.
//
// Commands run in a scratch folder, so a program that the user names by a relative path is looked
// up here, once, from the folder where the grader was started.
#include "grade/toolchain.h"

#include "grade/files.h"
#include "support/process.h"

#include <errno.h>
#include <limits.h>
#include <unistd.h>

#define RISCV "--target=riscv64-linux-gnu"
#define RUNTIME_IR_FILE "runtime.ll"
#define WRITES_IR                                                                                  \
  .runtime_file = RUNTIME_IR_FILE, .sysyc_flags = "", .for_bad_output = VERDICT_INVALID_IR
#define LINKS_IR                                                                                   \
  WRITES_IR, .link = "llvm-link {output} {runtime} -o {program}", .run = "lli {program}"

static const Preset PRESETS[] = {
    {.name = "lli",
     .summary = "LLVM IR that holds its own runtime",
     .source_file = "test.sy",
     .output_file = "test.ll",
     .compile = "{compiler} {source} -o {output} {flags}",
     .run = "lli {output}",
     WRITES_IR},
    {.name = "llvm",
     .summary = "LLVM IR, linked with sysyc's runtime",
     .source_file = "test.sy",
     .output_file = "test.ll",
     .compile = "{compiler} {source} -o {output} {flags}",
     LINKS_IR},
    {.name = "buaa",
     .summary = "the same, from testfile.txt to llvm_ir.txt or error.txt",
     .source_file = "testfile.txt",
     .output_file = "llvm_ir.txt",
     .compile = "{compiler} {flags}",
     LINKS_IR},
    {.name = "riscv",
     .summary = "RISC-V assembly, run under qemu",
     .source_file = "test.sy",
     .output_file = "test.s",
     .runtime_file = "runtime.o",
     .compile = "{compiler} -S -o {output} {source} {flags}",
     .sysyc_flags = "-S " RISCV,
     .compile_runtime = "clang -w -O2 -c " RISCV " " RUNTIME_IR_FILE " -o {runtime}",
     .link = "riscv64-linux-gnu-gcc -static {output} {runtime} -o {program}",
     .run = "qemu-riscv64 {program}",
     .for_bad_output = VERDICT_INVALID_ASSEMBLY},
    {.name = "exe",
     .summary = "an executable",
     .source_file = "test.sy",
     .output_file = "./test",
     .runtime_file = "runtime.o",
     .compile = "{compiler} {source} -o {output} {flags}",
     .sysyc_flags = "--emit=exe",
     .compile_runtime = "clang -w -O2 -c " RUNTIME_IR_FILE " -o {runtime}",
     .run = "{output}",
     .for_bad_output = VERDICT_COMPILE_ERROR},
};

const Preset *preset_at(size_t position) {
  return position < ARRAY_LENGTH(PRESETS) ? &PRESETS[position] : NULL;
}

static const char *advice_for_missing(const char *program) {
  static const char *const ADVICE[][2] = {
      {"lli", "; it is in the package llvm"},
      {"clang", "; it is in the package clang"},
      {"llvm-link", "; it is in the package llvm"},
      {"riscv64-linux-gnu-gcc", "; it is in the package gcc-riscv64-linux-gnu"},
      {"qemu-riscv64", "; it is in the package qemu-user"},
  };
  for (size_t i = 0; i < ARRAY_LENGTH(ADVICE); i++)
    if (strcmp(program, ADVICE[i][0]) == 0) return ADVICE[i][1];
  return "";
}

static const char *absolute(Arena *arena, const char *path) {
  char here[PATH_MAX];
  if (path[0] == '/') return path;
  if (!getcwd(here, sizeof here))
    cannot_grade("cannot tell the current folder: %s", strerror(errno));
  return arena_format(arena, "%s/%s", here, path);
}

static Words one_word(Arena *arena, const char *word) {
  Words words = {0};
  add_word(arena, &words, word);
  return words;
}

static Words make_command(Arena *arena, const char *template, const Placeholder *placeholders) {
  Words words = split_words(arena, template);
  Words command = fill_template(arena, words, placeholders);
  if (!command.count) cannot_grade("a command is empty");
  bool is_made_later = !strcmp(words.items[0], "{output}") || !strcmp(words.items[0], "{program}");
  if (is_made_later) return command;
  const char *program = find_program(arena, command.items[0]);
  if (!program)
    cannot_grade("cannot find the program '%s'%s", command.items[0],
                 advice_for_missing(command.items[0]));
  command.items[0] = absolute(arena, program);
  return command;
}

static bool mentions(const char *template, const char *placeholder) {
  return template && strstr(template, placeholder);
}

// A template of the user's own replaces the preset's.
static void complete_choice(Arena *arena, ToolchainChoice *choice, bool is_sysyc) {
  if (!choice->preset) choice->preset = preset_at(is_sysyc ? 0 : 1);
  if (is_sysyc)
    choice->compile =
        arena_format(arena, "{sysyc} {flags} %s {source} -o {output}", choice->preset->sysyc_flags);
  if (!choice->compile) choice->compile = choice->preset->compile;
  if (!choice->link && (!choice->run || mentions(choice->run, "{program}")))
    choice->link = choice->preset->link;
  if (!choice->run) choice->run = choice->preset->run;
  if (choice->runtime && !is_regular_file(choice->runtime))
    cannot_grade("cannot read the runtime '%s'", choice->runtime);
  if (!choice->compiler && mentions(choice->compile, "{compiler}"))
    cannot_grade("--compile mentions {compiler}, but there is no --compiler");
}

Toolchain make_toolchain(Arena *arena, ToolchainChoice choice, Words flags) {
  Toolchain toolchain = {.is_sysyc = !choice.compiler && !choice.compile, .flags = flags};
  complete_choice(arena, &choice, toolchain.is_sysyc);
  const Preset *preset = toolchain.preset = choice.preset;
  const char *runtime = choice.runtime ? absolute(arena, choice.runtime) : preset->runtime_file;
  const Placeholder here[] = {{"{here}", one_word(arena, absolute(arena, "."))}, {0}};
  Words compiler = split_words(arena, choice.compiler ? choice.compiler : "");
  const Placeholder placeholders[] = {
      here[0],
      {"{compiler}", fill_template(arena, compiler, here)},
      {"{sysyc}", one_word(arena, choice.sysyc)},
      {"{source}", one_word(arena, preset->source_file)},
      {"{output}", one_word(arena, preset->output_file)},
      {"{runtime}", one_word(arena, runtime)},
      {"{program}", one_word(arena, "./program")},
      {0},
  };
  toolchain.compile = make_command(arena, choice.compile, placeholders);
  if (choice.link) toolchain.link = make_command(arena, choice.link, placeholders);
  toolchain.run = make_command(arena, choice.run, placeholders);
  toolchain.needs_output = mentions(choice.link, "{output}") || mentions(choice.run, "{output}");
  bool needs_runtime = mentions(choice.compile, "{runtime}") ||
                       mentions(choice.link, "{runtime}") || mentions(choice.run, "{runtime}");
  if (needs_runtime && !choice.runtime) {
    toolchain.write_runtime =
        make_command(arena, "{sysyc} {flags} --emit=runtime -o " RUNTIME_IR_FILE, placeholders);
    if (preset->compile_runtime)
      toolchain.compile_runtime = make_command(arena, preset->compile_runtime, placeholders);
  }
  return toolchain;
}
