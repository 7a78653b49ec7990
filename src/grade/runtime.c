// A runtime is compiled once for the whole run. As a shared library, lli loads it beside a
// program, which saves starting llvm-link and compiling the runtime again for every case.
#include "grade/runtime.h"

#include "grade/complaint.h"
#include "grade/files.h"
#include "grade/ir_text.h"
#include "grade/signals.h"

typedef struct {
  Arena *arena;
  const Course *course;
  const char *folder;
} Workshop;

static bool is_ir_file(const char *path) {
  return ends_with(path, ".ll") || ends_with(path, ".bc");
}

static int llvm_needed_by(const char *path) {
  Buffer text = {};
  int needed =
      ends_with(path, ".ll") && load_file(path, &text) ? llvm_version_needed(text_of(&text)) : 0;
  buffer_free(&text);
  return needed;
}

// Runs the command with `-o NAME` added, and returns the path of that file.
static const char *make_file(const Workshop *shop, Words command, int llvm_needed,
                             const char *name) {
  Arena *arena = shop->arena;
  command =
      call_with_llvm(arena, command, preferred_llvm(shop->course->llvms, llvm_needed), llvm_needed);
  command.items[0] = require_program(arena, command.items[0]);
  ADD_WORDS(arena, &command, "-o", name);
  Run run = {};
  supervise((Launch){.command = command, .folder = shop->folder, .limits = OWN_LIMITS}, &run);
  honour_interruption();
  if (!run_succeeded(&run))
    cannot_grade("%s cannot make the runtime: %s", base_name(command.items[0]),
                 useful_lines(arena, &run));
  run_free(&run);
  return path_in(arena, shop->folder, name);
}

static const char *convert(const Workshop *shop, const char *tool, const char *input,
                           const char *name) {
  const Placeholder file[] = {{"{input}", one_word(shop->arena, input)}, {}};
  Words command = fill_template(shop->arena, split_words(shop->arena, tool), file);
  return make_file(shop, command, llvm_needed_by(input), name);
}

static const char *target_flag(const Workshop *shop) {
  const char *target = shop->course->tested.preset.target;
  return target ? arena_format(shop->arena, "--target=%s", target) : "";
}

static const char *write_sysyc_runtime(const Workshop *shop, const char *case_flags) {
  Arena *arena = shop->arena;
  Words command = one_word(arena, shop->course->options->choice.sysyc);
  add_words(arena, &command, dialect_flags(arena, shop->course->options, case_flags));
  add_words(arena, &command, split_words(arena, target_flag(shop)));
  add_word(arena, &command, "--emit=runtime");
  return make_file(shop, command, 0, "runtime.ll");
}

// A link command of the user's own gets the user's own file as it is, unless that cannot work.
static const char *as_linker_input(const Workshop *shop, const char *file) {
  Arena *arena = shop->arena;
  const Toolchain *tested = &shop->course->tested;
  bool is_c = ends_with(file, ".c");
  if (is_c && tested->link[0].count &&
      starts_with(base_name(tested->link[0].items[0]), "llvm-link"))
    return convert(shop, "clang -w -O2 -S -emit-llvm {input}", file, "course.ll");
  bool is_untouched = shop->course->options->choice.runtime &&
                      (tested->has_own_link || tested->preset.kind == OUTPUT_EXECUTABLE);
  if (is_untouched || tested->preset.kind == OUTPUT_IR || (!is_c && !is_ir_file(file))) return file;
  const char *tool = is_c ? arena_format(arena, "%s-gcc -w -O2 -c {input}", tested->preset.target)
                          : arena_format(arena, "clang -w -O2 -c %s {input}", target_flag(shop));
  return convert(shop, tool, file, "runtime.o");
}

static const char *as_shared_library(const Workshop *shop, const char *file) {
  if (ends_with(file, ".so")) return file;
  if (is_ir_file(file))
    file = convert(shop, "llc -O2 -relocation-model=pic -filetype=obj {input}", file, "shared.o");
  const char *tool = ends_with(file, ".a")
                         ? "cc -shared -Wl,--whole-archive {input} -Wl,--no-whole-archive -lm"
                         : "cc -w -O2 -fPIC -shared {input} -lm";
  return convert(shop, tool, file, "runtime.so");
}

// With the preset exe, the student's compiler links. It is handed a linker script, which keeps the
// program's names out of the dynamic symbols, and so out of a shared runtime's reach. A static link
// gets an archive. Where the linker takes no scripts, the object stays.
static const char *as_linker_script(const Workshop *shop, const char *ir, const char *object) {
  Arena *arena = shop->arena;
  const char *shared = path_in(arena, shop->folder, "libsysyrt.so"),
             *script = path_in(arena, shop->folder, "script.o");
  const char *text = arena_format(
      arena, "SEARCH_DIR(\"%s\") INPUT(-lsysyrt) VERSION { { local: *; }; }\n", shop->folder);
  const char *steps =
      "ar rc libsysyrt.a \"$1\" && llc -relocation-model=pic -filetype=obj \"$0\" -o shared.o &&"
      " cc -shared shared.o -lm \"-Wl,-soname,$2\" -o \"$2\" &&"
      " echo 'int main(void) { return 0; }' >main.c && cc main.c script.o -o main";
  Launch launch = {.folder = shop->folder, .limits = OWN_LIMITS};
  ADD_WORDS(arena, &launch.command, "/bin/sh", "-c", steps, ir, object, shared);
  Run run = {};
  save_file(script, text_from(text));
  supervise(launch, &run);
  bool is_taken = run_succeeded(&run);
  run_free(&run);
  return is_taken ? script : object;
}

static bool is_used(const Course *course, const char *placeholder) {
  return uses_placeholder(&course->tested, placeholder) ||
         uses_placeholder(&course->baseline, placeholder);
}

static const char *folder_of_runtimes(Arena *arena) {
  return path_in(arena, scratch_root(), "runtimes");
}

Runtime make_runtime(Arena *arena, const Course *course, const char *case_flags) {
  Runtime runtime = {.flags = case_flags, .file = "", .library = ""};
  if (!is_used(course, "{runtime}") && !is_used(course, "{library}")) return runtime;
  Workshop shop = {arena, course,
                   arena_format(arena, "%s/%u", folder_of_runtimes(arena), course->runtimes.count)};
  make_folders(arena, shop.folder);
  const char *original = course->options->choice.runtime;
  if (!original) original = write_sysyc_runtime(&shop, case_flags);
  if (is_used(course, "{runtime}")) runtime.file = as_linker_input(&shop, original);
  if (*runtime.file && course->tested.preset.kind == OUTPUT_EXECUTABLE &&
      !course->options->choice.runtime)
    runtime.file = as_linker_script(&shop, original, runtime.file);
  if (is_used(course, "{library}")) runtime.library = as_shared_library(&shop, original);
  if (links_with(&course->tested, "{runtime}")) runtime.llvm_needed = llvm_needed_by(runtime.file);
  return runtime;
}

// Of the folder of the course's library, only the headers: it may well hold the tests.
Words files_of_runtimes(Arena *arena, const Course *course) {
  Words files = one_word(arena, folder_of_runtimes(arena)), beside;
  const char *own = course->options->choice.runtime;
  if (!own || !course->runtimes.count) return files;
  const Runtime *runtime = course->runtimes.items;
  if (strcmp(runtime->file, own) != 0 && strcmp(runtime->library, own) != 0) return files;
  add_word(arena, &files, own);
  list_folder(arena, folder_of(arena, own), &beside);
  VECTOR_EACH (const char *, name, beside)
    if (ends_with(*name, ".h"))
      add_word(arena, &files, path_in(arena, folder_of(arena, own), *name));
  return files;
}
