// Threads: the outermost loop with independent rounds becomes a function of a range of rounds,
// which the runtime's pool calls on pieces of the whole range.
//
//   for i in a .. b: body   becomes   if (independent && enough work) fork(f, a, b) else f(a, b)
//
// Only the main thread forks, so values from outside the loop travel in globals of their own. Each
// piece starts its reductions afresh and merges them atomically; wrapping ints make the result the
// same for any order, and so for any number of threads.
#include "ir/runtime.h"
#include "opt/histograms.h"
#include "opt/nest.h"

// How much of an outside expression is computed again, so that its shape is not lost.
enum { RECOMPUTED_DEPTH = 4 };

typedef struct {
  Inst *loop, *should_fork, *grain;
  Histograms histograms;
} Fork;

// ---- Outlining.

typedef struct {
  Module *module;
  const Inst *loop;
  Cloner cloner;
  Builder caller, callee;
} Outliner;

// A fresh global that holds the value.
static Inst *share(Outliner *outliner, Inst *value) {
  Inst *slot =
      ir_new_global(outliner->module, ir_name(outliner->module, "shared."), value->type)->address;
  build_store(&outliner->caller, slot, value);
  return slot;
}

static void import_value(Outliner *outliner, Inst *value, int depth) {
  if (!value->region || is_inside(value, outliner->loop) ||
      clone_of(&outliner->cloner, value) != value)
    return;
  bool is_arithmetic = value->op == OP_ADD || value->op == OP_SUB || value->op == OP_MUL;
  if (is_subscript(value) || (is_arithmetic && depth)) {
    for (uint32_t i = 0; i < value->operand_count; i++)
      import_value(outliner, ir_operand(value, i), depth - is_arithmetic);
    clone_inst(&outliner->cloner, &outliner->callee, value);
  } else {
    clone_bind(&outliner->cloner, value, build_load(&outliner->callee, share(outliner, value)));
  }
}

// Where nothing forks, the one piece adds to the array itself.
static void import_histogram(Outliner *outliner, const Fork *fork, const Histogram *histogram,
                             Inst *from) {
  Builder *builder = &outliner->callee;
  Inst *slot = share(outliner, histogram->root);
  Builder forked = build_branch(&outliner->caller, fork->should_fork).then;
  build_store(&forked, slot, build_first_copy(&forked, histogram));
  Inst *done = build_binary(builder, OP_SUB, from,
                            build_load(builder, share(outliner, for_first(fork->loop))));
  Inst *piece =
      build_binary(builder, OP_UDIV, done, build_load(builder, share(outliner, fork->grain)));
  clone_bind(&outliner->cloner, histogram->root,
             build_own_copy(builder, histogram, build_load(builder, slot), piece));
}

static void mark_as_threaded(Function *function) {
  if (function->is_external || function->runs_in_threads) return;
  function->runs_in_threads = true;
  EACH_NESTED_INST (inst, &function->body)
    if (inst->op == OP_CALL) mark_as_threaded(inst->callee);
}

// Returns the function, and the globals that will hold the loop's results.
static Function *outline(Context *context, const Fork *fork, Inst **totals) {
  Inst *loop = fork->loop;
  Module *module = context->module;
  const char *name =
      arena_format(module->arena, "%s.rounds.%u", context->function->name, module->functions.count);
  Function *piece = ir_new_function(module, name, &ir_void);
  module->functions.count--;
  insert_function_before(module, piece, context->function);
  piece->offset = loop->origin.offset;

  Outliner outliner = {module, loop, new_cloner(context), builder_before(module, loop),
                       builder_at_end(module, &piece->body)};
  Builder *builder = &outliner.callee;
  builder->origin = loop->origin;
  Inst *from = ir_add_function_param(module, piece, &ir_int);
  VECTOR_EACH (const Histogram, histogram, fork->histograms.arrays)
    import_histogram(&outliner, fork, histogram, from);
  EACH_NESTED_INST (inst, ir_body(loop))
    for (uint32_t i = 0; i < inst->operand_count; i++)
      import_value(&outliner, ir_operand(inst, i), RECOMPUTED_DEPTH);

  for (uint32_t i = 0; i < head_count(loop); i++)
    import_value(&outliner, ir_operand(loop, i), RECOMPUTED_DEPTH);

  // The clamps change nothing, but keep what is known about the index.
  Range index = range_of(get_ranges(context), for_index(loop));
  from = build_with_constant(builder, OP_MAX, from, index.low);
  Inst *to = build_with_constant(builder, OP_MIN, ir_add_function_param(module, piece, &ir_int),
                                 index.high < INT32_MAX ? index.high + 1 : INT32_MAX);
  Inst *copy = clone_inst(&outliner.cloner, builder, loop);
  Builder before = builder_before(module, copy);
  Inst *first = build_binary(&before, OP_MAX, from, for_first(copy));
  set_bounds(copy, first, build_binary(&before, OP_MIN, to, for_limit(copy)));
  // A part of a count need not lie in the range of the whole.
  if (fork->histograms.arrays.count)
    EACH_NESTED_INST (inst, ir_body(copy)) inst->flags &= ~(HAS_BOUNDS | NO_SIGNED_WRAP);
  // A locked instruction costs more than a short loop.
  Branch merge = {};
  if (carried_count(loop)) {
    Inst *is_forked =
        share(&outliner, build_convert(&outliner.caller, OP_ZEXT, fork->should_fork, &ir_int));
    merge = build_branch(builder,
                         build_with_constant(builder, OP_NE, build_load(builder, is_forked), 0));
  }
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    Opcode combine = classify_carried(context, loop, i).combine;
    carried_starts(copy)[i] = reduction_identity(module, combine, result_of(loop, i)->type);
    totals[i] = share(&outliner, carried_start(loop, i));
    build_inst(&merge.then, OP_ATOMIC, &ir_void, (Inst *[]){totals[i], result_of(copy, i)}, 2)
        ->combine = combine;
    build_store(&merge.otherwise, totals[i],
                build_binary(&merge.otherwise, combine, build_load(&merge.otherwise, totals[i]),
                             result_of(copy, i)));
  }
  build_return(builder, nullptr);
  mark_as_threaded(piece);
  return piece;
}

// Pieces of whole vectors where there are rounds enough, and of single rounds where there are few.
static Inst *build_grain(Builder *builder, const Fork *fork) {
  Inst *rounds = build_trip_count(builder, fork->loop), *grain = build_int(builder, 1);
  if (fork->histograms.arrays.count) {
    Inst *last = build_with_constant(builder, OP_SUB, rounds, 1);
    return build_with_constant(
        builder, OP_ADD, build_with_constant(builder, OP_UDIV, last, fork->histograms.piece_count),
        1);
  }
  for (int size = SMALLEST_GRAIN; size <= LARGEST_GRAIN; size *= 2)
    grain = build_select(builder, build_with_constant(builder, OP_GE, rounds, size * FEWEST_PIECES),
                         build_int(builder, size), grain);
  return grain;
}

static void replace_with_fork(Context *context, Fork *fork) {
  Inst *loop = fork->loop;
  Builder builder = builder_before(context->module, loop);
  fork->grain = build_grain(&builder, fork);
  Module *module = context->module;
  Inst **totals = ARENA_ARRAY(context->scratch, Inst *, carried_count(loop));
  Function *piece = outline(context, fork, totals);
  Inst *address = ir_new_inst(module, OP_FUNCTION, ir_pointer_type(&module->types, &ir_byte), 0);
  address->callee = piece;

  Branch branch = build_branch(&builder, fork->should_fork);
  Inst *arguments[] = {address, for_first(loop), for_limit(loop), fork->grain};
  const IrType *types[] = {address->type, &ir_int, &ir_int, &ir_int};
  Function *run =
      ir_external(module, RUNTIME_PARALLEL_FOR, &ir_void, types, ARRAY_LENGTH(types), EFFECT_ALL);
  build_call(&branch.then, run, arguments, ARRAY_LENGTH(arguments));
  merge_copies(&branch.then, &fork->histograms);
  build_call(&branch.otherwise, piece, arguments + 1, 2);
  for (uint32_t i = 0; i < carried_count(loop); i++) totals[i] = build_load(&builder, totals[i]);
  replace_construct(loop, totals);
}

static const char *find_obstacle(Context *context, Inst *loop) {
  if (!carries_only_reductions(context, loop)) return "each round needs a value from the last";
  for (uint32_t i = 0; i < carried_count(loop); i++)
    if (classify_carried(context, loop, i).combine == OP_MUL)
      return "products cannot be merged atomically";
  EACH_NESTED_INST (inst, ir_body(loop))
    if (inst->op == OP_CALL && inst->callee == context->function)
      return "it calls its own function";
  bool is_light = !contains_loop(ir_body(loop)) &&
                  get_lane_plan(context, loop)->issue_cost * most_rounds(context, loop) < FORK_WORK;
  return is_light ? "it has too little work" : nullptr;
}

bool parallelise(Context *context, Inst *loop) {
  if (!uses_threads(context) || loop->op != OP_FOR) return false;
  DependenceTest *test = start_test(context, loop);
  test->obstacle = find_obstacle(context, loop);
  Fork fork = {.loop = loop};
  if (!test->obstacle) {
    fork.histograms = find_histograms(test);
    require_independent(test, 0);
  }
  if (test->obstacle) return remark_missed(context, loop, "no threads: %s", test->obstacle);

  Builder apart = builder_apart(context, loop), *builder = &apart;
  Inst *is_enough = build_binary(builder, OP_FGE, build_work(context, builder, loop),
                                 build_amount(builder, FORK_WORK));

  if (is_integer(is_enough, 0) || !may_grow_by(context, FORK_SIZE))
    return remark_missed(context, loop, "no threads: it has too little work");
  if (!provide_copies(test, &fork.histograms))
    return remark_missed(context, loop, "no threads: its histogram is too big to copy");

  // The estimate waits until there are rounds, and the test of independence until there is work.
  Builder before = builder_before(context->module, loop);
  wrap_in_if(context->module, loop, build_has_rounds(&before, loop));
  before = builder_before(context->module, loop);
  move_contents(&before, apart.region);
  fork.should_fork = place_test_if(test, loop, is_enough);
  remark_done(context, loop, "shared the rounds of this loop between threads");
  replace_with_fork(context, &fork);
  return true;
}
