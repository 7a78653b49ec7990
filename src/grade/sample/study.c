// Examining a sample, from the top. Each check is made at its strictest first. If only a milder one
// passes, the sample takes a liberty.
#include "grade/sample/study.h"

#include "frontend/frontend.h"
#include "grade/signals.h"
#include "irgen/irgen.h"

#include <ctype.h>

enum {
  STEPS_AT_A_TIME = 20000,
  STEPS_BETWEEN_LOOKS = 500 * STEPS_AT_A_TIME, // for an interruption
  STACK_BYTES = 256 << 20,
  MODEST_LOCAL_BYTES = 1 << 20,
};

const char *liberty_text(Liberty liberty) {
#define X(id, text) text,
  static const char *const TEXTS[] = {LIBERTIES(X)};
#undef X
  return TEXTS[liberty];
}

void take_liberty(Study *study, Liberty liberty) {
  study->findings.liberties |= 1U << liberty;
}

void note_trait(Study *study, Trait trait, bool is_exercised) {
  uint8_t *presence = &study->findings.traits.of[trait];
  if (*presence != EXERCISED) *presence = is_exercised ? EXERCISED : WRITTEN;
}

// ---- Checking.

static bool is_doubtful(DiagnosticKind kind) {
  return kind == WARN_MISSING_RETURN || kind == WARN_DIVISION_BY_ZERO || kind == WARN_OVERFLOW ||
         kind == WARN_ARRAY_BOUNDS;
}

static bool check(Study *study, Language language) {
  const char *text = study->sample.source;
  Source *source = source_from_text(study->arena, "line", text, (uint32_t)strlen(text));
  Diagnostics diagnostics = {.arena = study->arena, .source = source};
  study->program = frontend_analyse(study->arena, language, &diagnostics);
  study->findings.fault = nullptr;
  VECTOR_EACH (Diagnostic *, each, diagnostics.list) {
    const Diagnostic *diagnostic = *each;
    if (is_doubtful(diagnostic->kind)) take_liberty(study, LIBERTY_DOUBTFUL_CODE);
    if (diagnostic->is_error && !study->findings.fault)
      study->findings.fault =
          arena_format(study->arena, "line %u: error: %s",
                       source_position(source, diagnostic->caret).line, diagnostic->message);
  }
  return study->program != nullptr;
}

static bool is_legal(Study *study, const Dialect *dialect) {
  if (check(study, (Language){dialect, .pedantic = true})) return true;
  take_liberty(study, LIBERTY_GRAMMAR);
  return check(study, (Language){dialect, .pedantic = false});
}

// ---- Running.

typedef struct {
  uint64_t granted, most;
  RunSettings special;
} Allowance;

static uint64_t grant_steps(void *observer, size_t call_depth) {
  (void)call_depth;
  Allowance *allowance = observer;
  if (allowance->granted >= allowance->most) return 0;
  allowance->granted += STEPS_AT_A_TIME;
  return allowance->granted % STEPS_BETWEEN_LOOKS == 0 && is_interrupted() ? 0 : STEPS_AT_A_TIME;
}

static void pass_probe_on(void *observer, const int64_t *arguments) {
  const Allowance *allowance = observer;
  allowance->special.on_probe(allowance->special.observer, arguments);
}

// "line:3:12: runtime error: ..." becomes "line 3: ...".
static const char *describe_fault(Study *study, RunResult result, const char *report) {
  if (result.ending == ENDED_BY_STEPS) return "it runs for too long";
  const char *error = strstr(report, "runtime error: ");
  if (!error) return "it needs too much memory";
  error += strlen("runtime error: ");
  return arena_format(study->arena, "line %u: undefined behaviour: %.*s",
                      source_position(study->program->source, result.offset).line,
                      (int)strcspn(error, "\n"), error);
}

RunResult run_on_input(Study *study, const Module *module, RunSettings settings, uint64_t steps,
                       Findings *outcome) {
  Allowance allowance = {.most = steps, .special = settings};
  Buffer output = {}, errors = {};
  char *input = (char *)study->sample.input;
  settings.dialect = study->program->dialect;
  settings.source = study->program->source;
  settings.input = *input ? fmemopen(input, strlen(input), "r") : fopen("/dev/null", "r");
  settings.output = open_memstream(&output.bytes, &output.length);
  settings.errors = open_memstream(&errors.bytes, &errors.length);
  if (!settings.input || !settings.output || !settings.errors) out_of_memory();
  settings.stack_bytes = STACK_BYTES;
  settings.more_steps = grant_steps;
  settings.on_probe = pass_probe_on;
  settings.observer = &allowance;
  RunResult result = interpret(module, &settings);
  if (outcome) study->input_used = (size_t)ftell(settings.input);
  fclose(settings.input);
  fclose(settings.output);
  fclose(settings.errors);
  if (outcome) {
    outcome->fault =
        result.ending == ENDED_BY_RETURN ? nullptr : describe_fault(study, result, errors.bytes);
    outcome->is_too_long = result.ending == ENDED_BY_STEPS;
    study->fault_offset = outcome->fault && !outcome->is_too_long ? result.offset : 0;
    outcome->output = arena_copy_text(study->arena, output.bytes, output.length);
    outcome->output_length = output.length;
    outcome->status = result.status;
    outcome->steps = allowance.granted;
  }
  free(output.bytes);
  free(errors.bytes);
  return result;
}

// A construct, or a jump that lowering has added, may stand at the place of code that never ran.
static bool belongs_to_its_place(const Inst *inst) {
  if (inst->op == OP_EXIT || inst->op == OP_REPEAT) return inst->flags & IS_STATEMENT;
  return !ir_has_trait(inst, IS_CONSTRUCT) && inst->op != OP_ALLOCA;
}

static void sum_counts(Study *study, const Module *module, const uint64_t *counts) {
  uint32_t size = study->program->source->length + 2;
  uint32_t *code = study->code_before = ARENA_ARRAY(study->arena, uint32_t, size);
  uint32_t *run = study->run_before = ARENA_ARRAY(study->arena, uint32_t, size);
  VECTOR_EACH (Function *, function, module->functions) {
    EACH_NESTED_INST (inst, &(*function)->body) {
      if (!belongs_to_its_place(inst)) continue;
      code[inst->origin.offset + 1]++;
      run[inst->origin.offset + 1] += counts[inst->id] > 0;
    }
  }
  for (uint32_t i = 1; i < size; i++) {
    code[i] += code[i - 1];
    run[i] += run[i - 1];
  }
}

static Ending run_checked(Study *study, SanitizeLevel level, uint64_t steps) {
  const Module *module =
      generate_ir(study->arena, study->program, &(IrgenSettings){.sanitize = level});
  RunSettings settings = {.counts = ARENA_ARRAY(study->arena, uint64_t, module->inst_count)};
  Ending ending = run_on_input(study, module, settings, steps, &study->findings).ending;
  sum_counts(study, module, settings.counts);
  return ending;
}

static bool is_text(const char *bytes, size_t length) {
  for (size_t i = 0; i < length; i++)
    if (!isprint((unsigned char)bytes[i]) && bytes[i] != '\n' && bytes[i] != '\t') return false;
  return true;
}

Study *study_sample(Arena *arena, const Dialect *dialect, Sample sample, Patience patience) {
  Study *study = ARENA_NEW(arena, Study);
  *study = (Study){.arena = arena,
                   .sample = sample,
                   .lexemes = split_code(arena, sample.source),
                   .term_of = {.arena = arena}};
  if (!is_legal(study, dialect)) return study;
  if (run_checked(study, SANITIZE_ALL, patience.steps) == ENDED_BY_CHECK) {
    take_liberty(study, LIBERTY_WRAPPING);
    run_checked(study, SANITIZE_UNDEFINED, patience.steps);
  }
  if (study->program->local_array_bytes > MODEST_LOCAL_BYTES) take_liberty(study, LIBERTY_STACK);
  if (!is_text(study->findings.output, study->findings.output_length))
    take_liberty(study, LIBERTY_UNPRINTABLE);
  outline(study);
  take_census(study);
  check_order(study);
  if (!study->findings.fault) watch_values(study, patience.watched_steps);
  return study;
}

Specimen examine(Arena *arena, const Dialect *dialect, Sample sample, Patience patience) {
  return (Specimen){sample, study_sample(arena, dialect, sample, patience)->findings};
}
