// Gives each round its own copy of a scratch array, so that threads can share the rounds.
//
//   for i: { for j: t[j] = f(i, j); use(t); }
//   becomes   for i: { int t[...]; for j: t[j] = f(i, j); use(t); }
//
// An array is scratch if each round fills all of it that it touches. The last round keeps the real
// array, so that what is left there is what the program would have left.
#include "analysis/coverage.h"
#include "opt/nest.h"

// Every address must be worked out inside the loop, or moved there.
static Inst *point_into_copy(Builder *builder, const Inst *loop, Inst *pointer, const Map *copies) {
  if (is_inside(pointer, loop)) return pointer;
  if (pointer == root_of(pointer)) return map_get(copies, pointer);
  Inst *operands[] = {point_into_copy(builder, loop, ir_operand(pointer, 0), copies),
                      pointer->operands[pointer->operand_count - 1]};
  return build_inst(builder, pointer->op, pointer->type, operands, pointer->operand_count);
}

static void use_copies(Context *context, Inst *loop, InstList roots) {
  Map copies = new_map(context);
  Builder builder = builder_before(context->module, ir_body(loop)->first);
  VECTOR_EACH (Inst *, root, roots)
    map_put(&copies, *root,
            build_alloca(&builder, ir_new_variable(context->module, (*root)->variable->name,
                                                   (*root)->variable->type)));
  EACH_NESTED_INST (inst, ir_body(loop)) {
    builder = builder_before(context->module, inst);
    for (uint32_t i = 0; i < inst->operand_count; i++)
      if (ir_operand(inst, i)->type->kind == IR_POINTER &&
          map_get(&copies, root_of(ir_operand(inst, i))))
        inst->operands[i] = point_into_copy(&builder, loop, ir_operand(inst, i), &copies);
  }
}

bool privatise(Context *context, Inst *loop) {
  if (!uses_threads(context) || loop->op != OP_FOR || !contains_loop(ir_body(loop)) ||
      likely_rounds(loop) < FEWEST_PIECES || !carries_only_reductions(context, loop))
    return false;

  DependenceTest *test = start_test(context, loop);
  InstList roots = find_scratch_arrays(test);
  uint64_t bytes = 0;
  VECTOR_EACH (Inst *, root, roots) bytes += (*root)->variable->type->size;
  if (!roots.count) return false;
  require_independent(test, 0);
  if (test->obstacle || !may_enlarge_frame(context, bytes) || !may_copy_loop(context, loop, 1) ||
      !assume_test_passes(test, loop))
    return false;
  peel_last_round(context, loop);
  use_copies(context, loop, roots);
  return remark_done(context, loop, "gave each round of this loop its own '%s'",
                     roots.items[0]->variable->name->text);
}
