// Everything here is a sum over the count of each instruction, which the interpreter has taken.
#include "run/profile.h"

#include "support/excerpt.h"

#include <inttypes.h>

enum { MOST_LOOPS_SHOWN = 10 };

// The rest only give the IR its shape, and become no code of their own.
static bool does_work(const Inst *inst) {
  return inst->op != OP_ALLOCA && inst->op != OP_BLOCK && inst->op != OP_EXIT && !ir_is_loop(inst);
}

static double percentage(uint64_t part, uint64_t whole) {
  return whole ? 100 * (double)part / (double)whole : 0;
}

// ---- Lines.

typedef struct {
  LineCount *lines;
  Source *source;
  const uint64_t *counts;
} LineTally;

// `loop` is the innermost round the region, or null. The rounds of one that the source lacks, such
// as the check of a `putarray`, are not times that its line ran.
static void tally_lines(LineTally *tally, const Region *region, const Inst *loop) {
  EACH_INST (inst, region) {
    EACH_REGION (inner, inst) tally_lines(tally, inner, ir_is_loop(inst) ? inst : loop);
    if (!does_work(inst) && !(inst->flags & IS_STATEMENT)) continue;
    uint64_t count = tally->counts[inst->id];
    LineCount *line = &tally->lines[source_position(tally->source, inst->origin.offset).line];
    bool is_made_up =
        loop && loop->flags & IS_MADE_UP && loop->origin.offset == inst->origin.offset;
    line->has_code = true;
    if (count > line->times && !is_made_up) line->times = count;
    if (does_work(inst)) line->instructions += count;
  }
}

LineCount *count_lines(Arena *arena, const Module *module, Source *source, const uint64_t *counts) {
  LineTally tally = {ARENA_ARRAY(arena, LineCount, source_line_count(source) + 2), source, counts};
  VECTOR_EACH (Function *, function, module->functions)
    tally_lines(&tally, &(*function)->body, nullptr);
  return tally.lines;
}

static void write_lines(const LineCount *lines, Source *source, Buffer *out) {
  buffer_format(out, "%12s %13s %6s\n", "times", "instructions", "line");
  for (uint32_t number = 1; number <= source_line_count(source); number++) {
    Span text = source_line(source, number);
    if (text.begin == source->length) break;
    if (lines[number].has_code)
      buffer_format(out, "%12" PRIu64 " %13" PRIu64, lines[number].times,
                    lines[number].instructions);
    else
      buffer_format(out, "%26s", "");
    buffer_format(out, " %6u |%s", number, text.begin < text.end ? " " : "");
    write_visible_text(out, source->text + text.begin, text.end - text.begin);
    buffer_char(out, '\n');
  }
}

// ---- Loops.

typedef struct {
  const Function *function;
  const Inst *loop;
  uint64_t starts, repeats, instructions;
} LoopCount;

typedef struct {
  Arena *arena;
  const uint64_t *counts;
  const Function *function;
  Map loop_numbers;
  VECTOR(LoopCount) loops;
} LoopTally;

// Returns how many instructions ran in the region.
static uint64_t tally_region(LoopTally *tally, const Region *region) {
  uint64_t total = 0;
  EACH_INST (inst, region) {
    uint64_t count = tally->counts[inst->id], inside = 0;
    if (!count) continue;
    uint32_t number = tally->loops.count;
    if (ir_is_loop(inst)) {
      map_put_number(&tally->loop_numbers, inst, number);
      VECTOR_PUSH(tally->arena, tally->loops, (LoopCount){tally->function, inst, .starts = count});
    }
    EACH_REGION (inner, inst) inside += tally_region(tally, inner);
    if (ir_is_loop(inst)) tally->loops.items[number].instructions = inside;
    if (inst->op == OP_REPEAT)
      tally->loops.items[map_get_number(&tally->loop_numbers, inst->target)].repeats += count;
    total += inside + (does_work(inst) ? count : 0);
  }
  return total;
}

static int compare_loops(const void *left, const void *right) {
  const LoopCount *one = left, *other = right;
  if (one->instructions != other->instructions)
    return one->instructions > other->instructions ? -1 : 1;
  return one->loop->id < other->loop->id ? -1 : 1;
}

static void write_loops(LoopTally *tally, Source *source, uint64_t total, Buffer *out) {
  if (!tally->loops.count) return;
  qsort(tally->loops.items, tally->loops.count, sizeof(LoopCount), compare_loops);
  buffer_format(out, "\n%12s %13s %6s %12s  hottest loops\n", "rounds", "instructions", "share",
                "starts");
  for (uint32_t i = 0; i < tally->loops.count && i < MOST_LOOPS_SHOWN; i++) {
    const LoopCount *loop = &tally->loops.items[i];
    buffer_format(out, "%12" PRIu64 " %13" PRIu64 " %5.1f%% %12" PRIu64 "  line %u, in %s\n",
                  loop->repeats, loop->instructions, percentage(loop->instructions, total),
                  loop->starts, source_position(source, loop->loop->origin.offset).line,
                  loop->function->name);
  }
}

// ---- Kinds.

typedef struct {
  Opcode op;
  bool is_on_vectors;
  uint64_t count;
} KindCount;

static int compare_kinds(const void *left, const void *right) {
  const KindCount *one = left, *other = right;
  if (one->count != other->count) return one->count > other->count ? -1 : 1;
  return one->op != other->op ? (int)one->op - (int)other->op
                              : one->is_on_vectors - other->is_on_vectors;
}

static bool is_on_vectors(const Inst *inst) {
  return inst->type->kind == IR_VECTOR ||
         (inst->op == OP_STORE && ir_operand(inst, 1)->type->kind == IR_VECTOR);
}

static void write_kinds(const Module *module, const uint64_t *counts, uint64_t total, Buffer *out) {
  KindCount kinds[2 * OPCODE_COUNT] = {};
  VECTOR_EACH (Function *, function, module->functions) {
    EACH_NESTED_INST (inst, &(*function)->body) {
      if (!does_work(inst)) continue;
      KindCount *kind = &kinds[2 * inst->op + is_on_vectors(inst)];
      *kind = (KindCount){inst->op, is_on_vectors(inst), kind->count + counts[inst->id]};
    }
  }
  qsort(kinds, ARRAY_LENGTH(kinds), sizeof *kinds, compare_kinds);
  buffer_format(out, "\n%26s %6s  kind\n", "instructions", "share");
  for (const KindCount *kind = kinds; kind->count; kind++)
    buffer_format(out, "%26" PRIu64 " %5.1f%%  %s%s\n", kind->count, percentage(kind->count, total),
                  kind->is_on_vectors ? "vector " : "", opcode_info[kind->op].name);
  buffer_format(out, "%26" PRIu64 " %6s  in all\n", total, "");
}

void write_profile(const Module *module, Source *source, const uint64_t *counts, Buffer *out) {
  Arena arena = {};
  LoopTally tally = {.arena = &arena, .counts = counts, .loop_numbers.arena = &arena};
  uint64_t total = 0;
  VECTOR_EACH (Function *, function, module->functions) {
    tally.function = *function;
    total += tally_region(&tally, &(*function)->body);
  }
  write_lines(count_lines(&arena, module, source, counts), source, out);
  write_loops(&tally, source, total, out);
  write_kinds(module, counts, total, out);
  arena_free(&arena);
}
