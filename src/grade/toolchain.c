// Commands run in a scratch folder, so a program that the user names by a relative path is looked
// up here, from the folder where the grader was started or from the submission's.
#include "grade/toolchain.h"

#include "grade/files.h"
#include "support/process.h"

#include <unistd.h>

// Before this version, lli's default JIT does not verify the IR, and so llvm-link has to.
enum { OLDEST_LOADING_LLVM = 13 };

static const char *package_of(Arena *arena, const char *program) {
  const char *dash = strrchr(program, '-');
  if (strcmp(program, "clang") == 0 || strcmp(program, "unzip") == 0) return program;
  if (is_llvm_tool(program)) return "llvm";
  if (starts_with(program, "qemu-")) return "qemu-user";
  if (!dash || !preset_for_machine_in(program)) return nullptr;
  return arena_format(arena, "gcc-%.*s", (int)(dash - program), program);
}

const char *fault_of_program(Arena *arena, const char *path, const char *name) {
  if (find_program(arena, path)) return nullptr;
  name = printable_name(arena, name);
  if (strchr(path, '/') && is_regular_file(path))
    return arena_format(arena, "'%s' is not executable; chmod +x makes it so", name);
  if (!strchr(path, '/') && is_regular_file(path))
    return arena_format(arena, "cannot find the program '%s'; the one here is ./%s", name, name);
  const char *package = package_of(arena, name);
  return arena_format(arena, "cannot find the program '%s'%s%s", name,
                      package ? "; it is in the package " : "", package ? package : "");
}

const char *require_program(Arena *arena, const char *name) {
  const char *fault = fault_of_program(arena, name, name);
  if (fault) cannot_grade("%s", fault);
  return absolute_path(arena, find_program(arena, name));
}

static Words fill_command(Arena *arena, const char *template, const Placeholder *placeholders) {
  Words command = fill_template(arena, split_words(arena, template), placeholders);
  if (!command.count) cannot_grade("a command is empty");
  return command;
}

// LLVM's tools keep their plain names, since the version is chosen for each case.
static Words make_command(Arena *arena, const char *template, const Placeholder *placeholders,
                          Llvm llvm) {
  Words command = fill_command(arena, template, placeholders);
  const char *first = split_words(arena, template).items[0];
  if (strcmp(first, "{output}") == 0 || strcmp(first, "{program}") == 0) return command;
  const char *path = require_program(arena, call_with_llvm(arena, command, llvm, 0).items[0]);
  if (!is_llvm_tool(first)) command.items[0] = path;
  return command;
}

bool links_with(const Toolchain *toolchain, const char *placeholder) {
  for (int i = 0; i < MOST_LINK_STEPS; i++)
    if (mentions(toolchain->link[i], placeholder)) return true;
  return mentions(toolchain->run, placeholder);
}

bool uses_placeholder(const Toolchain *toolchain, const char *placeholder) {
  return mentions(toolchain->compile, placeholder) || links_with(toolchain, placeholder);
}

bool links_runtime(const Toolchain *toolchain) {
  return links_with(toolchain, "{runtime}") || links_with(toolchain, "{library}");
}

static bool says(const char *template, const char *placeholder) {
  return template && strstr(template, placeholder);
}

// A link command of the user's own may be for another machine than the preset's.
static void follow_linker(Arena *arena, Preset *preset, const char *link) {
  Words words = split_words(arena, link);
  const Preset *machine = words.count ? preset_for_machine_in(base_name(words.items[0])) : nullptr;
  VECTOR_EACH (const char *, word, words)
    if (preset->kind == OUTPUT_ASSEMBLY && starts_with(*word, "--target="))
      machine = preset_for_machine_in(strchr(*word, '=') + 1);
  if (!machine || preset->kind == OUTPUT_EXECUTABLE) return;
  preset->kind = machine->kind;
  preset->target = machine->target;
}

// A template of the user's own replaces the preset's.
static Preset adapt_preset(Arena *arena, ToolchainChoice choice, Llvm llvm) {
  Preset preset = *choice.preset;
  if (choice.stage)
    preset = (Preset){.source_file = preset.source_file,
                      .output_file = choice.stage->file,
                      .kind = OUTPUT_STAGE,
                      .compile = preset.compile};
  bool loads = preset.load && !choice.link && !choice.run && llvm.version >= OLDEST_LOADING_LLVM &&
               find_program(arena, "cc");
  if (loads || choice.link || (choice.run && !says(choice.run, "{program}")))
    for (int i = 0; i < MOST_LINK_STEPS; i++) preset.link[i] = i ? nullptr : choice.link;
  if (loads) preset.run = choice.is_timed ? preset.load : preset.load_quickly;
  if (choice.run) preset.run = choice.run;
  if (choice.compile) preset.compile = choice.compile;
  if (choice.link) follow_linker(arena, &preset, choice.link);
  return preset;
}

// Commands of the user's own may be for anything, such as a MIPS simulator.
static bool suits_sysyc(const Toolchain *toolchain, ToolchainChoice choice) {
  static const char *const READS_IR[] = {"lli", "llvm-", "llc", "clang", nullptr};
  if (toolchain->preset.kind == OUTPUT_EXECUTABLE || choice.stage) return false;
  Words first_step = toolchain->link[0].count ? toolchain->link[0] : toolchain->run;
  const char *tool = base_name(first_step.items[0]);
  return !choice.run || (links_runtime(toolchain) && !choice.runtime) ||
         text_starts_with_any(text_from(tool), READS_IR) || preset_for_machine_in(tool);
}

static Words sysyc_command(Arena *arena, const Toolchain *toolchain, ToolchainChoice choice) {
  const Preset *preset = &toolchain->preset;
  Words command = one_word(arena, require_program(arena, choice.sysyc));
  if (links_runtime(toolchain)) add_word(arena, &command, "--runtime=declare");
  add_word(arena, &command, "{flags}");
  if (preset->kind == OUTPUT_EXECUTABLE) add_word(arena, &command, "--emit=exe");
  if (choice.stage)
    ADD_WORDS(arena, &command, arena_format(arena, "--emit=buaa-%s", choice.stage->name),
              "--error-format=buaa");
  if (preset->kind == OUTPUT_ASSEMBLY)
    ADD_WORDS(arena, &command, "-S", arena_format(arena, "--target=%s", preset->target));
  ADD_WORDS(arena, &command, preset->source_file, "-o", preset->output_file);
  return command;
}

Toolchain make_toolchain(Arena *arena, ToolchainChoice choice, Llvm llvm, Words flags) {
  Toolchain toolchain = {.preset = adapt_preset(arena, choice, llvm),
                         .flags = flags,
                         .is_sysyc = !choice.compiler && !choice.compile,
                         .has_own_link = choice.link != nullptr};
  const Preset *preset = &toolchain.preset;
  toolchain.loads_library =
      preset->load && (preset->run == preset->load || preset->run == preset->load_quickly);
  if (!choice.compiler && says(choice.compile, "{compiler}"))
    cannot_grade("--compile mentions {compiler}, but there is no --compiler");
  const char *sysyc = find_program(arena, choice.sysyc);
  const Placeholder placeholders[] = {
      {"{here}", one_word(arena, absolute_path(arena, "."))},
      {"{compiler}", split_words(arena, choice.compiler ? choice.compiler : "")},
      {"{sysyc}", one_word(arena, sysyc ? absolute_path(arena, sysyc) : choice.sysyc)},
      {"{source}", one_word(arena, preset->source_file)},
      {"{output}", one_word(arena, preset->output_file)},
      {"{program}", one_word(arena, "./program")},
      {},
  };
  toolchain.needs_output =
      choice.stage || says(preset->link[0], "{output}") || says(preset->run, "{output}");
  toolchain.runs_source = says(preset->run, "{source}");
  for (int i = 0; i < MOST_LINK_STEPS && preset->link[i]; i++)
    toolchain.link[i] = make_command(arena, preset->link[i], placeholders, llvm);
  if (preset->run) toolchain.run = make_command(arena, preset->run, placeholders, llvm);
  toolchain.suits_sysyc = suits_sysyc(&toolchain, choice);
  toolchain.compile = toolchain.is_sysyc ? sysyc_command(arena, &toolchain, choice)
                                         : fill_command(arena, preset->compile, placeholders + 1);
  return toolchain;
}

Toolchain with_compiler(Arena *arena, ToolchainChoice choice, Llvm llvm, const char *command,
                        Words flags) {
  bool is_template = says(command, "{source}");
  choice.compile = is_template ? command : nullptr;
  choice.compiler = is_template ? nullptr : command;
  Toolchain toolchain = make_toolchain(arena, choice, llvm, flags);
  place_compiler(arena, &toolchain, absolute_path(arena, "."), false);
  toolchain.compile.items[0] = require_program(arena, toolchain.compile.items[0]);
  return toolchain;
}

static bool is_case_file(const Toolchain *toolchain, const char *word) {
  return strcmp(word, toolchain->preset.source_file) == 0 ||
         strcmp(word, toolchain->preset.output_file) == 0;
}

void place_compiler(Arena *arena, Toolchain *toolchain, const char *folder, bool is_submission) {
  const Placeholder here[] = {{"{here}", one_word(arena, folder)}, {}};
  Words command = toolchain->compile = fill_template(arena, toolchain->compile, here);
  for (uint32_t i = 0; i < command.count; i++) {
    const char *word = command.items[i];
    if (!*word || *word == '/' || is_case_file(toolchain, word)) continue;
    const char *placed = path_in(arena, folder, starts_with(word, "./") ? word + 2 : word);
    bool is_path =
        i == 0 ? strchr(word, '/') != nullptr : is_submission && access(placed, F_OK) == 0;
    if (is_path) command.items[i] = placed;
  }
}
