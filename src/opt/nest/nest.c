// What the passes on loop nests share: shapes, legality and basic moves.
#include "opt/nest.h"

#include <math.h>

DependenceQuery dependence_query(PassContext *context, Inst *loop) {
  return (DependenceQuery){.module = context->module,
                           .memory = get_memory(context),
                           .ranges = get_ranges(context),
                           .scratch = context->scratch,
                           .loop = loop,
                           .scope = loop};
}

Independence ask_independence(PassContext *context, Inst *loop, Inst *scope, uint32_t lanes) {
  DependenceQuery query = dependence_query(context, loop);
  query.scope = scope;
  query.lanes = lanes;
  return test_independence(&query);
}

bool carries_only_reductions(PassContext *context, const Inst *loop) {
  if (carried_count(loop) > MOST_CARRIED_VALUES) return false;
  for (uint32_t i = 0; i < carried_count(loop); i++)
    if (find_reduction(context->scratch, loop, i) == NOT_A_REDUCTION) return false;
  return true;
}

Inst *only_inner_loop(const Inst *loop) {
  if (loop->op != OP_FOR) return NULL;
  Inst *inner = NULL;
  for (Inst *inst = ir_body(loop)->first; inst; inst = inst->next) {
    if (!ir_is_loop(inst)) continue;
    if (inner || inst->op != OP_FOR || ir_is_cold(inst)) return NULL;
    inner = inst;
  }
  bool is_rectangular =
      inner && !is_inside(for_first(inner), loop) && !is_inside(for_limit(inner), loop);
  return is_rectangular ? inner : NULL;
}

// Whether the inner loop's total goes into the outer one's as it is.
static bool passes_total_on(PassContext *context, const Inst *outer, const Inst *inner,
                            uint32_t i) {
  const Inst *next = carried_next(outer, i), *total = next;
  if (next->op != OP_RESULT) {
    if (next->operand_count != 2 || ir_operand(next, 0) != carried_param(outer, i)) return false;
    total = ir_operand(next, 1);
  }
  if (total->op != OP_RESULT || total->owner != inner) return false;
  Opcode combine = find_reduction(context->scratch, inner, total->position);
  const Inst *start = carried_start(inner, total->position);
  return total == next ? start == carried_param(outer, i)
                       : combine == next->op &&
                             start == reduction_identity(context->module, combine, &ir_int);
}

bool is_perfect_nest(PassContext *context, const Inst *outer, const Inst *inner) {
  if (!carries_only_reductions(context, outer) || !carries_only_reductions(context, inner))
    return false;
  for (uint32_t i = 0; i < carried_count(outer); i++)
    if (!passes_total_on(context, outer, inner, i)) return false;
  if (carried_count(outer) != carried_count(inner)) return false;
  for (const Inst *inst = ir_body(outer)->first; inst->next; inst = inst->next)
    if (inst != inner && !ir_has_trait(inst, IS_PURE)) return false;
  return true;
}

Independence ask_permutable(PassContext *context, Inst *outer, Inst *inner) {
  Independence by_inner = ask_independence(context, inner, outer, 0);
  return by_inner.obstacle ? ask_independence(context, outer, outer, 0) : by_inner;
}

bool assume_test_passes(PassContext *context, const Independence *test, Inst *nest) {
  bool is_sure = is_integer(test->condition, 1);
  if (!is_sure && !may_copy_loop(context, nest, 1)) return false;
  Inst *condition = place_test(context->module, test, nest);
  if (!is_sure) version_construct(context->module, context->scratch, nest, condition);
  return true;
}

// What comes before the inner loop moves into it, so that only the indices need change places.
void swap_loops(Module *module, Inst *outer, Inst *inner) {
  Builder builder = builder_before(module, ir_body(inner)->first);
  while (ir_body(outer)->first != inner) move_inst(&builder, ir_body(outer)->first);
  for (uint32_t i = 0; i < 2; i++) {
    Inst *bound = outer->operands[i];
    outer->operands[i] = inner->operands[i];
    inner->operands[i] = bound;
  }
  Inst *indices[] = {for_index(inner), for_index(outer)}, *loops[] = {outer, inner};
  for (int i = 0; i < 2; i++) {
    loops[i]->construct->params.items[0] = indices[i];
    indices[i]->owner = loops[i];
    indices[i]->region = ir_body(loops[i]);
  }
  Origin origin = outer->origin;
  outer->origin = inner->origin;
  inner->origin = origin;
}

Inst *wrap_in_for(Module *module, Inst *loop, Inst *first, Inst *limit) {
  Builder builder = builder_before(module, loop);
  Inst *wrapper = build_for(&builder, first, limit);
  transfer_results(module, loop, wrapper);
  for (uint32_t i = 0; i < carried_count(loop); i++) {
    Inst *start = carried_start(loop, i);
    ir_add_operand(module, wrapper, start);
    loop->operands[i + 2] = ir_add_param(module, wrapper, start->type);
  }
  builder = builder_at_end(module, ir_body(wrapper));
  move_inst(&builder, loop);
  build_repeat(&builder, wrapper, loop->construct->results.items, carried_count(loop));
  return wrapper;
}

Inst *wrap_in_strips(Module *module, Inst *loop, int64_t length) {
  Builder builder = builder_before(module, loop);
  Inst *first = for_first(loop), *limit = for_limit(loop);
  Inst *last = build_with_constant(&builder, OP_SUB, build_trip_count(&builder, loop), 1);
  Inst *count = build_with_constant(&builder, OP_ADD,
                                    build_with_constant(&builder, OP_UDIV, last, length), 1);
  count = build_select(&builder, build_binary(&builder, OP_LT, first, limit), count,
                       build_int(&builder, 0));
  Inst *strips = wrap_in_for(module, loop, build_int(&builder, 0), count);

  // start + min(length, limit - start), where the difference is unsigned.
  builder = builder_before(module, loop);
  Inst *start = build_binary(&builder, OP_ADD, first,
                             build_with_constant(&builder, OP_MUL, for_index(strips), length));
  Inst *is_short =
      build_with_constant(&builder, OP_ULT, build_binary(&builder, OP_SUB, limit, start), length);
  loop->operands[0] = start;
  loop->operands[1] =
      build_select(&builder, is_short, limit, build_with_constant(&builder, OP_ADD, start, length));
  return strips;
}

Inst *build_is_whole_strip(Builder *builder, const Inst *loop, int64_t length) {
  return build_with_constant(
      builder, OP_EQ, build_binary(builder, OP_SUB, for_limit(loop), for_first(loop)), length);
}

Builder open_rounds(Builder *outside, Inst *count) {
  Inst *rounds = build_for(outside, build_int(outside, 0), count);
  Builder inside = builder_at_end(outside->module, ir_body(rounds));
  inside.before = build_repeat(&inside, rounds, NULL, 0);
  return inside;
}

Builder open_whole_strip(Builder *outside, Cloner *cloner, const Inst *loop, int64_t length) {
  Builder inside = open_rounds(outside, build_int(outside, length));
  clone_bind(cloner, for_index(loop),
             build_binary(&inside, OP_ADD, for_index(inside.region->owner), for_first(loop)));
  return inside;
}

Inst *close_strip_with_any(Builder *outside, Builder *inside, Inst *condition) {
  Inst *strip = inside->region->owner;
  Inst *so_far = add_carried(inside->module, strip, build_int(outside, 0));
  Inst *now = build_convert(inside, OP_ZEXT, condition, &ir_int);
  ir_add_operand(inside->module, inside->before, build_binary(inside, OP_OR, so_far, now));
  return build_with_constant(outside, OP_NE, result_of(strip, 0), 0);
}

Builder take_groups_of_rounds(Module *module, Inst *loop, Inst *is_legal, Inst **index) {
  Builder builder = builder_before(module, loop);
  Inst *rounds =
      build_select(&builder, is_legal, build_trip_count(&builder, loop), build_int(&builder, 0));
  Inst *count = build_with_constant(&builder, OP_UDIV,
                                    build_with_constant(&builder, OP_MAX, rounds, 0), JAM_COPIES);
  Builder inside = open_rounds(&builder, count);
  const Inst *groups = inside.region->owner;
  Inst *done = build_exact(&inside, OP_MUL, for_index(groups), build_int(&inside, JAM_COPIES));
  *index = build_exact(&inside, OP_ADD, done, for_first(loop));
  loop->operands[0] = build_binary(&builder, OP_ADD, for_first(loop),
                                   build_with_constant(&builder, OP_MUL, count, JAM_COPIES));
  return inside;
}

double instruction_cost(const Inst *inst) {
  switch (inst->op) {
  case OP_DIV:
  case OP_REM:
  case OP_UDIV:
  case OP_UREM: return is_constant(ir_operand(inst, 1)) ? CONSTANT_DIVISION_COST : DIVISION_COST;
  case OP_FDIV: return DIVISION_COST / 2.0;
  case OP_CALL:
    return CALL_COST +
           region_size(&inst->callee->body, INLINE_IN_LOOP_SIZE) * (double)GUESSED_WHILE_ROUNDS;
  case OP_STORE: return 2;
  default: return inst->type->kind != IR_POINTER && !ir_has_trait(inst, IS_TERMINATOR);
  }
}

// How far a walk from this address is likely to get: to the end of its row, also in a matrix that
// was flattened by hand.
static double room_to_walk(Inst *pointer) {
  Address address = address_of(pointer);
  if (pointer->op == OP_ELEMENT && ir_operand(pointer, 0) != address.root)
    return ir_operand(pointer, 0)->type->element->length;
  double size =
      is_variable(address.root) ? (double)scalar_count(address.root->variable->type) : INT32_MAX;
  for (uint32_t i = 0; i < address.offset.count; i++)
    if (address.offset.terms[i].degree > 1) return fmin(size, LONGEST_LIKELY_ROW);
  return size;
}

double most_rounds(PassContext *context, const Inst *loop) {
  Range index = range_of(get_ranges(context), for_index(loop));
  double most = (double)index.high - index.low + 1;
  EACH_NESTED_INST (inst, ir_body(loop)) {
    if (inst->op != OP_LOAD && inst->op != OP_STORE) continue;
    Movement movement = movement_in(loop, ir_operand(inst, 0));
    double room = room_to_walk(ir_operand(inst, 0));
    if ((movement == STEPS_UP || movement == STEPS_DOWN) &&
        (inst->region == ir_body(loop) || room >= LONGEST_LIKELY_ROW))
      most = fmin(most, room);
  }
  return most;
}

double likely_rounds(const Inst *loop) {
  if (loop->op != OP_FOR || ir_is_cold(loop)) return GUESSED_WHILE_ROUNDS;
  int64_t rounds = constant_trip_count(loop);
  return rounds < 0 ? GUESSED_FOR_ROUNDS : (double)rounds;
}
