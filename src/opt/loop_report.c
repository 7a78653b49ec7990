// Describes each loop of the source by its induction variable and trip count.
//
//   i starts at 0 and steps by 2 while i < n: (n + 1) / 2 rounds
//
// Only those passes run that the analysis needs, so that no loop is inlined, copied or removed.
// SSA construction notes which variable each value came from.
#include "ir/induction.h"
#include "opt/manager.h"

#include <stdlib.h>

enum { DEEPEST_EXPRESSION = 4 };

typedef struct {
  PassContext *context;
  Map names; // by the values that stand for the named ones now
  Map is_listed;
  Buffer text;
  LoopReports reports;
} Reporter;

static void put_polynomial(Reporter *reporter, const Polynomial *p, int depth);

static void put_division_operand(Reporter *reporter, Inst *operand, int depth) {
  Polynomial part = polynomial_of(operand);
  bool is_sum = part.count + (part.constant != 0) > 1;
  if (is_sum) buffer_char(&reporter->text, '(');
  put_polynomial(reporter, &part, depth);
  if (is_sum) buffer_char(&reporter->text, ')');
}

static void put_value(Reporter *reporter, Inst *value, int depth) {
  Buffer *text = &reporter->text;
  const char *name = map_get(&reporter->names, value);
  if (name || is_constant(value) || !depth) {
    if (is_constant(value) && value->type == &ir_int)
      buffer_integer(text, value->integer);
    else
      buffer_string(text, name ? name : "...");
  } else if (value->op == OP_GLOBAL || value->op == OP_ALLOCA) {
    buffer_string(text, value->variable->name->text);
  } else if (value->op == OP_CALL) {
    buffer_format(text, "%s(%s)", value->callee->name, value->operand_count ? "..." : "");
  } else if (value->op == OP_LOAD) {
    put_value(reporter, ir_operand(value, 0), depth);
  } else if (value->op == OP_ELEMENT || value->op == OP_OFFSET) {
    Polynomial index = polynomial_of(ir_operand(value, 1));
    put_value(reporter, ir_operand(value, 0), depth);
    buffer_char(text, '[');
    put_polynomial(reporter, &index, depth - 1);
    buffer_char(text, ']');
  } else if (value->op == OP_DIV || value->op == OP_REM) {
    buffer_char(text, '(');
    put_division_operand(reporter, ir_operand(value, 0), depth - 1);
    buffer_string(text, value->op == OP_DIV ? " / " : " % ");
    put_division_operand(reporter, ir_operand(value, 1), depth - 1);
    buffer_char(text, ')');
  } else {
    buffer_string(text, "...");
  }
}

static void put_magnitude(Reporter *reporter, const Term *term, int depth) {
  bool shows_number = !term->degree || labs(term->coefficient) != 1;
  if (shows_number) buffer_integer(&reporter->text, labs(term->coefficient));
  for (uint32_t factor = 0; factor < term->degree; factor++) {
    if (factor || shows_number) buffer_string(&reporter->text, " * ");
    put_value(reporter, term->factors[factor], depth);
  }
}

// Positive terms come first.
static void put_polynomial(Reporter *reporter, const Polynomial *p, int depth) {
  Buffer *text = &reporter->text;
  size_t start = text->length;
  for (int is_negative = 0; is_negative < 2; is_negative++) {
    for (uint32_t i = 0; i <= p->count; i++) {
      Term term = i < p->count ? p->terms[i] : (Term){.coefficient = p->constant};
      if (!term.coefficient || (term.coefficient < 0) != is_negative) continue;
      buffer_string(text, text->length == start ? is_negative ? "-" : ""
                          : is_negative         ? " - "
                                                : " + ");
      put_magnitude(reporter, &term, depth);
    }
  }
  if (text->length == start) buffer_char(text, '0');
}

static void put(Reporter *reporter, const char *words, const Polynomial *p) {
  buffer_string(&reporter->text, words);
  put_polynomial(reporter, p, DEEPEST_EXPRESSION);
}

static void put_trip_count(Reporter *reporter, const LoopTest *test, const Polynomial *start,
                           const Polynomial *bound) {
  bool rises;
  const char *problem = find_direction(test, &rises);
  if (problem) {
    buffer_format(&reporter->text, ": trip count unknown, as %s", problem);
    return;
  }
  Polynomial zero = polynomial_constant(0),
             stride = polynomial_add(&zero, &test->step, rises ? 1 : -1);
  Polynomial span = polynomial_add(rises ? bound : start, rises ? start : bound, -1);
  Polynomial slack =
      polynomial_constant(test->comparison == OP_LE || test->comparison == OP_GE ? 0 : -1);
  if (polynomial_is_constant(bound) && polynomial_is_constant(start) &&
      polynomial_is_constant(&stride)) {
    int64_t distance = ((int64_t)bound->constant - start->constant) * (rises ? 1 : -1);
    if (test->comparison == OP_NE) distance = (uint32_t)distance;
    int64_t rounds = (distance + slack.constant + stride.constant) / stride.constant;
    buffer_format(&reporter->text, ": %lld round%s", rounds > 0 ? (long long)rounds : 0,
                  rounds == 1 ? "" : "s");
    return;
  }
  span = polynomial_add(&span, &slack, 1);
  span = polynomial_add(&span, &stride, 1);
  bool divides = !polynomial_equals(&stride, 1), is_sum = stride.count + (stride.constant != 0) > 1;
  put(reporter, divides ? ": (" : ": ", &span);
  if (divides) put(reporter, is_sum ? ") / (" : ") / ", &stride);
  buffer_string(&reporter->text, divides && is_sum ? ") rounds" : " rounds");
}

static void describe(Reporter *reporter, Inst *loop) {
  static const char *const signs[OPCODE_COUNT] = {
      [OP_LT] = " < ", [OP_LE] = " <= ", [OP_GT] = " > ", [OP_GE] = " >= ", [OP_NE] = " != "};
  LoopTest test;
  const char *problem =
      map_get(&reporter->is_listed, loop) ? find_loop_test(loop, &test) : "it is nested too deeply";
  if (problem) {
    buffer_format(&reporter->text, "trip count unknown, as %s", problem);
    return;
  }
  Polynomial variable = polynomial_factor(test.param),
             counter = polynomial_add(&variable, &test.offset, 1);
  Polynomial start = polynomial_of(ir_operand(loop, test.param->position)),
             bound = polynomial_of(test.bound);
  put(reporter, "", &variable);
  put(reporter, " starts at ", &start);
  put(reporter, " and steps by ", &test.step);
  put(reporter, " while ", &counter);
  put(reporter, signs[test.comparison], &bound);
  start = polynomial_add(&start, &test.offset, 1);
  put_trip_count(reporter, &test, &start, &bound);
}

static void report_region(Reporter *reporter, const Function *function, const Region *region,
                          uint32_t depth) {
  Arena *arena = reporter->context->module->arena;
  for (Inst *inst = region->first; inst; inst = inst->next) {
    if (ir_is_loop(inst)) {
      reporter->text.length = 0;
      describe(reporter, inst);
      const char *text = arena_copy_text(arena, reporter->text.bytes, reporter->text.length);
      VECTOR_PUSH(arena, reporter->reports, (LoopReport){function, inst->origin, depth, text});
    }
    EACH_REGION (inner, inst) report_region(reporter, function, inner, depth + ir_is_loop(inst));
  }
}

LoopReports report_loops(Module *module) {
  static const char *const preparation[] = {"promote", "simplify",  "forward", "structure",
                                            "hoist",   "registers", "promote", "simplify"};
  OptimiserSettings settings = {.level = 1};
  PassManager manager;
  start_manager(&manager, module, &settings);
  NamedValues named = {0};
  manager.context.named_values = &named;
  for (size_t i = 0; i < ARRAY_LENGTH(preparation); i++) run_pass(&manager, preparation[i]);

  Map empty = {.arena = &manager.lasting};
  Reporter reporter = {.context = &manager.context, .names = empty, .is_listed = empty};
  while (named.count) {
    NamedValue last = VECTOR_POP(named);
    if (!is_constant(ir_current(last.value)))
      map_put(&reporter.names, ir_current(last.value), last.name);
  }
  VECTOR_EACH (Function *, function, module->functions) {
    LoopList loops = list_loops(&manager.lasting, *function);
    VECTOR_EACH (ListedLoop, listed, loops) {
      normalise_loop(module, &manager.scratch, listed->loop);
      map_put(&reporter.is_listed, listed->loop, listed);
    }
    simplify(&manager.context, *function);
    report_region(&reporter, *function, &(*function)->body, 0);
  }
  buffer_free(&reporter.text);
  finish_manager(&manager);
  return reporter.reports;
}
