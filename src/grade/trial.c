// Runs a toolchain's commands one after another, and turns each way of failing into its verdict.
#include "grade/trial.h"

#include "grade/compare.h"
#include "grade/complaint.h"
#include "grade/files.h"
#include "grade/ir_text.h"
#include "grade/stage.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

enum { SHOWN_OF_ERROR_FILE = 60, DETAIL_SIZE = 4096 };

Trial trial_open(Arena *arena, const Course *course, const Toolchain *toolchain, const Case *test) {
  return (Trial){.arena = arena,
                 .course = course,
                 .toolchain = toolchain,
                 .test = test,
                 .folder = make_scratch_folder(arena),
                 .limits = course->options->limits};
}

void trial_close(Trial *trial) {
  remove_tree(trial->folder);
  run_free(&trial->run);
  buffer_free(&trial->output);
  buffer_free(&trial->error_file);
  buffer_free(&trial->expected);
  buffer_free(&trial->transcript);
}

bool give_verdict(Trial *trial, Verdict verdict, const char *format, ...) {
  char detail[DETAIL_SIZE];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(detail, sizeof detail, format, arguments);
  va_end(arguments);
  trial->result = make_result(verdict, text_copy(trial->arena, text_from(detail)));
  return false;
}

// ---- One command.

static const char *trial_path(const Trial *trial, const char *name) {
  return path_in(trial->arena, trial->folder, name);
}

static Words fill_in(const Trial *trial, Words template, Words flags) {
  Arena *arena = trial->arena;
  const Runtime *runtime = runtime_for(trial->course, trial->test->flags);
  const Placeholder placeholders[] = {
      {"{flags}", flags},
      {"{runtime}", one_word(arena, runtime ? runtime->file : "")},
      {"{library}", one_word(arena, runtime ? runtime->library : "")},
      {}};
  return fill_template(arena, template, placeholders);
}

static void transcribe(Trial *trial, Words command) {
  Buffer *transcript = &trial->transcript;
  buffer_string(transcript, "$ ");
  write_for_shell(transcript, command);
  buffer_char(transcript, '\n');
  if (!trial->has_run) write_significant(transcript, text_up_to(text_of(&trial->run.output), MIB));
  write_significant(transcript, text_up_to(text_of(&trial->run.errors), MIB));
  if (trial->run.ending == END_EXITED)
    buffer_format(transcript, "[exit status %d]\n", trial->run.code);
}

// `who` names the command in messages.
static bool run_to_its_end(Trial *trial, const char *who, Words command, const Sandbox *sandbox,
                           Verdict for_crash) {
  const Options *options = trial->course->options;
  Launch launch = {.command = command,
                   .folder = trial->folder,
                   .input = trial->has_run ? trial->test->input : nullptr,
                   .limits = trial->limits};
  supervise_in(sandbox, trial->toolchain->home, launch, &trial->run);
  if (options->keep_folder) transcribe(trial, command);
  if (trial->run.ending == END_EXITED) return true;
  trial->result = result_of_ending(trial->arena, &trial->run, who, launch.limits, for_crash);
  return false;
}

static bool blame_latest_command(Trial *trial, Verdict verdict, const char *complaint) {
  if (*complaint) return give_verdict(trial, verdict, "%s", complaint);
  return give_verdict(trial, verdict, "exit status %d, and no message", trial->run.code);
}

// ---- Compiling.

static Words compiler_flags(const Trial *trial) {
  Words flags = {};
  add_words(trial->arena, &flags, trial->toolchain->flags);
  if (trial->toolchain->is_sysyc)
    add_words(trial->arena, &flags,
              dialect_flags(trial->arena, trial->course->options, trial->test->flags));
  return flags;
}

bool trial_compile(Trial *trial, const char *extra_flag) {
  Arena *arena = trial->arena;
  const Toolchain *toolchain = trial->toolchain;
  if (!copy_file(trial->test->source, trial_path(trial, toolchain->preset.source_file)))
    return give_verdict(trial, VERDICT_BROKEN_CASE, "cannot read it: %s", strerror(errno));
  Words flags = compiler_flags(trial);
  if (toolchain->is_sysyc && extra_flag) add_word(arena, &flags, extra_flag);
  bool has_ended =
      run_to_its_end(trial, "the compiler", fill_in(trial, toolchain->compile, flags),
                     toolchain->home ? trial->course->sandbox : nullptr, VERDICT_COMPILER_CRASH);
  load_untrusted_file(trial_path(trial, BUAA_ERROR_FILE), &trial->error_file);
  load_untrusted_file(trial_path(trial, toolchain->preset.output_file), &trial->output);
  if (has_ended && trial->run.code != 0 && has_crashed(&trial->run))
    return blame_latest_command(trial, VERDICT_COMPILER_CRASH, useful_lines(arena, &trial->run));
  return has_ended;
}

static Text error_list(const Trial *trial) {
  return significant_part(text_of(&trial->error_file));
}

bool was_refused(const Trial *trial) {
  return trial->run.code != 0 || error_list(trial).length > 0;
}

Text reasons_given(const Trial *trial) {
  if (error_list(trial).length) return text_of(&trial->error_file);
  return text_of(trial->run.errors.length ? &trial->run.errors : &trial->run.output);
}

bool check_compiled(Trial *trial) {
  Text errors = error_list(trial);
  if (errors.length)
    return give_verdict(trial, VERDICT_COMPILE_ERROR, BUAA_ERROR_FILE ": %s",
                        printable(trial->arena, take_line(&errors), SHOWN_OF_ERROR_FILE));
  if (was_refused(trial))
    return blame_latest_command(trial, VERDICT_COMPILE_ERROR,
                                useful_lines(trial->arena, &trial->run));
  bool has_output = trial->output.bytes != nullptr;
  return has_output || !trial->toolchain->needs_output ||
         give_verdict(trial, VERDICT_COMPILE_ERROR, "the compiler wrote no %s",
                      trial->toolchain->preset.output_file);
}

// ---- Linking and running.

static Verdict for_bad_output(const Trial *trial) {
  static const Verdict VERDICTS[] = {[OUTPUT_IR] = VERDICT_INVALID_IR,
                                     [OUTPUT_ASSEMBLY] = VERDICT_INVALID_ASSEMBLY,
                                     [OUTPUT_EXECUTABLE] = VERDICT_COMPILE_ERROR};
  return VERDICTS[trial->toolchain->preset.kind];
}

static bool blame_output(Trial *trial) {
  trial->has_run = false;
  return blame_latest_command(trial, for_bad_output(trial),
                              explain_bad_output(trial->arena, &trial->run,
                                                 trial->toolchain->preset.output_file,
                                                 text_of(&trial->output)));
}

// lli looks among its own libraries first, where libc has a getchar and ncurses a getch. Preloading
// puts the runtime before them. The variable is a list, so it cannot hold every path.
static Words with_library_first(const Trial *trial, Words command) {
  const Runtime *runtime = runtime_for(trial->course, trial->test->flags);
  if (!trial->toolchain->loads_library || strpbrk(runtime->library, " :")) return command;
  Words preloading = {};
  ADD_WORDS(trial->arena, &preloading, "/usr/bin/env",
            arena_format(trial->arena, "LD_PRELOAD=%s", runtime->library));
  add_words(trial->arena, &preloading, command);
  return preloading;
}

// `runner` is the name that the command goes by in its messages.
static bool run_program(Trial *trial, Words command, const char *runner) {
  trial->has_run = true;
  bool has_ended =
      run_to_its_end(trial, "the program", command, trial->course->sandbox, VERDICT_CRASH);
  if (has_runner_complained(trial->arena, &trial->run, runner)) return blame_output(trial);
  if (has_ended && text_contains(text_of(&trial->run.errors), ": runtime error: "))
    return blame_latest_command(trial, VERDICT_UNDEFINED, useful_lines(trial->arena, &trial->run));
  return has_ended;
}

static bool link_and_run_with(Trial *trial, Llvm llvm, int needed) {
  const Toolchain *toolchain = trial->toolchain;
  for (int i = 0; i < MOST_LINK_STEPS && toolchain->link[i].count; i++) {
    Words command = call_with_llvm(
        trial->arena, fill_in(trial, toolchain->link[i], toolchain->flags), llvm, needed);
    if (!run_to_its_end(trial, "the linker", command, trial->course->sandbox,
                        for_bad_output(trial)))
      return false;
    if (trial->run.code != 0) return blame_output(trial);
  }
  Words flags = toolchain->runs_source ? compiler_flags(trial) : toolchain->flags;
  Words command = call_with_llvm(trial->arena, fill_in(trial, toolchain->run, flags), llvm, needed);
  return run_program(trial, with_library_first(trial, command), base_name(command.items[0]));
}

static bool give_own_names(Trial *trial) {
  Buffer renamed = {};
  write_with_own_names(&renamed, text_of(&trial->output));
  const char *name = trial->toolchain->preset.output_file;
  // It is removed first, since ext4 would write a file that replaces another to the disk at once.
  const char *path = trial_path(trial, name);
  bool is_written = renamed.length == trial->output.length ||
                    (unlink(path) == 0 && save_file(path, text_of(&renamed)));
  buffer_free(&renamed);
  return is_written ||
         give_verdict(trial, VERDICT_NOT_RUN, "cannot write %s: %s", name, strerror(errno));
}

// IR with typed pointers gets one LLVM only, since a newer one would overlook its mismatched types.
static bool link_and_run_ir(Trial *trial) {
  const Toolchain *toolchain = trial->toolchain;
  Llvms llvms = trial->course->llvms;
  if ((toolchain->link[0].count || links_runtime(toolchain)) && !give_own_names(trial))
    return false;
  const Runtime *runtime = runtime_for(trial->course, trial->test->flags);
  int needed = llvm_version_needed(text_of(&trial->output));
  if (runtime && runtime->llvm_needed > needed) needed = runtime->llvm_needed;
  Words reader = toolchain->link[0].count ? toolchain->link[0] : toolchain->run;
  if (!needed || !is_llvm_tool(reader.items[0])) return link_and_run_with(trial, llvms.items[0], 0);

  give_verdict(trial, VERDICT_NOT_RUN, "the IR needs LLVM %d or later, %s", needed,
               trial->course->options->llvm_version ? "which --llvm-version rules out"
                                                    : "which is not installed");
  VECTOR_EACH (Llvm, llvm, llvms) {
    if (llvm->version < needed) continue;
    if (link_and_run_with(trial, *llvm, needed)) return true;
    if (trial->result.verdict != VERDICT_INVALID_IR) break;
  }
  return false;
}

// A compiler of the assistant's, such as gcc, may write an executable whatever the preset.
static bool has_written_executable(const Trial *trial) {
  return !trial->toolchain->home &&
         access(trial_path(trial, trial->toolchain->preset.output_file), X_OK) == 0;
}

bool trial_link_and_run(Trial *trial) {
  const Preset *preset = &trial->toolchain->preset;
  if (!check_compiled(trial)) return false;
  if (preset->kind != OUTPUT_IR) return link_and_run_with(trial, trial->course->llvms.items[0], 0);
  if (!has_written_executable(trial)) return link_and_run_ir(trial);
  return run_program(trial, one_word(trial->arena, trial_path(trial, preset->output_file)),
                     preset->output_file);
}

bool trial_check_behaviour(Trial *trial) {
  if (trial->toolchain->preset.kind == OUTPUT_STAGE) return trial_check_stage(trial);
  if (!trial_compile(trial, nullptr) || !trial_link_and_run(trial)) return false;
  trial->result = check_output(trial->arena, trial->test, &trial->run);
  trial->result.program_seconds = timed_seconds(&trial->run);
  return has_passed(&trial->result);
}
