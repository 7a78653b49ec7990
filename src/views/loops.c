// Describes each loop of the source by its induction variable and trip count.
//
//   i starts at 0 and steps by 2 while i < n: (n + 1) / 2 rounds
//
// Only those passes run that the analysis needs, so that no loop is inlined, copied or removed.
// SSA construction notes which variable each value came from.
#include "views/loops.h"

#include "analysis/induction.h"
#include "opt/manager.h"

#include <stdlib.h>

// Indenting without end would make the text quadratic in the depth of a nest.
enum { DEEPEST_EXPRESSION = 4, DEEPEST_INDENT = 32 };

typedef struct {
  Arena *arena;
  Source *source;
  Map names; // by the values that stand for the named ones now
  Map is_listed;
  Buffer *text;
  const Function *function; // whose heading was written last
} Reporter;

static void put_polynomial(Reporter *reporter, const Polynomial *p, int depth);

static void put_division_operand(Reporter *reporter, Inst *operand, int depth) {
  Polynomial part = polynomial_of(operand);
  bool is_sum = part.count + (part.constant != 0) > 1;
  if (is_sum) buffer_char(reporter->text, '(');
  put_polynomial(reporter, &part, depth);
  if (is_sum) buffer_char(reporter->text, ')');
}

static void put_value(Reporter *reporter, Inst *value, int depth) {
  Buffer *text = reporter->text;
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
  bool shows_number = !term->degree || llabs(term->coefficient) != 1;
  if (shows_number) buffer_integer(reporter->text, llabs(term->coefficient));
  for (uint32_t factor = 0; factor < term->degree; factor++) {
    if (factor || shows_number) buffer_string(reporter->text, " * ");
    put_value(reporter, term->factors[factor], depth);
  }
}

// Positive terms come first.
static void put_polynomial(Reporter *reporter, const Polynomial *p, int depth) {
  Buffer *text = reporter->text;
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
  buffer_string(reporter->text, words);
  put_polynomial(reporter, p, DEEPEST_EXPRESSION);
}

static void put_trip_count(Reporter *reporter, const LoopTest *test) {
  const Polynomial *start = &test->start, *bound = &test->bound;
  bool rises = counts_up(test);
  Polynomial zero = polynomial_constant(0),
             closing = polynomial_add(&test->step, &test->bound_step, -1);
  Polynomial stride = polynomial_add(&zero, &closing, rises ? 1 : -1);
  Polynomial span = polynomial_add(rises ? bound : start, rises ? start : bound, -1);
  Polynomial slack =
      polynomial_constant(test->comparison == OP_LE || test->comparison == OP_GE ? 0 : -1);
  if (polynomial_is_constant(bound) && polynomial_is_constant(start) &&
      polynomial_is_constant(&stride)) {
    int64_t distance = ((int64_t)bound->constant - start->constant) * (rises ? 1 : -1);
    if (test->comparison == OP_NE) distance = (uint32_t)distance;
    int64_t rounds = (distance + slack.constant + stride.constant) / stride.constant;
    rounds = (rounds > 0 ? rounds : 0) + test->is_trailing;
    buffer_format(reporter->text, ": %lld round%s", (long long)rounds, rounds == 1 ? "" : "s");
    return;
  }
  span = polynomial_add(&span, &slack, 1);
  span = polynomial_add(&span, &stride, 1 + test->is_trailing);
  bool divides = !polynomial_equals(&stride, 1), is_sum = stride.count + (stride.constant != 0) > 1;
  put(reporter, divides ? ": (" : ": ", &span);
  if (divides) put(reporter, is_sum ? ") / (" : ") / ", &stride);
  buffer_string(reporter->text, divides && is_sum ? ") rounds" : " rounds");
}

static void describe_test(Reporter *reporter, const LoopTest *test) {
  static const char *const signs[OPCODE_COUNT] = {
      [OP_LT] = " < ", [OP_LE] = " <= ", [OP_GT] = " > ", [OP_GE] = " >= ", [OP_NE] = " != "};
  const Term *term = test->counter.terms;
  while (term < test->counter.terms + test->counter.count - 1 &&
         !is_inside(term->factors[0], test->branch->region->owner))
    term++;
  Inst *param = term->factors[0];
  Polynomial variable = polynomial_factor(param), step,
             start = polynomial_of(carried_start(param->owner, carried_place(param)));
  find_step(param, &step);
  put(reporter, "", &variable);
  put(reporter, " starts at ", &start);
  put(reporter, " and steps by ", &step);
  put(reporter, test->is_squared ? " while the square of " : " while ", &test->counter);
  put(reporter, signs[test->comparison], &test->bound);
  if (!polynomial_equals(&test->bound_step, 0))
    put(reporter, ", which steps by ", &test->bound_step);
  if (!test->is_squared) put_trip_count(reporter, test);
}

static void describe(Reporter *reporter, Inst *loop) {
  LoopTests found = map_get(&reporter->is_listed, loop)
                        ? find_loop_tests(reporter->arena, loop)
                        : (LoopTests){.problem = "it is nested too deeply"};
  if (found.problem) {
    buffer_format(reporter->text, "trip count unknown, as %s", found.problem);
    return;
  }
  const char *lead = "";
  VECTOR_EACH (LoopTest, test, found.tests) {
    if (test->is_fixed) continue;
    buffer_string(reporter->text, lead);
    describe_test(reporter, test);
    lead = "; or fewer, as ";
  }
  if (found.has_side_exit) buffer_string(reporter->text, ", unless it ends early");
}

static void report_region(Reporter *reporter, const Function *function, const Region *region,
                          int depth) {
  for (Inst *inst = region->first; inst; inst = inst->next) {
    if (ir_is_loop(inst)) {
      if (reporter->function != function) buffer_format(reporter->text, "%s:\n", function->name);
      reporter->function = function;
      Position position = source_position(reporter->source, inst->origin.offset);
      buffer_format(reporter->text,
                    "%*sloop at %u:%u: ", 2 * (depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT) + 2,
                    "", position.line, position.column);
      describe(reporter, inst);
      buffer_char(reporter->text, '\n');
    }
    EACH_REGION (inner, inst) report_region(reporter, function, inner, depth + ir_is_loop(inst));
  }
}

void write_loops(Module *module, Source *source, Buffer *out) {
  static const PassId preparation[] = {
      PASS_promote_variables, PASS_simplify,          PASS_forward_memory,    PASS_structure,
      PASS_hoist_invariants,  PASS_keep_in_registers, PASS_promote_variables, PASS_simplify,
      PASS_straighten_loop,   PASS_simplify};
  OptimiserSettings settings = {.level = 1};
  PassManager manager;
  start_manager(&manager, module, &settings);
  NamedValues named = {};
  manager.named_values = &named;
  for (size_t i = 0; i < ARRAY_LENGTH(preparation); i++) run_pass(&manager, preparation[i]);

  Map empty = {.arena = &manager.lasting};
  Reporter reporter = {&manager.lasting, source, empty, empty, out, nullptr};
  while (named.count) {
    NamedValue last = VECTOR_POP(named);
    if (!is_constant(ir_current(last.value)))
      map_put(&reporter.names, ir_current(last.value), last.name);
  }
  VECTOR_EACH (Function *, function, module->functions) {
    LoopList loops = get_loops(&manager.context, *function);
    VECTOR_EACH (ListedLoop, listed, loops) map_put(&reporter.is_listed, listed->loop, listed);
    report_region(&reporter, *function, &(*function)->body, 0);
  }
  if (!reporter.function) buffer_string(out, "no loops\n");
  finish_manager(&manager);
}
