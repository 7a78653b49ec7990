// The search. Coarse passes run until they find nothing, and again after each finer one that has
// found something. A candidate must weigh less than the best so far, and so the search ends.
#include "grade/reducer/edits.h"

#include "grade/signals.h"

#include <ctype.h>

enum {
  // Its edits are first tried all at once, then by halves, and so on.
  IN_BULK = 1,
  IS_COARSE = 2,
  EDITS_INPUT = 4,
  // It runs only when no other finds anything.
  IS_LAST_RESORT = 8,
  // Its candidates need not weigh less than the best so far. It runs once, at the start or the end.
  MAY_GROW = 16,
};

typedef struct {
  Pass *propose;
  unsigned manner;
} Step;

static const Step STEPS[] = {
    {drop_remarks, IS_COARSE | IN_BULK},
    {drop_unreached, IS_COARSE | IN_BULK},
    {drop_unused, IS_COARSE | IN_BULK},
    {drop_unread_input, IS_COARSE | EDITS_INPUT},
    {drop_statements, IS_COARSE | IN_BULK},
    {expand_calls, 0},
    {unwrap_statements, 0},
    {show_values_sooner, 0},
    {replace_reads, IN_BULK},
    {replace_invariants, IN_BULK},
    {drop_list_items, IN_BULK},
    {simplify_variables, 0},
    {simplify_expressions, 0},
    {shrink_literals, 0},
    {drop_input_words, IN_BULK | EDITS_INPUT},
    {shrink_input_numbers, EDITS_INPUT},
    {drop_lines, IS_LAST_RESORT | IN_BULK},
    {join_declarations, IS_LAST_RESORT},
    {shorten_names, MAY_GROW},
    {tidy_gaps, MAY_GROW | IN_BULK},
};

enum {
  // A pass in bulk gives up where its edits would make more chunks than this.
  MOST_CHUNKS = 2048,
  // A candidate may run twice as long as the best so far, and this much more. Many never end.
  SPARE_STEPS = 100000,
  MOST_TRACED_FUNCTIONS = 64,
};

// A study and the memory that it lives in.
typedef struct {
  Arena arena;
  Study *study;
  uint32_t first_edit;
  uint64_t digest, digest_of_edits;
} Slot;

typedef struct {
  Arena *arena;
  const Dialect *dialect;
  Judge judge;
  Slot *best, **candidates;
  Specimen *specimens; // of the candidates
  uint64_t weight;     // of the best
  bool is_tidy;        // laying the best out has not spoilt it
  bool is_over;
  Map is_spent; // the digests of candidates that were of no use
  // Edits that have lost the failure, by their text. Most would lose it again after a change
  // elsewhere, and so they wait until nothing else is left.
  Map has_lost;
  Specimens history;
} Reducer;

// ---- Weight: how much there is to understand.

enum {
  OF_LEXEME = 32,
  OF_NAME = 6 * OF_LEXEME,   // more than any number, or than printing in place of assigning
  OF_GLOBAL = 4 * OF_LEXEME, // more than the `= 0` that a local needs
  OF_BRANCH = 2 * OF_LEXEME,
  OF_LOOP = 8 * OF_LEXEME,
  OF_FUNCTION = 64 * OF_LEXEME, // more than inlining adds
};

static uint64_t weight_of_number(const char *text) {
  char *end = nullptr;
  uint64_t weight = OF_LEXEME;
  for (unsigned long value = strtoul(text, &end, 10); value; value /= 2) weight++;
  bool is_plain = !*end && (*text != '0' || !text[1]);
  return is_plain ? weight : weight + OF_LEXEME + strlen(text);
}

static uint64_t weight_of_lexeme(const Dialect *dialect, const Lexeme *lexeme) {
  switch (lexeme->kind) {
  case LEXEME_NUMBER: return weight_of_number(lexeme->text);
  case LEXEME_NAME:
    if (is_spelt(lexeme, "printf")) return OF_LEXEME;
    if (is_spelt(lexeme + 1, "(") && lexeme[-1].kind == LEXEME_KEYWORD && lexeme[1].partner &&
        is_spelt(lexeme[1].partner + 1, "{"))
      return OF_FUNCTION;
    const RuntimeName *library = dialect_function(dialect, lexeme->text);
    return library && !is_input(library->builtin) ? OF_LEXEME : OF_NAME;
  case LEXEME_KEYWORD:
    if (is_spelt(lexeme, "while") || is_spelt(lexeme, "for")) return OF_LOOP;
    return is_spelt(lexeme, "if") ? OF_BRANCH : OF_LEXEME + strlen(lexeme->text);
  default: return OF_LEXEME + strlen(lexeme->text) - 1;
  }
}

static uint64_t weight_of(Arena *arena, const Dialect *dialect, Sample sample) {
  Lexemes lexemes = split_code_and_remarks(arena, sample.source);
  uint64_t weight = 0;
  const Lexeme *top_level = lexemes.items; // where that resumes
  for (const Lexeme *lexeme = lexemes.items; lexeme->kind != LEXEME_END; lexeme++) {
    weight += weight_of_lexeme(dialect, lexeme);
    if (lexeme < top_level) continue;
    if (lexeme->kind == LEXEME_NAME) weight += OF_GLOBAL;
    if (lexeme->partner) top_level = lexeme->partner;
  }
  for (const char *next = sample.input; *next; next++)
    weight += isdigit((unsigned char)*next) ? OF_LEXEME / 2 + *next - '0' : 1;
  return weight;
}

// ---- Candidates.

static uint64_t stir(uint64_t digest, const char *text, size_t most_bytes) {
  for (size_t i = 0; i < most_bytes && text[i]; i++) digest = hash_combine(digest, text[i]);
  return hash_combine(digest, 0);
}

static uint64_t digest_of(Sample sample) {
  return stir(stir(1, sample.source, SIZE_MAX), sample.input, SIZE_MAX);
}

// What follows a change tells it from the like change at another place.
static uint64_t digest_of_edits(const char *text, const Edit *edits, uint32_t count) {
  enum { BYTES_OF_CONTEXT = 12 };
  uint64_t digest = 1;
  for (uint32_t i = 0; i < count; i++)
    VECTOR_EACH (const Change, each, edits[i])
      digest = stir(stir(digest, each->text, SIZE_MAX), text + each->span.begin,
                    each->span.end - each->span.begin + BYTES_OF_CONTEXT);
  return digest;
}

static Sample copy_of(Arena *arena, Sample sample) {
  return (Sample){arena_format(arena, "%s", sample.source),
                  arena_format(arena, "%s", sample.input)};
}

static void spend(Reducer *reducer, uint64_t digest) {
  map_put_number(&reducer->is_spent, map_key_of_hash(digest), true);
}

// It must give the compiler no new reason to fail. Wrong code that runs off an open end is one.
static bool is_fair(const Findings *candidate, const Findings *best, Parts parts) {
  return !candidate->fault && !(candidate->liberties & ~best->liberties) &&
         !(parts_needed(&candidate->traits) & ~(parts | parts_needed(&best->traits))) &&
         (!candidate->traits.of[TRAIT_OPEN_END] || best->traits.of[TRAIT_OPEN_END]);
}

// Studies the sample in the slot, unless it is known to be of no use.
static bool is_worth_judging(Reducer *reducer, Slot *slot, Sample sample) {
  const Findings *best = &reducer->best->study->findings;
  slot->digest = digest_of(sample);
  if (map_get(&reducer->is_spent, map_key_of_hash(slot->digest))) return false;
  Patience patience = {2 * best->steps + SPARE_STEPS, USUAL_WATCHED_STEPS};
  slot->study = study_sample(&slot->arena, reducer->dialect, sample, patience);
  if (is_fair(&slot->study->findings, best, reducer->judge.parts)) return true;
  spend(reducer, slot->digest);
  return false;
}

static bool prepare(Reducer *reducer, Slot *slot, Step step, const Edit *edits, uint32_t count) {
  arena_reset(&slot->arena);
  Sample sample = copy_of(&slot->arena, reducer->best->study->sample);
  const char **text = step.manner & EDITS_INPUT ? &sample.input : &sample.source;
  slot->digest_of_edits = digest_of_edits(*text, edits, count);
  if (map_get(&reducer->has_lost, map_key_of_hash(slot->digest_of_edits))) return false;
  *text = edited(&slot->arena, *text, (Span){0, strlen(*text)}, edits, count);
  if (!(step.manner & MAY_GROW) &&
      weight_of(&slot->arena, reducer->dialect, sample) >= reducer->weight)
    return false;
  if (reducer->is_tidy) sample.source = lay_out(&slot->arena, sample.source);
  return is_worth_judging(reducer, slot, sample);
}

static void take_as_best(Reducer *reducer, Slot **slot) {
  Slot *former = reducer->best;
  reducer->best = *slot;
  *slot = former;
  Sample sample = reducer->best->study->sample;
  reducer->weight = weight_of(&reducer->best->arena, reducer->dialect, sample);
  spend(reducer, digest_of(sample));
  Findings findings = reducer->best->study->findings;
  findings.output = arena_copy_text(reducer->arena, findings.output, findings.output_length);
  VECTOR_PUSH(reducer->arena, reducer->history,
              (Specimen){copy_of(reducer->arena, sample), findings});
}

// Returns whether one of them has become the best.
static bool judge_candidates(Reducer *reducer, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    const Study *study = reducer->candidates[i]->study;
    reducer->specimens[i] = (Specimen){study->sample, study->findings};
  }
  int found = reducer->judge.find_failure(reducer->judge.context, reducer->specimens, count);
  reducer->is_over = found == STOP_REDUCING;
  for (uint32_t i = 0; i < (found < 0 ? count : (uint32_t)found); i++) {
    const Slot *slot = reducer->candidates[i];
    spend(reducer, slot->digest);
    map_put_number(&reducer->has_lost, map_key_of_hash(slot->digest_of_edits), true);
  }
  if (found >= 0) take_as_best(reducer, &reducer->candidates[found]);
  return found >= 0;
}

// ---- Passes.

static Editor proposals(const Reducer *reducer, Step step) {
  Editor editor = {.study = reducer->best->study, .outlet = reducer->judge.outlet};
  step.propose(&editor);
  return editor;
}

// Goes through the edits once, so many at a time. After a success, the pass proposes anew and the
// search goes on from the same position.
static void try_in_chunks(Reducer *reducer, Step step, Editor *editor, uint32_t size) {
  for (uint32_t next = 0; next < editor->edits.count && !reducer->is_over;) {
    uint32_t count = 0;
    for (; next < editor->edits.count && count < reducer->judge.width && !is_interrupted();
         next += size) {
      uint32_t left = editor->edits.count - next;
      Slot *slot = reducer->candidates[count];
      slot->first_edit = next;
      count += prepare(reducer, slot, step, editor->edits.items + next, left < size ? left : size);
    }
    if (!judge_candidates(reducer, count)) continue;
    next = reducer->best->first_edit;
    *editor = proposals(reducer, step);
  }
}

// Returns whether it has found anything.
static bool take_step(Reducer *reducer, Step step) {
  uint32_t before = reducer->history.count;
  Editor editor = proposals(reducer, step);
  uint32_t size = step.manner & IN_BULK ? editor.edits.count : 1;
  try_in_chunks(reducer, step, &editor, size);
  // Once a coarse pass has succeeded, the others may have much to sweep away at little cost.
  while (size > 1 && !(step.manner & IS_COARSE && reducer->history.count > before)) {
    size = ((size < editor.edits.count ? size : editor.edits.count) + 1) / 2;
    if (editor.edits.count > (uint64_t)size * MOST_CHUNKS) break;
    try_in_chunks(reducer, step, &editor, size);
  }
  return reducer->history.count > before;
}

static void take_coarse_steps(Reducer *reducer) {
  for (const Step *step = STEPS; step->manner & IS_COARSE;)
    step = take_step(reducer, *step) ? STEPS : step + 1;
}

static bool take_fine_steps(Reducer *reducer) {
  uint32_t before = reducer->history.count;
  for (const Step *step = STEPS; !(step->manner & MAY_GROW); step++) {
    if (step->manner & IS_LAST_RESORT && reducer->history.count > before) break;
    if (!(step->manner & IS_COARSE) && take_step(reducer, *step)) take_coarse_steps(reducer);
  }
  return reducer->history.count > before;
}

// A program that prints only its result needs nearly every statement to get a wrong value there.
// With a trace, it needs only those that lead to the first. A function goes without if its trace
// would take a liberty, as by making the order of two calls matter.
static void try_tracing(Reducer *reducer) {
  Editor editor = proposals(reducer, (Step){.propose = trace_functions});
  Slot *slot = reducer->candidates[0];
  Step step = {.manner = MAY_GROW};
  uint32_t kept = 0;
  for (uint32_t i = 0; i < editor.edits.count && i < MOST_TRACED_FUNCTIONS; i++) {
    editor.edits.items[kept] = editor.edits.items[i];
    kept += editor.edits.items[kept].count &&
            prepare(reducer, slot, step, editor.edits.items, kept + 1);
  }
  if (kept && prepare(reducer, slot, step, editor.edits.items, kept)) judge_candidates(reducer, 1);
}

static void try_tidying(Reducer *reducer) {
  Slot *slot = reducer->candidates[0];
  arena_reset(&slot->arena);
  Sample sample = copy_of(&slot->arena, reducer->best->study->sample);
  sample.source = lay_out(&slot->arena, sample.source);
  reducer->is_tidy = strcmp(sample.source, reducer->best->study->sample.source) == 0 ||
                     (is_worth_judging(reducer, slot, sample) && judge_candidates(reducer, 1));
}

Specimens reduce(Arena *arena, const Dialect *dialect, const Specimen *specimen, Judge judge) {
  Reducer reducer = {.arena = arena,
                     .dialect = dialect,
                     .judge = judge,
                     .best = ARENA_NEW(arena, Slot),
                     .candidates = ARENA_ARRAY(arena, Slot *, judge.width),
                     .specimens = ARENA_ARRAY(arena, Specimen, judge.width),
                     .is_spent = {.arena = arena},
                     .has_lost = {.arena = arena}};
  for (uint32_t i = 0; i < judge.width; i++) reducer.candidates[i] = ARENA_NEW(arena, Slot);
  Slot *first = reducer.candidates[0];
  first->study = study_sample(&first->arena, dialect, specimen->sample,
                              (Patience){specimen->findings.steps, USUAL_WATCHED_STEPS});
  take_as_best(&reducer, reducer.candidates);

  reducer.is_over = is_interrupted(); // which may have cut that study short
  if (reducer.is_over) reducer.history.items[0] = *specimen;
  try_tidying(&reducer);
  take_step(&reducer, (Step){complete_returns, MAY_GROW});
  try_tracing(&reducer);
  for (uint32_t before = 0; before < reducer.history.count;) {
    before = reducer.history.count;
    reducer.has_lost = (Map){.arena = arena};
    take_coarse_steps(&reducer);
    while (take_fine_steps(&reducer)) continue;
  }
  if (!reducer.is_over) try_tidying(&reducer);
  for (size_t i = 0; i < ARRAY_LENGTH(STEPS); i++)
    if (STEPS[i].manner & MAY_GROW) take_step(&reducer, STEPS[i]);

  arena_free(&reducer.best->arena);
  for (uint32_t i = 0; i < judge.width; i++) arena_free(&reducer.candidates[i]->arena);
  return reducer.history;
}
