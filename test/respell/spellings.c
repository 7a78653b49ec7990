// A spelling is a set of edits. An edit replaces a span of the source by a pattern, in which
//
//   $i  is the counter                 $<  its comparison with the bound: < <= > or >=
//   $n  the bound                      $!  the opposite comparison
//   $s  the step                       $>  > or, if the loop includes its bound, >=
//   $b  the body                       $+  + or, if the loop counts down, -
//   $d  the distance to the bound      $g  a test that the loop runs, unless it starts up from 0
//
// Edits nest: the pieces of source that a pattern names are copied with their own edits made.
#include "spellings.h"

enum {
  // Far more than a compiler would run at compile time, and a fraction of a millisecond.
  OPAQUE_ROUNDS = 20000,
  OPAQUE_MODULUS = 46337, // its square fits an int
  // From a start below this, a counter takes at least as many rounds again to wrap.
  LOW_START = 1 << 30,
};

typedef struct {
  uint32_t end;
  const char *pattern;
  const CountedLoop *counted;
} Edit;

struct Respeller {
  Arena *arena;
  const Source *source;
  Edit **edits; // by the offset at which they begin
  Buffer *out;
};

static void add_edit(Respeller *respeller, Span span, const CountedLoop *counted,
                     const char *pattern) {
  Edit *edit = respeller->edits[span.begin] = ARENA_NEW(respeller->arena, Edit);
  *edit = (Edit){span.end, pattern, counted};
}

static Span block_span(const Stmt *block) {
  return (Span){block->offset, block->end_offset + 1};
}

static void replace_loop(Respeller *respeller, const CountedLoop *counted, const char *pattern) {
  Span span = {counted->loop->offset, block_span(counted->loop->body).end};
  add_edit(respeller, span, counted, pattern);
}

// ---- The spellings ----

static bool starts_low(const CountedLoop *counted) {
  return counted->counts_up && counted->start >= 0 && counted->start < LOW_START;
}

// Whether the distance to the bound, as an int, tells the rounds that are left. With a side exit
// and an unknown start, even a short loop might wrap its counter or lie far from its bound.
static bool has_true_distance(const CountedLoop *counted) {
  return counted->step->value.integer == 1 && (!counted->has_side_exit || starts_low(counted));
}

static void spell_plain(Respeller *respeller, const CountedLoop *counted) {
  replace_loop(respeller, counted, "while ($i $< $n) $b");
}

static void spell_conjunction(Respeller *respeller, const CountedLoop *counted) {
  replace_loop(respeller, counted, "while ($i $< $n && $i $< $n + respell_zero) $b");
}

static void spell_leading_break(Respeller *respeller, const CountedLoop *counted) {
  replace_loop(respeller, counted, "while (1) { if ($i $! $n) break; $b }");
}

static void spell_trailing_break(Respeller *respeller, const CountedLoop *counted) {
  replace_loop(respeller, counted, "{ if ($i $< $n) while (1) { $b if ($i $! $n) break; } }");
}

static void spell_flag(Respeller *respeller, const CountedLoop *counted) {
  replace_loop(respeller, counted,
               "{ int respell_more = $i $< $n; "
               "while (respell_more) { $b if ($i $! $n) respell_more = 0; } }");
}

static void spell_difference(Respeller *respeller, const CountedLoop *counted) {
  if (has_true_distance(counted)) replace_loop(respeller, counted, "{ $gwhile ($d $> 0) $b }");
}

static void spell_not_equal(Respeller *respeller, const CountedLoop *counted) {
  if (!has_true_distance(counted)) return;
  replace_loop(respeller, counted,
               counted->includes_bound ? "{ if ($i $< $n) while ($i != $n $+ 1) $b }"
                                       : "{ if ($i $< $n) while ($i != $n) $b }");
}

static void spell_count_down(Respeller *respeller, const CountedLoop *counted) {
  if (!has_true_distance(counted)) return;
  replace_loop(respeller, counted,
               "{ $g{ int respell_left = $d; "
               "while (respell_left $> 0) { $b respell_left = respell_left - 1; } } }");
}

static void spell_run_time_step(Respeller *respeller, const CountedLoop *counted) {
  add_edit(respeller, counted->step->span, counted,
           counted->step->value.integer == 1 ? "respell_one" : "$s * respell_one");
}

static void spell_shifted(Respeller *respeller, const CountedLoop *counted) {
  if (counted->is_watched) return;
  bool becomes_inclusive =
      starts_low(counted) && !counted->includes_bound && counted->step->value.integer == 1;
  replace_loop(respeller, counted,
               becomes_inclusive ? "{ $i = $i + 1; while ($i <= $n) $b $i = $i - 1; }"
                                 : "{ $i = $i + 1; while ($i - 1 $< $n) $b $i = $i - 1; }");
  VECTOR_EACH (const uint32_t, offset, counted->counter_reads)
    add_edit(respeller, (Span){*offset, *offset + counted->counter->name->length}, counted,
             "($i - 1)");
}

const Respelling spellings[] = {
    {"plain", spell_plain},
    {"conjunction", spell_conjunction},
    {"leading-break", spell_leading_break},
    {"trailing-break", spell_trailing_break},
    {"flag", spell_flag},
    {"difference", spell_difference},
    {"not-equal", spell_not_equal},
    {"count-down", spell_count_down},
    {"run-time-step", spell_run_time_step},
    {"shifted", spell_shifted},
};
const uint32_t spelling_count = ARRAY_LENGTH(spellings);

// ---- Writing ----

static void write_pattern(Respeller *respeller, const CountedLoop *counted, const char *pattern);

static void write_span(Respeller *respeller, Span span) {
  for (uint32_t offset = span.begin; offset < span.end;) {
    const Edit *edit = respeller->edits[offset];
    if (edit)
      write_pattern(respeller, edit->counted, edit->pattern);
    else
      buffer_char(respeller->out, respeller->source->text[offset]);
    offset = edit ? edit->end : offset + 1;
  }
}

static void write_bound(Respeller *respeller, const Expr *bound) {
  bool needs_brackets = bound->kind == EXPR_BINARY && !bound->is_parenthesised;
  if (needs_brackets) buffer_char(respeller->out, '(');
  write_span(respeller, bound->span);
  if (needs_brackets) buffer_char(respeller->out, ')');
}

// The loop's head is replaced, but for its line ends.
static void write_body(Respeller *respeller, const Stmt *loop) {
  const char *text = respeller->source->text;
  for (uint32_t offset = loop->offset; offset < loop->body->offset; offset++)
    if (text[offset] == '\n' || text[offset] == '\r') buffer_char(respeller->out, text[offset]);
  write_span(respeller, block_span(loop->body));
}

// The pattern that a placeholder is short for.
static const char *meaning_of(char placeholder, const CountedLoop *counted) {
  static const char *const comparisons[2][2] = {{">", ">="}, {"<", "<="}};
  switch (placeholder) {
  case 'i': return counted->counter->name->text;
  case '<': return comparisons[counted->counts_up][counted->includes_bound];
  case '!': return comparisons[!counted->counts_up][!counted->includes_bound];
  case '>': return comparisons[false][counted->includes_bound];
  case '+': return counted->counts_up ? "+" : "-";
  case 'd': return counted->counts_up ? "$n - $i" : "$i - $n";
  default: return counted->counts_up && counted->start == 0 ? "" : "if ($i $< $n) ";
  }
}

static void write_pattern(Respeller *respeller, const CountedLoop *counted, const char *pattern) {
  for (; *pattern; pattern++) {
    if (*pattern != '$') {
      buffer_char(respeller->out, *pattern);
      continue;
    }
    switch (*++pattern) {
    case 'n': write_bound(respeller, counted->bound); break;
    case 's': buffer_integer(respeller->out, counted->step->value.integer); break;
    case 'b': write_body(respeller, counted->loop); break;
    default: write_pattern(respeller, counted, meaning_of(*pattern, counted));
    }
  }
}

// Opens main with a computation of 0 and 1 that needs no input, and that no compiler sees through.
static const char *opening_of_main(Arena *arena) {
  int32_t state = 0;
  for (int round = 0; round < OPAQUE_ROUNDS; round++) state = (state * state + 1) % OPAQUE_MODULUS;
  return arena_format(
      arena,
      "{ { int state = 0, round = 0; "
      "while (round < %d) { state = (state * state + 1) %% %d; round = round + 1; } "
      "respell_zero = state - %d; respell_one = respell_zero + 1; }",
      OPAQUE_ROUNDS, OPAQUE_MODULUS, state);
}

void write_respelt(Arena *arena, const Program *program, const Respelling *spelling, Buffer *out) {
  const Source *source = program->source;
  Respeller respeller = {arena, source, ARENA_ARRAY(arena, Edit *, source->length), out};
  CountedLoops loops = find_counted_loops(arena, program);
  VECTOR_EACH (const CountedLoop, counted, loops) spelling->respell(&respeller, counted);

  uint32_t brace = program->main->body->offset;
  add_edit(&respeller, (Span){brace, brace + 1}, nullptr, opening_of_main(arena));
  buffer_string(out, "int respell_zero, respell_one; ");
  write_span(&respeller, (Span){source_start(source), source->length});
}
